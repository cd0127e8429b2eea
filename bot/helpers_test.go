package bot

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

const (
	threeMoves = "1 0 3/4 2 5/7 8 6"
	hardest    = "8 6 7/2 5 4/3 0 1"
	impossible = "3 6 0/8 1 2/7 4 5"
	fifteen    = "1 2 3 4/6 7 8 0/5 10 11 12/9 13 14 15" // 8 moves
)

// newTestBot gives every search its whole time in the glance, so that a slow
// machine changes no reply.
func newTestBot(tb testing.TB) *Bot {
	tb.Helper()
	s := solver.New(solver.Options{SmallTables: true})
	tb.Cleanup(s.Close)
	b := New(s, Options{SearchLimit: time.Hour})
	b.searches.glance = time.Hour
	return b
}

// A person talks to a bot, and checks each reply against what adapters are promised.
type person struct {
	*testing.T
	bot  *Bot
	name string
}

func newPerson(t *testing.T) person { return person{t, newTestBot(t), "first"} }

func (p person) called(name string) person { return person{p.T, p.bot, name} }

func (p person) send(request Request) Reply {
	p.Helper()
	request.Platform, request.Community, request.User = "test", "club", p.name
	reply, err := p.bot.Handle(p.Context(), request)
	if err != nil {
		p.Fatalf("%+v: %v", request, err)
	}
	p.checkContract(reply)
	return reply
}

func (p person) say(text string) Reply {
	p.Helper()
	return p.send(Request{Text: text})
}

func (p person) press(on Reply, label string) Reply {
	p.Helper()
	for _, row := range on.Buttons {
		for _, b := range row {
			if b.Label == label {
				return p.send(Request{Payload: b.Payload})
			}
		}
	}
	p.Fatalf("no button %q on %q: %s", label, on.Headline, labels(on))
	return Reply{}
}

func (p person) slide(game Reply, tiles ...solver.Tile) Reply {
	p.Helper()
	for _, tile := range tiles {
		game = p.press(game, strconv.Itoa(int(tile)))
	}
	return game
}

// expect checks a reply's headline, and that its text has each of the phrases.
func (p person) expect(reply Reply, headline string, phrases ...string) {
	p.Helper()
	if reply.Headline != headline {
		p.Errorf("headline %q, want %q; text %q", reply.Headline, headline, reply.Text)
	}
	for _, phrase := range phrases {
		if !strings.Contains(reply.Text, phrase) {
			p.Errorf("%q lacks %q", reply.Text, phrase)
		}
	}
}

func (p person) read(text string) solver.Puzzle {
	p.Helper()
	reading, err := notation.Read(text, notation.Goal{})
	if err != nil {
		p.Fatalf("%q: %v", text, err)
	}
	return reading.Puzzle
}

func (p person) solution(puzzle solver.Puzzle) []solver.Tile {
	p.Helper()
	solution, err := p.bot.solver.Solve(p.Context(), puzzle)
	if err != nil {
		p.Fatal(err)
	}
	return solution.Tiles
}

var urlSafePayload = regexp.MustCompile(`^[\w-]{1,100}$`)

func (p person) checkContract(r Reply) {
	p.Helper()
	all := r.Headline + r.Block + r.Text
	switch {
	case r.Verb == "" || r.Outcome == "":
		p.Errorf("unlabelled: %+v", r)
	case utf8.RuneCountInString(all) > MaxLength || !utf8.ValidString(all) || strings.Contains(r.Headline, "\n"):
		p.Errorf("text that no adapter could show: %q", all)
	case r.Image != nil && (r.Buttons != nil || r.Replace || r.Image.Alt == "" || len(r.Image.Alt) > 1000):
		p.Errorf("a misplaced or undescribed image on %q", r.Headline)
	case len(r.Buttons) > 5:
		p.Errorf("%d rows of buttons", len(r.Buttons))
	}
	seen := map[string]bool{}
	for _, row := range r.Buttons {
		for _, b := range row {
			if len(row) > 5 || b.Label == "" || seen[b.Payload] || !urlSafePayload.MatchString(b.Payload) {
				p.Errorf("bad button %+v in %s", b, labels(r))
			}
			seen[b.Payload] = true
		}
	}
}

// labels gives the buttons as "1 2/3 ·/Undo".
func labels(r Reply) string {
	var rows []string
	for _, row := range r.Buttons {
		var names []string
		for _, b := range row {
			names = append(names, b.Label)
		}
		rows = append(rows, strings.Join(names, " "))
	}
	return strings.Join(rows, "/")
}
