package slack

import (
	"context"
	"maps"
	"testing"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

func editable() map[string]entry {
	return map[string]entry{"mention": (*server).Mention, "direct": (*server).Direct}
}

func TestEditingAQuestionEditsItsAnswer(t *testing.T) {
	for name, way := range editable() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
				if request.Text == "picture" {
					return picture(), nil
				}
				return describe(ctx, request)
			})
			// Marks are sent as rich text, which only rich text can replace.
			first := h.ask(way, "*one*")
			h.wantText(h.must(h.Edit(h.ctx, ada(), first, "two")), "heard two")
			h.wantText(h.must(h.Edit(h.ctx, ada(), first, "picture")), "3 moves")
			h.wantPictureBeside(first)
			got := h.must(h.Edit(h.ctx, ada(), first, "three"))
			if got.Text != "heard three" || got.Image != nil || got.ID != first.ID {
				t.Errorf("got %+v, want the first message with no picture", got)
			}
			h.wantShown(2)
		})
	}
}

func TestOnlyAPersonsChangeOfWordsIsAnEdit(t *testing.T) {
	for name, way := range editable() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(echo)
			first := h.ask(way, "one")
			question := h.LastWritten()
			h.check(h.Unfurl(h.ctx, question, "a preview"))
			h.wantText(h.must(h.Edit(h.ctx, ada(), first, "two")), "heard two")
			h.check(h.Unfurl(h.ctx, question, "another preview"))
			h.wantShown(1)
			h.wantCalls("chat.update", 1)
		})
	}
}

func TestALinkedMessageThatIsFilledInLaterIsRead(t *testing.T) {
	h := newHarness(t).run(describe)
	first := h.ask((*server).Direct, "hint")
	before := fakeslack.Object{"user": "U10", "ts": h.LastWritten(), "text": "hint"}
	after := maps.Clone(before)
	after["attachments"] = []fakeslack.Object{{"is_msg_unfurl": true, "text": "linked"}}
	h.check(h.DeliverEvent(h.ctx, fakeslack.Object{
		"type": "message", "subtype": "message_changed", "channel": "D10", "ts": first.ID,
		"message": after, "previous_message": before,
	}))
	h.wantText(h.must(h.AwaitEdit(h.ctx, first)), "heard hint [linked]")
}

func TestAMentionAddedByEditingIsAnswered(t *testing.T) {
	h := newHarness(t).run(describe)
	ts := h.Write(ada(), draft{Text: "one"})
	h.Write(bob(), draft{Thread: ts})
	h.check(h.Reword(h.ctx, ts, "two"))
	answer := h.must(h.AwaitPost(h.ctx, "C5"))
	if answer.Text != "heard two" || h.Thread(answer) != ts {
		t.Errorf("answered %q in thread %q, want %q", answer.Text, h.Thread(answer), ts)
	}
	h.check(h.Reword(h.ctx, ts, "three"))
	h.wantText(h.must(h.AwaitEdit(h.ctx, answer)), "heard three")
}

func TestAnEditAfterARestartGetsNoSecondAnswer(t *testing.T) {
	h := newHarness(t).run(echo)
	h.ask((*server).Mention, "one")
	h.stop()
	h.run(echo).check(h.Reword(h.ctx, h.LastWritten(), "two"))
	h.wantShown(1)
}

func TestAnEditOvertakesTheFirstAnswer(t *testing.T) {
	for name, way := range editable() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			g := newGate()
			answer := h.run(g.handle).begin(way, ada(), "slow")
			<-g.entered
			h.check(h.Reword(h.ctx, h.LastWritten(), "two"))
			close(g.opened)
			h.wantText(answer(), "heard two")
			h.wantShown(1)
		})
	}
}

func TestAnEditWaitsForAPostUnderWay(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Inject(fakeslack.Fault{Call: postMethod, Times: 1, Status: 429, RetryAfter: 1})
	answer := h.begin((*server).Mention, ada(), "one")
	h.check(h.AwaitCalls(h.ctx, postMethod, 1))
	h.check(h.Reword(h.ctx, h.LastWritten(), "two"))
	last := answer()
	if last.Text == "heard one" {
		last = h.must(h.AwaitEdit(h.ctx, last))
	}
	h.wantText(last, "heard two")
	h.wantShown(1)
}

func TestAnEditEndsTheSearchOfTheQuestionBefore(t *testing.T) {
	h := newHarness(t).run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		if request.Text == "endless" {
			return working(nil, chat.Reply{Headline: "stopped"}), nil
		}
		return echo(ctx, request)
	})
	h.wantText(h.must(h.Edit(h.ctx, ada(), h.ask((*server).Mention, "endless"), "two")), "heard two")
	h.wantShown(1)
	h.wantCalls("chat.update", 1)
}
