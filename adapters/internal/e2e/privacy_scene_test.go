package e2e

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/solver"
)

// A scene is a fresh program and channel on which a script is played. It passes
// every request, and every message that anyone is shown, to its oracle.
type scene struct {
	*room
	oracle  *privacyOracle
	reached coverage
	people  map[string]fakechat.Person

	played  script
	answers map[int]*answer // by act
	// latest has each person's last answer in the channel since the program started.
	latest map[string]*answer
	// leak is the first, after which nothing more is played.
	leak *leak

	privateAnswers bool
	screenshot     []byte
	judged         map[messageVersion]bool
	// These count the requests since the program started.
	requests int
	sentBy   map[string]int
}

// An answer is what an act showed to the person who did it.
type answer struct {
	act      act
	messages []fakechat.Message
	direct   bool
	// wording is that of a question that can still be edited.
	wording string
}

func (a *answer) last() fakechat.Message { return a.messages[len(a.messages)-1] }
func (a *answer) isPrivate() bool        { return a.direct || a.last().Private }

type messageVersion struct {
	id      string
	version int
}

func newScene(t *testing.T, platform string, s *solver.Solver, reached coverage) *scene {
	r := newRoom(t, platform, zoneAtNoon(),
		"PUZZLEBOT_LOG_LEVEL=debug", "PUZZLEBOT_SEARCH_LIMIT=50ms", "PUZZLEBOT_SMALL_TABLES=true")
	if discord, ok := r.fake.(*fakediscord.Server); ok {
		discord.SkipSchema()
	}
	r.fixFewestBoard()
	r.start()
	sc := &scene{
		room: r, reached: reached, latest: map[string]*answer{},
		answers: map[int]*answer{}, judged: map[messageVersion]bool{}, sentBy: map[string]int{},
		people: map[string]fakechat.Person{
			"Ann":   {ID: "2001", Name: "Ann", Community: "1", Channel: "3002"},
			"Bob":   {ID: "2002", Name: "Bob", Community: "1", Channel: "3002"},
			"Admin": {ID: "2003", Name: "Admin", Community: "1", Channel: "3002", Admin: true},
		},
	}
	today, ok := keypadOf(sc.elsewhere(sc.command, "daily"))
	if !ok {
		t.Fatal("the daily puzzle has no keypad")
	}
	sc.oracle = newPrivacyOracle(s, today, reached)
	return sc
}

// elsewhere is a request from someone in another channel, who takes no part.
func (sc *scene) elsewhere(ask func(string) fakechat.Message, text string) fakechat.Message {
	m := ask(text)
	sc.requests++
	sc.awaitRequests(sc.ctx)
	return m
}

// An errand is one request, and how to send it.
type errand struct {
	cause
	from fakechat.Person
	send func(context.Context) (fakechat.Message, error)
	// answered says that an answer is certain. Otherwise the log tells when the bot is done.
	answered bool
	// extra is how many requests the platform makes of it beyond one.
	extra int
}

// run returns what the asker was shown, once the bot is done and the oracle has seen it all.
func (sc *scene) run(e errand) []fakechat.Message {
	sc.renewAllowance(e.from, 1+e.extra)
	sc.sentBy[e.from.ID] += 1 + e.extra
	sc.requests += 1 + e.extra

	ctx, stopWaiting := context.WithCancel(sc.ctx)
	defer stopWaiting()
	done := make(chan struct{})
	go func() {
		defer close(done)
		sc.awaitRequests(ctx)
		if !e.answered {
			stopWaiting()
		}
	}()
	_, err := e.send(ctx)
	failed := err != nil && ctx.Err() == nil
	if failed {
		stopWaiting()
	}
	<-done
	if failed {
		sc.Error(err)
	}
	if sc.Failed() {
		sc.Fatalf("the script so far:\n%s", sc.played)
	}
	sc.oracle.noteRequest(e.cause)
	return sc.judgeNew(e.cause, e.from)
}

// renewAllowance makes room for a person's next requests by a restart, which is quicker than waiting.
func (sc *scene) renewAllowance(p fakechat.Person, requests int) {
	if sc.sentBy[p.ID]+requests > dispatch.DefaultLimits().UserBurst {
		sc.restart()
	}
}

// awaitRequests waits until the program has logged the end of each, which follows its last edit.
func (sc *scene) awaitRequests(ctx context.Context) {
	var ended []string
	err := sc.server.mu.Await(ctx, "the end of a request", func() bool {
		ended = slices.DeleteFunc(slices.Clone(sc.server.log), func(line string) bool {
			return !strings.Contains(line, `"msg":"request"`)
		})
		return len(ended) >= sc.requests
	})
	var last struct{ Verb, Outcome string }
	if err == nil {
		err = json.Unmarshal([]byte(ended[len(ended)-1]), &last)
	}
	switch {
	case err != nil:
		sc.Error(err)
	case last.Outcome == "answered", last.Verb == "cancel": // no search outlasts its act
		sc.reached.add(verbAnswered(last.Verb))
	case !slices.Contains([]string{"refused", "unfinished", "busy"}, last.Outcome):
		sc.Errorf("a request ended as %q", last.Outcome)
	}
}

// judgeNew shows the oracle each message that it has not seen, and returns those with words.
func (sc *scene) judgeNew(c cause, asker fakechat.Person) (shown []fakechat.Message) {
	inChannel := sc.people[asker.Name]
	for _, place := range []fakechat.Person{inChannel, inDirectMessages(inChannel)} {
		for _, m := range sc.fake.History(place) {
			version := messageVersion{m.ID, m.Version}
			if sc.judged[version] {
				continue
			}
			sc.judged[version] = true
			sc.judge(c, m, place == inChannel && !m.Private)
			if m.Text != "" {
				shown = append(shown, m)
			}
		}
	}
	return shown
}

func (sc *scene) judge(c cause, m fakechat.Message, isPublic bool) {
	for _, words := range followUpReplies() {
		if strings.Contains(m.Text, words) {
			sc.reached.add(replyShown(words, !isPublic))
		}
	}
	d, err := disclosedBy(m)
	switch {
	case err != nil:
		sc.Fatal(err)
	case !isPublic:
		sc.oracle.notePrivate(d)
	case sc.leak == nil:
		sc.leak = sc.oracle.judgePublic(c, m, d)
	}
}

// restart also ends the time in which the questions so far can be edited.
func (sc *scene) restart() {
	sc.room.restart()
	sc.requests = 0
	clear(sc.sentBy)
	clear(sc.latest)
	for _, a := range sc.answers {
		a.wording = ""
	}
}

func inDirectMessages(p fakechat.Person) fakechat.Person {
	p.Community = ""
	return p
}
