package dispatch

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot/chat"
)

// A question is one message whose versions all report to one transcript.
type question struct {
	bench
	*transcript
	message Message
}

func (b bench) write(id string) *question {
	<-time.After(time.Millisecond)
	return &question{b, &transcript{start: time.Now()}, Message{ID: id, Sent: time.Now()}}
}

func (q *question) submit(text string) *question {
	if !q.SubmitMessage(q.message, chat.Request{User: q.message.ID, Text: text, Exposed: true}, q.transcript) {
		q.Errorf("%q was not taken", text)
	}
	synctest.Wait()
	return q
}

func (q *question) edit(after time.Duration, text string) *question {
	<-time.After(after)
	q.message.Edited = time.Now()
	return q.submit(text)
}

func TestAnAnswerFollowsItsQuestion(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		converse func(*question)
		want     string
	}{
		"edited twice": {
			func(q *question) { q.submit("first").edit(s, "second").edit(s, "third") },
			"send first at 0s; revise second at 1s; revise third at 2s",
		},
		"repeated": {
			func(q *question) { q.submit("first").submit("first").edit(s, "second").submit("second") },
			"send first at 0s; revise second at 1s",
		},
		"out of order": {
			func(q *question) { q.edit(s, "second").message.Edited = time.Time{}; q.submit("first") },
			"send second at 1s",
		},
		"while the bot works": {
			func(q *question) { q.submit("waiting").edit(s, "second") },
			"send second at 1s",
		},
		"while the answer is posted": {
			func(q *question) { q.delay = s; q.submit("first").edit(s/4, "second").edit(s/4, "third") },
			"send first at 1s; revise third at 2s",
		},
		"during a search": {
			func(q *question) { q.submit("search").edit(s, "second") },
			"send answer at 0s; revise second at 1s",
		},
		"to nothing during a search": {
			func(q *question) { q.submit("search").edit(s, "thanks").edit(s, "thanks") },
			"send answer at 0s; revise bound at 1s",
		},
		"after silence": {
			func(q *question) { q.submit("thanks").edit(s, "second").edit(s, "thanks") },
			"send  at 0s; send second at 1s",
		},
		"after a post that may have arrived": {
			func(q *question) {
				q.delay = time.Hour
				q.submit("first")
				q.transcript = &transcript{start: q.start}
				q.edit(s, "second")
			},
			"defer at 2.5s",
		},
		"too late": {
			func(q *question) { q.submit("first").edit(editWindow, "second") },
			"send first at 0s",
		},
		"from before the start": {
			func(q *question) { q.message.Sent = time.Now().Add(-time.Minute); q.edit(s, "second") },
			"",
		},
		"after many others": {
			func(q *question) {
				q.submit("first")
				for i := range questionsRemembered {
					q.history.add(newVersion(Message{ID: fmt.Sprint(i)}))
				}
				q.edit(s, "second")
			},
			"send first at 0s",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, func(b bench) {
				q := b.write("question")
				test.converse(q)
				b.expectEmpty()
				b.expect(q.transcript, test.want)
			})
		})
	}
}

func TestAnEditIsShownByTheResponderThatPosted(t *testing.T) {
	onBench(t, func(b bench) {
		q := b.write("question").submit("search")
		poster := q.transcript
		q.transcript = &transcript{}
		q.edit(time.Second, "second")
		b.expect(poster, "send answer at 0s; revise second at 1s")
		b.expect(q.transcript, "")
		b.expectCount("solve", superseded, 1)
		b.expectCount("solve", chat.Answered, 1)
	})
}
