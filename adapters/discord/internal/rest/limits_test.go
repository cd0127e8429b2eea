package rest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func post(channel string) Call {
	return Call{Method: http.MethodPost, Path: "/channels/" + channel + "/messages"}
}

func waitFor(ctx context.Context, l *limits, call Call) (time.Duration, error) {
	start := time.Now()
	release, err := l.acquire(ctx, call)
	if err == nil {
		release()
	}
	return time.Since(start), err
}

func TestLimitsHoldOnlyWhatTheyCover(t *testing.T) {
	exhausted := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"2.0"}}
	for name, c := range map[string]struct {
		learn       func(*limits)
		same, other time.Duration
	}{
		"route run out": {func(l *limits) { l.noteSuccess(post("1"), exhausted) }, 2 * time.Second, 0},
		"route refused": {func(l *limits) { l.noteRefusal(post("1"), &Error{retryAfter: time.Second}) }, time.Second, 0},
		"global":        {func(l *limits) { l.noteRefusal(post("1"), &Error{retryAfter: time.Second, global: true}) }, time.Second, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			for call, want := range map[Call]time.Duration{post("1"): c.same, post("2"): c.other, {Interaction: "token"}: 0} {
				l := newLimits()
				c.learn(l)
				if got, err := waitFor(t.Context(), l, call); got != want || err != nil {
					t.Errorf("%s: %+v waited %v (%v), want %v", name, call, got, err, want)
				}
			}
		})
	}
}

func TestWaitBeyondTheDeadlineFailsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		l.noteRefusal(post("1"), &Error{retryAfter: time.Hour})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if waited, err := waitFor(ctx, l, post("1")); waited != 0 || !errors.Is(err, errLimited) {
			t.Errorf("waited %v for %v", waited, err)
		}
	})
}

func TestForbiddenChannelCannotEarnABan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, drawn := newLimits(), 0
		for range 30_000 { // fifty a second for ten minutes
			if _, err := waitFor(t.Context(), l, post("1")); err == nil {
				drawn++
				l.noteRefusal(post("1"), &Error{Status: http.StatusForbidden})
			}
			time.Sleep(20 * time.Millisecond)
		}
		if drawn > 4000 {
			t.Errorf("drew %d refusals", drawn)
		}
		if _, err := waitFor(t.Context(), l, post("2")); err != nil {
			t.Errorf("another channel: %v", err)
		}
	})
}

func TestRetryAfterIsReadFromBodyOrHeader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			header, body string
			want         time.Duration
		}{
			{"1", `{"retry_after":0.25}`, 250 * time.Millisecond},
			{"3", "<html>", 3 * time.Second},
			{time.Now().Add(time.Minute).UTC().Format(http.TimeFormat), "", time.Minute},
			{"NaN", "", 0},
			{"-4", "", 0},
			{"", `{"retry_after":1e30}`, time.Hour},
		} {
			response := &http.Response{Header: http.Header{"Retry-After": {c.header}}, Body: io.NopCloser(strings.NewReader(c.body))}
			if got := readError(response).retryAfter; got != c.want {
				t.Errorf("%q, %q: wait %v, want %v", c.header, c.body, got, c.want)
			}
		}
	})
}
