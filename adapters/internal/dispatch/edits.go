package dispatch

import (
	"context"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/bot/chat"
)

const (
	questionsRemembered = 4096
	// editWindow is how long a question's answer follows its edits.
	editWindow = time.Hour
)

// A Message identifies one version of a mention or a direct message.
type Message struct {
	// ID is the same for every version.
	ID string
	// Sent is when it was first written, and Edited when this version was.
	// Edited is zero for the original.
	Sent, Edited time.Time
}

// A history holds the latest version of each recent question. It keeps nobody's
// text, and is not safe for concurrent use.
type history struct {
	latest *simplelru.LRU[string, *version]
	// complete is the time since which no answered question has been forgotten.
	complete time.Time
}

func newHistory() *history {
	h := &history{complete: time.Now()}
	h.latest, _ = simplelru.NewLRU(questionsRemembered, func(_ string, forgotten *version) {
		if forgotten.Sent.After(h.complete) {
			h.complete = forgotten.Sent
		}
	}) // fails only for a size below 1
	return h
}

// isNew rules out a repeat, a version that was overtaken, and an edit of a
// question that may have an answer which can no longer be found.
func (h *history) isNew(m Message) bool {
	h.forgetExpired()
	if latest, known := h.latest.Peek(m.ID); known {
		return m.Edited.After(latest.Edited)
	}
	return m.Edited.IsZero() || m.Sent.After(h.complete)
}

func (h *history) forgetExpired() {
	for {
		_, oldest, ok := h.latest.GetOldest()
		if !ok || time.Since(oldest.received) < editWindow {
			return
		}
		h.latest.RemoveOldest()
	}
}

// add makes v the latest version of its message, and supersedes the one before.
func (h *history) add(v *version) {
	if previous, known := h.latest.Peek(v.ID); known {
		previous.supersede()
		v.previous = previous.done
		v.answer = previous.answer
	}
	h.latest.Add(v.ID, v)
}

// A version is one wording of a question. The versions of a question are
// answered one after another, so only one at a time touches their answer.
type version struct {
	Message
	received time.Time
	// current ends when a later version arrives.
	current   context.Context
	supersede context.CancelFunc
	// previous is the done of the version before, if there is one.
	previous, done chan struct{}
	*answer
}

func newVersion(m Message) *version {
	v := &version{Message: m, received: time.Now(), done: make(chan struct{}), answer: new(answer)}
	v.current, v.supersede = context.WithCancel(context.Background())
	return v
}

func (v *version) superseded() bool { return v.current.Err() != nil }

func (v *version) awaitPrevious() {
	if v.previous != nil {
		<-v.previous
	}
}

// An answer is the one message that all versions of a question share.
type answer struct {
	// poster has sent it, and is nil until then.
	poster Responder
	// inDoubt says that sending failed, so that it may or may not exist.
	inDoubt bool
	// skipped is the end of a search that an edit cut short. It replaces
	// "Searching…" if the edit has nothing to say.
	skipped *chat.Reply
}

// show sends the reply, or puts it in place of the one that has been sent.
func (a *answer) show(ctx context.Context, responder Responder, reply chat.Reply) error {
	if reply.Silent() && a.skipped != nil {
		reply = *a.skipped
	}
	a.skipped = nil
	switch {
	case a.inDoubt:
		return ErrReported
	case a.poster == nil:
		a.inDoubt = !reply.Silent() // stays so after a panic
		err := responder.Send(ctx, reply)
		if err == nil && !reply.Silent() {
			a.poster = responder
			a.inDoubt = false
		}
		return err
	case reply.Silent():
		return nil
	default:
		return a.poster.Revise(ctx, reply)
	}
}
