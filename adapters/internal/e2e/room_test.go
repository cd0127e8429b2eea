package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/internal/fakeslack"
)

const threeMoves = "1 0 3 / 4 2 5 / 7 8 6"

func platformNames() []string { return []string{"discord", "slack"} }

func startFake(tb testing.TB, name string) fakechat.Platform {
	tb.Helper()
	if name == "discord" {
		return fakediscord.Start(tb)
	}
	return fakeslack.Start(tb)
}

// A room is one person in a channel of a fake platform, with the program serving it.
type room struct {
	*testing.T
	ctx    context.Context
	name   string
	fake   fakechat.Platform
	person fakechat.Person
	dir    string
	env    []string
	server *server
}

func newRoom(t *testing.T, name string, env ...string) *room {
	fake := startFake(t, name)
	return &room{
		T: t, ctx: bounded(t), name: name, fake: fake, dir: t.TempDir(), env: slices.Concat(fake.Env(), env),
		person: fakechat.Person{ID: "1001", Name: "first", Community: "1", Channel: "3001"},
	}
}

// onEachPlatform holds the same conversation on both.
func onEachPlatform(t *testing.T, converse func(*room), env ...string) {
	for _, name := range platformNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRoom(t, name, env...)
			r.start()
			converse(r)
			r.server.stop()
		})
	}
}

func (r *room) start() {
	r.Helper()
	r.server = serve(r.T, r.dir, r.env...)
	r.awaitConnected()
}

func (r *room) awaitConnected() {
	r.Helper()
	r.server.awaitLog(`"msg":"connected","platform":"` + r.name + `"`)
	if err := r.fake.AwaitConnected(r.ctx); err != nil {
		r.Fatal(err)
	}
}

func (r *room) restart() {
	r.Helper()
	r.server.stop()
	r.start()
}

func (r *room) as(id, name string) *room {
	other := *r
	other.person.ID = id
	other.person.Name = name
	return &other
}

func (r *room) must(message fakechat.Message, err error) fakechat.Message {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
	return message
}

func (r *room) command(text string) fakechat.Message {
	r.Helper()
	return r.must(r.fake.Command(r.ctx, r.person, text))
}

func (r *room) mention(text string) fakechat.Message {
	r.Helper()
	return r.must(r.fake.Mention(r.ctx, r.person, text))
}

// press presses each label on the message that the one before it left.
func (r *room) press(message fakechat.Message, labels ...string) fakechat.Message {
	r.Helper()
	for _, label := range labels {
		message = r.must(r.fake.Press(r.ctx, r.person, message, label))
	}
	return message
}

func (r *room) pressIdle(message fakechat.Message, label string) {
	r.Helper()
	if err := r.fake.PressIdle(r.ctx, r.person, message, label); err != nil {
		r.Fatal(err)
	}
}

type visibility bool

const (
	public  visibility = false
	private visibility = true
)

// expect checks who sees a message, how it starts, and what else it says.
func (r *room) expect(message fakechat.Message, seen visibility, start string, phrases ...string) fakechat.Message {
	r.Helper()
	lacks := func(phrase string) bool { return !strings.Contains(message.Text, phrase) }
	worded := strings.HasPrefix(message.Text, start) && !slices.ContainsFunc(phrases, lacks)
	if visibility(message.Private) != seen || !worded {
		r.Errorf("got %q (private: %t), want %q and %q (private: %t)",
			message.Text, message.Private, start, phrases, seen)
	}
	return message
}
