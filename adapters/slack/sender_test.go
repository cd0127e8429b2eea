package slack

import (
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

// announce posts in Ada's channel, under an earlier post if that is not empty.
func (h *harness) announce(a *Adapter, headline, under string) fakechat.Message {
	h.t.Helper()
	id, err := a.Post(h.ctx, chat.Destination{Channel: "C5", Under: under}, chat.Reply{Headline: headline})
	h.check(err)
	post := h.must(h.AwaitPost(h.ctx, "C5"))
	if id != post.ID {
		h.t.Errorf("the ID is %q, want %q", id, post.ID)
	}
	return post
}

func TestAPostUnderAnotherIsInItsThreadWhereItCanBe(t *testing.T) {
	h := newHarness(t)
	h.SetScopes(firstScopes()...)
	a := h.build(echo)
	post := h.announce(a, "Today", "")
	wantUnder := func(headline, thread string) {
		t.Helper()
		if m := h.announce(a, headline, post.ID); h.Thread(m) != thread {
			t.Errorf("%s: in thread %q, want %q", headline, h.Thread(m), thread)
		}
	}
	wantUnder("Results", post.ID)
	h.Inject(fakeslack.Fault{Call: postMethod, Error: "restricted_action_thread_locked", Times: 1})
	wantUnder("Locked", "")
	h.Delete(post)
	wantUnder("Deleted", "")
}

func TestAPostIsEditedAndNeverMadeAgain(t *testing.T) {
	h := newHarness(t)
	h.SetScopes(firstScopes()...)
	a := h.build(echo)
	post := h.announce(a, "Today, by *Ada*", "") // in rich text, which only more of it can replace
	h.check(a.Edit(h.ctx, "C5", post.ID, chat.Reply{Headline: "Today"}))
	h.wantText(h.must(h.AwaitEdit(h.ctx, post)), "Today")

	wantCause := func(want chat.Cause) {
		t.Helper()
		if err := a.Edit(h.ctx, "C5", post.ID, chat.Reply{Headline: "Again"}); chat.CauseOf(err) != want {
			t.Errorf("got %v, want cause %d", err, want)
		}
	}
	h.Inject(fakeslack.Fault{Call: "chat.update", Error: "edit_window_closed", Times: 1})
	wantCause(chat.Forbidden)
	h.SetChannel(ada(), fakeslack.Object{"is_archived": true})
	wantCause(chat.ChannelArchived)
	h.Delete(post)
	wantCause(chat.MessageGone)
	h.wantCalls(postMethod, 1)
}

func TestEditsOfPostsLeaveCallsForAnswers(t *testing.T) {
	h := newHarness(t)
	a := h.build(echo)
	post := h.announce(a, "Today", "")
	var err error
	for range 50 {
		err = a.Edit(h.ctx, "C5", post.ID, chat.Reply{Headline: "Today"})
	}
	if calls := h.Calls("chat.update"); chat.CauseOf(err) != chat.RateLimited || calls > postEditsPerMinute {
		t.Errorf("%d calls, and then %v", calls, err)
	}
}
