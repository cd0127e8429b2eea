package slack

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

const postMethod = "chat.postMessage"

func TestAPostThatDidNothingIsRepeated(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakeslack.Fault{
		"429":                 {Status: 429, RetryAfter: 1},
		"429 without a wait":  {Status: 429},
		"503":                 {Status: 503, RetryAfter: 1},
		"502 with a wait":     {Status: 502, RetryAfter: 1},
		"service_unavailable": {Error: "service_unavailable"},
	} {
		ways := map[string]entry{postMethod: (*server).Mention, fakeslack.ResponseURL: (*server).Shortcut}
		for call, way := range ways {
			t.Run(call+" "+name, func(t *testing.T) {
				h := newHarness(t).run(echo)
				fault := fault
				fault.Call = call
				fault.Times = 1
				h.Inject(fault)
				start := time.Now()
				h.wantText(h.ask(way, userText), "heard "+userText)
				if took := time.Since(start); took < time.Duration(fault.RetryAfter)*time.Second {
					t.Errorf("retried after only %v", took)
				}
				h.wantShown(1)
				h.wantCalls(call, 2)
			})
		}
	}
}

func unconfirmedFaults() map[string]fakeslack.Fault {
	return map[string]fakeslack.Fault{
		"502 before":     {Status: 502},
		"502 after":      {Status: 502, Landed: true},
		"hang before":    {Hang: true},
		"hang after":     {Hang: true, Landed: true},
		"internal_error": {Error: "internal_error", Landed: true},
	}
}

func TestAnUnconfirmedPostIsLookedForWhereHistoryCanBeRead(t *testing.T) {
	t.Parallel()
	for name, fault := range unconfirmedFaults() {
		for place, way := range map[string]entry{"direct": (*server).Direct, "thread": (*server).Mention} {
			t.Run(place+" "+name, func(t *testing.T) {
				h := newHarness(t).withShortTimeouts()
				fault := fault
				if place == "thread" {
					h.SetScopes(append(requiredScopes(), "channels:history")...)
				}
				fault.Call = postMethod
				fault.Times = 1
				h.Inject(fault)
				h.wantText(h.run(echo).ask(way, userText), "heard "+userText)
				h.wantShown(1)
			})
		}
	}
}

func TestAnUnconfirmedPostIsOtherwiseRepeatedOnlyToTheAsker(t *testing.T) {
	t.Parallel()
	for name, fault := range unconfirmedFaults() {
		ways := map[string]entry{postMethod: (*server).Mention, fakeslack.ResponseURL: (*server).Shortcut}
		for call, way := range ways {
			t.Run(call+" "+name, func(t *testing.T) {
				h := newHarness(t).withShortTimeouts().run(echo)
				fault := fault
				fault.Call = call
				fault.Times = 1
				h.Inject(fault)
				first := h.ask(way, userText)
				if fault.Landed {
					h.wantText(first, "heard "+userText)
					h.wantShown(2)
				} else {
					wantWords(t, first.Text, "heard "+userText, "did not confirm")
					h.wantShown(1)
				}
				if first.Private == fault.Landed {
					t.Errorf("private = %t", first.Private)
				}
				h.wantLoggedOnce("not confirmed by Slack")
			})
		}
	}
}

func TestAnUnconfirmedGameOrSearchIsNotCopied(t *testing.T) {
	for name, reply := range map[string]chat.Reply{"game": largestReply("x"), "search": working(nil, picture())} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(always(reply))
			h.Inject(fakeslack.Fault{Call: postMethod, Status: 502})
			if note := h.ask((*server).Mention, userText); !note.Private || len(note.Buttons) > 0 {
				t.Errorf("got %+v, want a private note", note)
			}
			h.wantShown(1)
		})
	}
}

func TestAPictureIsAwaitedAlsoAfterLostPosts(t *testing.T) {
	h := newHarness(t).withShortTimeouts()
	h.Inject(fakeslack.Fault{Call: postMethod, Times: maxPostAttempts - 1, Status: 502})
	h.Inject(fakeslack.Fault{Call: postMethod, Times: 1, Error: "invalid_blocks"})
	if got := h.run(always(picture())).ask((*server).Direct, userText); strings.Contains(got.Text, "No picture") {
		t.Errorf("got %q", got.Text)
	}
}

