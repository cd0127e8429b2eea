package fakediscord

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Discord does not publish how often messages over an hour old may be edited in
// a channel. This is what a bot's author reports.
const oldEdits, oldEditWindow = 3, 20 * time.Second

// A callLimit counts the latest calls of one kind.
type callLimit struct {
	latest  []time.Time
	refused int
}

// admit returns how long a call must wait, or 0 if it may go ahead.
func (l *callLimit) admit(limit int, window time.Duration) time.Duration {
	now := time.Now()
	l.latest = slices.DeleteFunc(l.latest, func(at time.Time) bool { return now.Sub(at) >= window })
	if len(l.latest) >= limit {
		l.refused++
		return window - now.Sub(l.latest[0])
	}
	l.latest = append(l.latest, now)
	return 0
}

// GlobalRefusals returns how many calls have been refused for the global limit.
func (s *Server) GlobalRefusals() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.global.refused
}

// Throttle limits the messages posted in a channel, as Discord does to 5 in 5 s.
func (s *Server) Throttle(channel string, limit int, window time.Duration) {
	s.mu.Update(func() {
		c := s.channel(channel)
		c.limit = limit
		c.window = window
	})
}

func (s *Server) throttled(serve endpoint) endpoint {
	return func(r request) response {
		c := s.channel(r.PathValue("channel_id"))
		if c.limit == 0 {
			return serve(r)
		}
		if now := time.Now(); now.After(c.resets) {
			c.used = 0
			c.resets = now.Add(c.window)
		}
		wait := time.Until(c.resets).Truncate(time.Millisecond) + time.Millisecond
		c.used++
		if c.used > c.limit {
			return tooManyRequests(wait, false)
		}
		answer := serve(r)
		answer.header = map[string]string{
			"X-RateLimit-Remaining":   strconv.Itoa(c.limit - c.used),
			"X-RateLimit-Reset-After": fmt.Sprint(wait.Seconds()),
		}
		return answer
	}
}

func tooManyRequests(wait time.Duration, global bool) response {
	header := map[string]string{"Retry-After": fmt.Sprint(math.Ceil(wait.Seconds())), "X-RateLimit-Scope": "user"}
	if global {
		header["X-RateLimit-Global"], header["X-RateLimit-Scope"] = "true", "global"
	}
	body := object{"message": "You are being rate limited.", "retry_after": wait.Seconds(), "global": global}
	return response{status: http.StatusTooManyRequests, header: header, body: marshal(body)}
}

func tooManyOldEdits(wait time.Duration) response {
	answer := tooManyRequests(wait, false)
	answer.body = marshal(object{
		"code": 30046, "message": "Maximum number of edits to messages older than 1 hour reached.",
		"retry_after": wait.Seconds(),
	})
	return answer
}
