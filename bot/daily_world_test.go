package bot_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlebot/adapters/sqlstore"
	"puzzlebot/bot"
	"puzzlebot/solver"
)

const (
	aDay             = 24 * time.Hour
	firstDay bot.Day = 20458
)

// A world is a bot on a real SQLite store, with a clock that starts at noon on
// Monday, 5 January 2026 and moves only when told to.
type world struct {
	testing.TB
	dir    string
	solver *solver.Solver
	store  *faultyStore
	bot    *bot.Bot
	clock  atomic.Int64
}

func newWorld(tb testing.TB) *world {
	tb.Helper()
	w := &world{TB: tb, dir: tb.TempDir() + "/data", solver: solver.New(solver.Options{})}
	w.clock.Store(time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC).UnixNano())
	w.restart(bot.Options{Now: w.now})
	return w
}

// restart starts another bot on the same folder.
func (w *world) restart(options bot.Options) {
	store := sqlstore.New(sqlstore.Settings{DataDir: w.dir}, nil)
	w.Cleanup(func() { store.Close() })
	w.store = &faultyStore{Store: store}
	options.Store = w.store
	w.bot = bot.New(w.solver, options)
}

func (w *world) now() time.Time       { return time.Unix(0, w.clock.Load()) }
func (w *world) wait(d time.Duration) { w.clock.Add(int64(d)) }

// A faultyStore can fail or hang wherever a request first meets the store.
type faultyStore struct {
	bot.Store
	down, hung atomic.Bool
}

func (s *faultyStore) fault(ctx context.Context) error {
	if s.hung.Load() {
		<-ctx.Done()
		return ctx.Err()
	}
	if s.down.Load() {
		return errors.New("the store is down")
	}
	return nil
}

func unlessFaulty[T any](ctx context.Context, s *faultyStore, call func() (T, error)) (none T, err error) {
	if err := s.fault(ctx); err != nil {
		return none, err
	}
	return call()
}

func (s *faultyStore) Board(ctx context.Context, day bot.Day) (bot.DailyBoard, error) {
	return unlessFaulty(ctx, s, func() (bot.DailyBoard, error) { return s.Store.Board(ctx, day) })
}

func (s *faultyStore) Claim(ctx context.Context, task string, claim bot.Claim, now time.Time) (bot.Claim, error) {
	return unlessFaulty(ctx, s, func() (bot.Claim, error) { return s.Store.Claim(ctx, task, claim, now) })
}

// A person is somebody in some server.
type person struct {
	*world
	bot.Request
}

func (w *world) person(name string) person {
	return person{w, bot.Request{Platform: "discord", Community: "home", User: "id of " + name, UserName: name}}
}

func (p person) in(community string) person {
	p.Community = community
	return p
}

func (p person) handle(request bot.Request) bot.Reply {
	p.Helper()
	reply, err := p.bot.Handle(p.Context(), request)
	if err == nil && reply.Later != nil {
		reply, err = reply.Later(p.Context())
	}
	if err != nil {
		p.Fatal(err)
	}
	if length := utf8.RuneCountInString(reply.Headline + reply.Block + reply.Text); length > bot.MaxLength {
		p.Errorf("a reply has %d characters", length)
	}
	return reply
}

func (p person) say(text string) bot.Reply {
	p.Helper()
	p.Text = text
	return p.handle(p.Request)
}

func (p person) press(reply bot.Reply, label string) bot.Reply {
	p.Helper()
	for _, row := range reply.Buttons {
		for _, button := range row {
			if button.Label == label {
				p.Payload, p.Exposed = button.Payload, false
				return p.handle(p.Request)
			}
		}
	}
	p.Fatalf("no %q button under:\n%s", label, shown(reply))
	return bot.Reply{}
}

func (p person) slide(view bot.Reply, tiles ...solver.Tile) bot.Reply {
	p.Helper()
	for _, tile := range tiles {
		view = p.press(view, strconv.Itoa(int(tile)))
	}
	return view
}

// puzzleIn reads a game off its buttons.
func (w *world) puzzleIn(view bot.Reply) solver.Puzzle {
	w.Helper()
	var numbers []int
	for _, button := range slices.Concat(view.Buttons...) {
		number, _ := strconv.Atoi(button.Label) // 0 for the blank's dot
		numbers = append(numbers, number)
	}
	size := solver.Size{Rows: 3, Cols: 3}
	board, err := solver.NewBoard(size, numbers)
	if err != nil {
		w.Fatalf("%v under:\n%s", err, shown(view))
	}
	return solver.Puzzle{Board: board, Goal: solver.Standard(size)}
}

func (w *world) boardIn(view bot.Reply) string { return w.puzzleIn(view).Board.String() }

func (w *world) solution(view bot.Reply) []solver.Tile {
	w.Helper()
	solution, err := w.solver.Solve(w.Context(), w.puzzleIn(view))
	if err != nil {
		w.Fatal(err)
	}
	return solution.Tiles
}

// finish plays today's puzzle to the end, an even number of moves over par.
func (p person) finish(overPar int, took time.Duration) bot.Reply {
	p.Helper()
	view := p.say("daily")
	p.wait(took)
	tiles := p.solution(view)
	for range overPar {
		view = p.slide(view, tiles[0])
	}
	return p.slide(view, tiles...)
}

func shown(reply bot.Reply) string {
	return fmt.Sprintf("%s\n%s\n%s\n", reply.Headline, reply.Block, reply.Text)
}

func (w *world) shows(reply bot.Reply, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(shown(reply), part) {
			w.Errorf("%q is missing from:\n%s", part, shown(reply))
		}
	}
}

func (w *world) hides(reply bot.Reply, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if strings.Contains(shown(reply), part) {
			w.Errorf("%q is in:\n%s", part, shown(reply))
		}
	}
}

// require fails the test, showing the reply, unless it is as described.
func (w *world) require(reply bot.Reply, description string, holds bool) {
	w.Helper()
	if !holds {
		w.Errorf("want %s, got %+v", description, reply)
	}
}
