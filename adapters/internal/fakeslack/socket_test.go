package fakeslack

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

func TestRejectsBadAcknowledgements(t *testing.T) {
	t.Run("second", func(t *testing.T) {
		c := newClient(t).connect()
		f, _ := c.hearCommand("a")
		c.ack(f, nil)
		c.ack(f, nil)
		c.wantViolation("acknowledged twice")
	})
	t.Run("late", func(t *testing.T) {
		c := newClient(t).connect()
		c.mu.Update(func() { c.ackWithin = time.Millisecond })
		c.hearCommand("a")
		c.wantViolation("not acknowledged within")
	})
	t.Run("large", func(t *testing.T) {
		c := newClient(t).connect()
		f, _ := c.hearCommand("a")
		c.ack(f, Object{"text": strings.Repeat("x", maxAck)})
		c.wantViolation("bytes")
	})
	t.Run("with a payload for an event", func(t *testing.T) {
		c := newClient(t).connect()
		f, _ := c.hear(func(p fakechat.Person) (fakechat.Message, error) { return c.Mention(t.Context(), p, "a") })
		c.ack(f, Object{"text": "a"})
		c.wantViolation("takes no payload")
	})
	t.Run("on another socket", func(t *testing.T) {
		c := newClient(t).connect()
		f, _ := c.hearCommand("a")
		c.connect().ack(f, nil)
		c.wantViolation("on another socket")
	})
}

func TestOnlyEventsAreSentAgain(t *testing.T) {
	c := newClient(t).connect()
	c.hearCommand("a")
	c.hear(func(p fakechat.Person) (fakechat.Message, error) { return c.Direct(t.Context(), p, "a") })
	c.check(c.conn.Close())
	c.check(c.AwaitHangUp(t.Context()))
	if again := c.connect().next(); again.Type != eventsAPI || again.Retry != 1 || c.Calls(Envelope) != 3 {
		t.Errorf("sent %+v, and %d envelopes in all", again, c.Calls(Envelope))
	}
}

func TestTextIsRewritten(t *testing.T) {
	f, _ := newClient(t).connect().hearCommand("123-456-780 -> snail")
	if want := "<tel:123-456-780|123-456-780> -&gt; snail"; f.Payload.Text != want {
		t.Errorf("text = %q, want %q", f.Payload.Text, want)
	}
}

func TestACommandsResponseURLTakesFivePostsAndReplacesNothing(t *testing.T) {
	c := newClient(t).connect()
	f, answer := c.hearCommand("a")
	c.ack(f, nil)
	respond := func() result {
		return c.post(f.Payload.ResponseURL, "application/json", `{"text":"a","replace_original":true}`)
	}
	for range postsPerHook {
		c.wantError(respond(), "")
	}
	if first := <-answer; !first.Private || c.Shown() != postsPerHook {
		t.Errorf("%d messages, the first %+v", c.Shown(), first)
	}
	c.wantError(respond(), "used_url")
	c.wantViolation("more than 5")
}

func TestPressingAnEphemeralMessage(t *testing.T) {
	c := newClient(t).connect()
	f, answer := c.hearCommand("a")
	c.ack(f, Object{"text": "a", "blocks": json.RawMessage(`[{"type":"actions","elements":[
		{"type":"button","action_id":"a","value":"v","text":{"type":"plain_text","text":"Go"}}]}]`)})
	menu := <-answer

	f, answer = c.hear(func(p fakechat.Person) (fakechat.Message, error) { return c.Press(t.Context(), p, menu, "Go") })
	c.ack(f, nil)
	c.post(f.Payload.ResponseURL, "application/json", `{"text":"b","response_type":"in_channel"}`)
	if got := <-answer; f.Payload.Message != nil || got.ID != menu.ID || !got.Private {
		t.Errorf("the press carried %v and led to %+v; want no message, and an edit still private", f.Payload.Message, got)
	}

	f, _ = c.hear(func(p fakechat.Person) (fakechat.Message, error) {
		return fakechat.Message{}, c.PressIdle(t.Context(), p, menu, "Go")
	})
	c.ack(f, nil)
	c.post(f.Payload.ResponseURL, "application/json", `{"text":"c"}`)
	c.wantViolation("should change nothing")
}
