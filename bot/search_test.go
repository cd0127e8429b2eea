package bot

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"
)

// endless is solvable, and far beyond any search.
const endless = "0 35 34 33 32 31/30 29 28 27 26 25/24 23 22 21 20 19/18 17 16 15 14 13/12 11 10 9 8 7/6 5 4 3 2 1"

func newImpatientPerson(t *testing.T) person {
	p := newPerson(t)
	p.bot.searches.glance = time.Millisecond
	return p
}

func (p person) await(ctx context.Context, first Reply) Reply {
	p.Helper()
	if first.Later == nil {
		p.Fatalf("no search follows %+v", first)
	}
	reply, err := first.Later(ctx)
	if err != nil || reply.Later != nil {
		p.Fatalf("got %+v, %v", reply, err)
	}
	p.checkContract(reply)
	return reply
}

func (p person) expectUnfinished(reply Reply, why string) {
	p.Helper()
	var atLeast int
	_, err := fmt.Sscanf(reply.Headline, "Solvable, at least %d moves", &atLeast)
	if err != nil || atLeast < p.read(endless).LinearConflict() || reply.Outcome != Unfinished || !strings.Contains(reply.Text, why) {
		p.Errorf("got %+v, want it unfinished because %q", reply, why)
	}
}

func TestASearchOutOfTimeGivesOnlyABound(t *testing.T) {
	p := newPerson(t)
	p.bot.searches.limit = 5 * time.Millisecond
	for _, verb := range []string{"", "path", "hint", "explain", "animate"} {
		p.expectUnfinished(p.say(verb+" "+endless), "limit of 5ms")
	}
	p.expect(p.say("check "+endless+": 35"), "Not solved after 1 move", "Solvable, at least")
}

func TestALongSearchShowsItselfAndThenAnswers(t *testing.T) {
	p := newImpatientPerson(t)
	// An outsize board that is using up its limit must not hold this one back.
	if !p.bot.searches.coresFor(p.read(endless).Board.Size()).TryAcquire(1) {
		t.Fatal("the core for outsize boards is taken")
	}
	glanced := false
	first, err := p.bot.search(t.Context(), Request{}, p.read(fifteen), func(ctx context.Context) (Reply, error) {
		if !glanced {
			glanced = true
			<-ctx.Done()
		}
		return Reply{Headline: "found"}, nil
	})
	if err != nil || first.Headline != "Searching…" || labels(first) != "Cancel" {
		t.Fatalf("got %+v, %v", first, err)
	}
	if last, err := first.Later(t.Context()); err != nil || last.Headline != "found" {
		t.Errorf("got %+v, %v", last, err)
	}
}

func TestOnlyItsAskerCancelsASearch(t *testing.T) {
	p := newImpatientPerson(t)
	first := p.say(endless)
	p.expect(p.called("second").press(first, "Cancel"), "That search has ended, or is someone else's")
	p.expect(p.say(fifteen), "You already have a search under way")
	p.expect(p.say(threeMoves), "3 moves")

	p.expect(p.press(first, "Cancel"), "")
	p.expectUnfinished(p.await(t.Context(), first), "cancelled")

	second := p.say(endless)
	p.expect(p.press(first, "Cancel"), "That search has ended, or is someone else's")
	p.expect(p.say("cancel"), "Cancelled")
	p.expectUnfinished(p.await(t.Context(), second), "cancelled")
	p.expect(p.say("cancel"), "You have no search under way")
}

func TestSearchesAreBoundedAndEndWithTheirContext(t *testing.T) {
	p := newImpatientPerson(t)
	var searches []Reply
	for i := range searchesAtOnce {
		searches = append(searches, p.called(fmt.Sprint(i)).say(endless))
	}
	if reply := p.say(endless); reply.Outcome != Busy || !reply.Private {
		t.Errorf("got %+v", reply)
	}
	p.expect(p.say(hardest), "31 moves")
	p.expect(p.say("2 1 3 4/6 7 8 0/5 10 11 12/9 13 14 15"), cannot)

	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, first := range searches {
		p.expectUnfinished(p.await(stopped, first), "I had to stop")
	}
	p.expectUnfinished(p.await(stopped, p.say(endless)), "I had to stop")
}

func TestAGameIsWonEvenWhenItsOptimumCannotBeSought(t *testing.T) {
	p := newImpatientPerson(t)
	game := p.say("play " + fifteen)
	p.say(endless)
	end := p.slide(game, 8, 7, 6, 5, 9, 13, 14, 15)
	p.expect(end, "Solved in 8 moves", "could not work out the optimum")
	if !end.Replace || labels(end) != "Solve" {
		t.Errorf("got %+v", end)
	}
}
