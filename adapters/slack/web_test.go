package slack

import (
	"context"
	"errors"
	"net"
	"net/http"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

const postMethod = "chat.postMessage"

func TestAPostThatDidNothingIsRepeated(t *testing.T) {
	for name, fault := range map[string]fakeslack.Fault{
		"429":                 {Status: 429, RetryAfter: 1},
		"429 without a wait":  {Status: 429},
		"503":                 {Status: 503, RetryAfter: 1},
		"502 with a wait":     {Status: 502, RetryAfter: 1},
		"service_unavailable": {Error: "service_unavailable"},
	} {
		for call, way := range map[string]entry{postMethod: (*server).Mention, fakeslack.ResponseURL: (*server).Shortcut} {
			t.Run(call+" "+name, func(t *testing.T) {
				r, fault := newRig(t).run(echo), fault
				fault.Call, fault.Times = call, 1
				r.Inject(fault)
				start := time.Now()
				r.wantText(r.ask(way, said), "heard "+said)
				if took := time.Since(start); took < time.Duration(fault.RetryAfter)*time.Second {
					t.Errorf("retried after only %v", took)
				}
				r.wantShown(1)
				r.wantCalls(call, 2)
			})
		}
	}
}

func doubts() map[string]fakeslack.Fault {
	return map[string]fakeslack.Fault{
		"502 before":     {Status: 502},
		"502 after":      {Status: 502, Landed: true},
		"hang before":    {Hang: true},
		"hang after":     {Hang: true, Landed: true},
		"internal_error": {Error: "internal_error", Landed: true},
	}
}

func TestADoubtfulPostIsLookedForWhereHistoryCanBeRead(t *testing.T) {
	for name, fault := range doubts() {
		for place, way := range map[string]entry{"direct": (*server).Direct, "thread": (*server).Mention} {
			t.Run(place+" "+name, func(t *testing.T) {
				r, fault := newRig(t).impatient(), fault
				if place == "thread" {
					r.SetScopes(append(requiredScopes(), "channels:history")...)
				}
				fault.Call, fault.Times = postMethod, 1
				r.Inject(fault)
				r.wantText(r.run(echo).ask(way, said), "heard "+said)
				r.wantShown(1)
			})
		}
	}
}

func TestADoubtfulPostIsOtherwiseRepeatedOnlyToTheAsker(t *testing.T) {
	for name, fault := range doubts() {
		for call, way := range map[string]entry{postMethod: (*server).Mention, fakeslack.ResponseURL: (*server).Shortcut} {
			t.Run(call+" "+name, func(t *testing.T) {
				r, fault := newRig(t).impatient().run(echo), fault
				fault.Call, fault.Times = call, 1
				r.Inject(fault)
				first := r.ask(way, said)
				if fault.Landed {
					r.wantText(first, "heard "+said)
					r.wantShown(2)
				} else {
					wantWords(t, first.Text, "heard "+said, "did not confirm")
					r.wantShown(1)
				}
				if first.Private == fault.Landed {
					t.Errorf("private = %t", first.Private)
				}
				r.wantLoggedOnce("not confirmed by Slack")
			})
		}
	}
}

func TestADoubtfulGameOrSearchIsNotCopied(t *testing.T) {
	for name, reply := range map[string]bot.Reply{"game": largestReply("x"), "search": working(nil, picture())} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).run(always(reply))
			r.Inject(fakeslack.Fault{Call: postMethod, Status: 502})
			if note := r.ask((*server).Mention, said); !note.Private || len(note.Buttons) > 0 {
				t.Errorf("got %+v, want a private note", note)
			}
			r.wantShown(1)
		})
	}
}

func TestRetriesAreBounded(t *testing.T) {
	for name, test := range map[string]struct {
		fault fakeslack.Fault
		tries int
	}{
		"503":         {fakeslack.Fault{Status: 503}, defaultTimings().calls.Tries},
		"502":         {fakeslack.Fault{Status: 502}, doubtfulPosts},
		"a long wait": {fakeslack.Fault{Status: 429, RetryAfter: 3600}, 1},
		"no reason":   {fakeslack.Fault{}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).run(echo)
			test.fault.Call = postMethod
			r.Inject(test.fault)
			if answer := r.ask((*server).Direct, said); !answer.Private {
				t.Error("want the answer by the way that is left")
			}
			r.wantCalls(postMethod, test.tries)
		})
	}
}

func TestARequestThatNeverLeftIsNotInDoubt(t *testing.T) {
	r := newRig(t)
	adapter := r.build(echo)
	dials := 0
	adapter.web.transport.Transport.(*http.Transport).DialContext = func(context.Context, string, string) (net.Conn, error) {
		dials++
		return nil, errors.New("no route to host")
	}
	err := adapter.Post(r.ctx, "C5", "day", bot.Reply{Headline: "Today"})
	if !errors.Is(err, errUnsent) || dials != r.timings.calls.Tries {
		t.Errorf("error = %v after %d dials", err, dials)
	}
}

func TestASlowChannelDelaysNoOther(t *testing.T) {
	r := newRig(t)
	r.timings.limits.Drain = time.Millisecond
	r.run(echo).Inject(fakeslack.Fault{Call: postMethod, Channel: "C5", Hang: true})
	r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", nil)))
	r.check(r.AwaitCalls(r.ctx, postMethod, 1))
	r.wantText(r.must(r.Mention(r.ctx, bob(), said)), "heard "+said)
	r.wantText(r.ask((*server).Command, said), "heard "+said)
	r.wantCalls("conversations.replies", 0) // the first post has not timed out yet
}

func TestADeletedQuestionIsAnsweredInTheChannel(t *testing.T) {
	r := newRig(t).run(echo)
	r.Inject(fakeslack.Fault{Call: postMethod, Times: 1, Error: "thread_not_found"})
	r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", nil)))
	if answer := r.must(r.AwaitPost(r.ctx, "C5")); r.Thread(answer) != "" || answer.Private {
		t.Errorf("answered %+v in thread %q", answer, r.Thread(answer))
	}
}

func TestWhereItMayNotPostItAnswersTheAskerAndLogsOnce(t *testing.T) {
	r := newRig(t).run(echo)
	r.Inject(fakeslack.Fault{Call: postMethod, Error: "restricted_action"})
	for range 2 {
		if answer := r.ask((*server).Mention, said); !answer.Private || r.Thread(answer) != "" {
			t.Errorf("answered %+v in thread %q, where it would not be seen", answer, r.Thread(answer))
		}
	}
	r.stop()
	r.wantLoggedOnce("workspace admin")
}

func TestWithNoWayLeftItLogsOnce(t *testing.T) {
	r := newRig(t).run(echo)
	r.Leave(ada())
	r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", nil)))
	r.check(r.DeliverEvent(r.ctx, mentionEvent("2.2", nil)))
	r.wantShown(0)
	r.wantLoggedOnce("not_in_channel")
	r.wantLoggedOnce("/invite")
}

func TestAServersEchoStaysOutOfTheLog(t *testing.T) {
	r := newRig(t).run(echo)
	for _, call := range []string{fakeslack.ResponseURL, postMethod, "chat.postEphemeral"} {
		r.Inject(fakeslack.Fault{Call: call, Status: 400, Error: "cannot take " + said + " from " + fakeslack.BotToken})
	}
	r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", nil)))
	r.awaitLog("chat.postMessage: HTTP 400")
}