func TestRetriesAreBounded(t *testing.T) {
	for name, test := range map[string]struct {
		fault fakeslack.Fault
		tries int
	}{
		"503":         {fakeslack.Fault{Status: 503}, defaultTimings().calls.Tries},
		"502":         {fakeslack.Fault{Status: 502}, maxPostAttempts},
		"a long wait": {fakeslack.Fault{Status: 429, RetryAfter: 3600}, 1},
		"no reason":   {fakeslack.Fault{}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(echo)
			test.fault.Call = postMethod
			h.Inject(test.fault)
			if answer := h.ask((*server).Direct, userText); !answer.Private {
				t.Error("want the answer by the way that is left")
			}
			h.wantCalls(postMethod, test.tries)
		})
	}
}

func TestARequestThatNeverLeftIsNotUnconfirmed(t *testing.T) {
	h := newHarness(t)
	adapter := h.build(echo)
	dials := 0
	transport := adapter.web.transport.Transport.(*http.Transport)
	transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
		dials++
		return nil, errors.New("no route to host")
	}
	_, err := adapter.Post(h.ctx, chat.Destination{Channel: "C5"}, chat.Reply{Headline: "Today"})
	if !errors.Is(err, errUnsent) || dials != h.timings.calls.Tries {
		t.Errorf("error = %v after %d dials", err, dials)
	}
}

func TestASlowChannelDelaysNoOther(t *testing.T) {
	h := newHarness(t)
	h.timings.limits.Drain = time.Millisecond
	h.run(echo).Inject(fakeslack.Fault{Call: postMethod, Channel: "C5", Hang: true})
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
	h.check(h.AwaitCalls(h.ctx, postMethod, 1))
	h.wantText(h.must(h.Mention(h.ctx, bob(), userText)), "heard "+userText)
	h.wantText(h.ask((*server).Command, userText), "heard "+userText)
	h.wantCalls("conversations.replies", 0) // the first post has not timed out yet
}

func TestADeletedQuestionIsAnsweredInTheChannel(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Inject(fakeslack.Fault{Call: postMethod, Times: 1, Error: "thread_not_found"})
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
	if answer := h.must(h.AwaitPost(h.ctx, "C5")); h.Thread(answer) != "" || answer.Private {
		t.Errorf("answered %+v in thread %q", answer, h.Thread(answer))
	}
}

func TestWhereItMayNotPostItAnswersTheAskerAndLogsOnce(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Inject(fakeslack.Fault{Call: postMethod, Error: "restricted_action"})
	for range 2 {
		if answer := h.ask((*server).Mention, userText); !answer.Private || h.Thread(answer) != "" {
			t.Errorf("answered %+v in thread %q, where it would not be seen", answer, h.Thread(answer))
		}
	}
	h.stop()
	h.wantLoggedOnce("workspace admin")
}

func TestWithNoWayLeftItLogsOnce(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Leave(ada())
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
	h.check(h.DeliverEvent(h.ctx, mentionEvent("2.2", nil)))
	h.wantShown(0)
	h.wantLoggedOnce("not_in_channel")
	h.wantLoggedOnce("/invite")
}

func TestAServersEchoStaysOutOfTheLog(t *testing.T) {
	h := newHarness(t).run(echo)
	for _, call := range []string{fakeslack.ResponseURL, postMethod, "chat.postEphemeral"} {
		echoed := "cannot take " + userText + " from " + fakeslack.BotToken
		h.Inject(fakeslack.Fault{Call: call, Status: 400, Error: echoed})
	}
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
	h.awaitLog("chat.postMessage: HTTP 400")
}

func TestSlacksExplanationIsLoggedWithoutAnybodysText(t *testing.T) {
	h := newHarness(t).run(echo)
	for _, call := range []string{postMethod, "chat.postEphemeral"} {
		h.Inject(fakeslack.Fault{Call: call, Error: "invalid_blocks", Messages: []string{
			"[ERROR] must be less than 3001 characters [json-pointer:/blocks/0/text]",
			"[ERROR] invalid value: " + userText + " 0 " + fakeslack.BotToken,
		}})
	}
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", fakeslack.Object{"text": userText + " 0"})))
	h.awaitLog("invalid_blocks: [ERROR] must be less than 3001 characters [json-pointer:/blocks/0/text]; [ERROR] invalid value: … … [redacted]")
}

func TestAScopeThatOnlyOneMessageNeedsDoesNotStopTheAdapter(t *testing.T) {
	h := newHarness(t).run(echo)
	for _, call := range []string{postMethod, "chat.postEphemeral"} {
		h.Inject(fakeslack.Fault{Call: call, Times: 1, Error: "missing_scope", Needed: "chat:write.public"})
	}
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
	h.awaitLog("missing_scope (needs chat:write.public)")
	h.wantText(h.ask((*server).Mention, userText), "heard "+userText)
	h.stop()
}
