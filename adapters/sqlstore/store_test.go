package sqlstore

import (
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func TestTheFirstBoardOfADayStays(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		other := store.DailyBoard{Board: board().Board.Swap(1, 4), Par: 2}
		for _, offered := range []store.DailyBoard{board(), other} {
			stored, err := s.AddBoard(t.Context(), store.Daily.On(day), offered)
			check(t, err)
			same(t, "the board that was kept", stored, board())
		}
		for day, want := range map[store.Day]store.DailyBoard{day: board(), day + 1: {}} {
			stored, err := newStore(t, settings).Board(t.Context(), store.Daily.On(day))
			check(t, err)
			same(t, "the board after a restart", stored, want)
		}
	})
}

func TestLookingMakesNoFolder(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	stored, err := s.Board(t.Context(), store.Daily.On(day))
	check(t, err)
	same(t, "the board", stored, store.DailyBoard{})
	same(t, "the remedy", s.Diagnose(t.Context())[0].Remedy, "")
	if _, err := os.Stat(settings.DataDir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the data folder was made: %v", err)
	}
}

func TestAnAttemptFromHelpToFinish(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		ada := player("ada")
		_, err := s.AddBoard(t.Context(), store.Daily.On(day), board())
		check(t, err)
		helped := store.Attempt{Assisted: true}
		begun := store.Attempt{Assisted: true, Started: noon(), Tiles: []solver.Tile{2}}
		const took = 1500 * time.Millisecond
		path := []solver.Tile{2, 5, 6}
		done := store.Attempt{Assisted: true, Started: noon(), Finished: noon().Add(took), Tiles: path}
		playing := []store.Result{{Day: day, Moves: 1, Par: 3, Assisted: true}}
		solved := []store.Result{{Day: day, Moves: 3, Par: 3, Assisted: true, Solved: true, Time: took}}

		for _, step := range []struct {
			name        string
			offer, want store.Attempt
			keep        bool
			results     []store.Result
		}{
			{"declining to start", begun, store.Attempt{}, false, nil},
			{"help", helped, helped, true, nil},
			{"a move", begun, begun, true, playing},
			{"declining to finish", done, begun, false, playing},
			{"the finish", done, done, true, solved},
			{"a change after the finish", begun, done, true, solved},
		} {
			updated, err := s.UpdateAttempt(t.Context(), ada, store.Daily.On(day), func(attempt *store.Attempt) bool {
				*attempt = step.offer
				return step.keep
			})
			check(t, err)
			same(t, "returned by "+step.name, updated, step.want)
			stored, err := s.Attempt(t.Context(), ada, store.Daily.On(day))
			check(t, err)
			same(t, "stored by "+step.name, stored, step.want)
			results, err := s.Results(t.Context(), ada, store.Daily)
			check(t, err)
			same(t, "results after "+step.name, results, step.results)
		}
		namesake, err := s.Attempt(t.Context(), store.Player{Platform: "slack", User: "ada"}, store.Daily.On(day))
		check(t, err)
		same(t, "the same ID on another platform", namesake, store.Attempt{})
	})
}

func TestOfManyWhoSawOneStateOneChangesIt(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		stores := []*Store{newStore(t, settings), newStore(t, settings)}
		_, err := stores[0].AddBoard(t.Context(), store.Daily.On(day), board())
		check(t, err)
		for seen := range 5 {
			var winners atomic.Int32
			moveIfUnchanged := func(attempt *store.Attempt) bool {
				if len(attempt.Tiles) != seen {
					return false
				}
				winners.Add(1)
				attempt.Tiles = append(attempt.Tiles, 2)
				return true
			}
			var presses sync.WaitGroup
			for press := range 8 {
				presses.Go(func() {
					s, round := stores[press%2], store.Daily.On(day)
					attempt, err := s.UpdateAttempt(t.Context(), player("ada"), round, moveIfUnchanged)
					if err != nil || len(attempt.Tiles) != seen+1 {
						t.Errorf("got %d moves and %v, want %d", len(attempt.Tiles), err, seen+1)
					}
				})
			}
			presses.Wait()
			same(t, "presses that counted", winners.Load(), 1)
		}
	})
}

func TestStandings(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		const odd = `Bo'); DROP TABLE players; -- $1 🧩`
		onSlack := store.Player{Platform: "slack", User: "ada"}
		for _, join := range []struct {
			who             store.Player
			community, name string
		}{
			{player("ada"), "here", "Old name"},
			{player("ada"), "here", "Ada"},
			{player("ada"), "here", ""},
			{player("ada"), "there", "Countess"},
			{player("bo"), "here", odd},
			{player("idle"), "here", "Idle"},
			{player("cy"), "there", "Cy"},
			{onSlack, "here", "Slack's Ada"},
		} {
			check(t, s.Join(t.Context(), join.who, join.community, join.name))
		}
		finish(t, s, player("ada"), day-1, 9, time.Minute, true)
		finish(t, s, player("ada"), day, 5, time.Second, false)
		finish(t, s, player("bo"), day-1, 3, 23*time.Hour, false)
		finish(t, s, player("cy"), day, 3, time.Second, false)
		finish(t, s, onSlack, day, 3, time.Second, false)
		slideTo(t, s, player("idle"), 1)

		bothDays := []store.Standing{
			{User: "ada", Name: "Ada", Solved: 2, Unassisted: 1, OverPar: 8, Time: 61 * time.Second},
			{User: "bo", Name: odd, Solved: 1, Unassisted: 1, Time: 23 * time.Hour},
		}
		allTime := slices.Clone(bothDays)
		allTime[0].Begun, allTime[0].Points = 2, 60
		allTime[1].Begun, allTime[1].Points = 1, 100
		adaToday := store.Standing{User: "ada", Name: "Ada", Solved: 1, Unassisted: 1, OverPar: 2, Time: time.Second}
		for days, want := range map[store.Days][]store.Standing{
			{}:                              allTime,
			{First: day - 1, Last: day}:     bothDays,
			{First: day, Last: day}:         {adaToday},
			{First: day + 1, Last: day + 7}: nil,
		} {
			standings, err := s.Standings(t.Context(), "discord", "here", days)
			check(t, err)
			same(t, "standings", standings, want)
		}
	})
}

func TestAClaimHoldsOthersOffUntilItEnds(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		claim := func(holder string, until time.Duration) store.Claim {
			return store.Claim{Holder: holder, Until: noon().Add(until * time.Minute)}
		}
		for _, step := range []struct {
			name, task  string
			minute      time.Duration
			offer, want store.Claim
		}{
			{"the first", "post", 0, claim("a", 2), claim("a", 2)},
			{"a rival", "post", 1, claim("b", 3), claim("a", 2)},
			{"another task", "other", 1, claim("b", 3), claim("b", 3)},
			{"an extension", "post", 1, claim("a", 5), claim("a", 5)},
			{"a rival in the extension", "post", 4, claim("b", 6), claim("a", 5)},
			{"a rival at its end", "post", 5, claim("b", 7), claim("b", 7)},
		} {
			got, err := s.Claim(t.Context(), step.task, step.offer, noon().Add(step.minute*time.Minute))
			check(t, err)
			same(t, step.name, got, step.want)
		}
	})
}

func TestAClosedStoreStaysClosed(t *testing.T) {
	s, log := newLoggedStore(t, emptySQLite(t))
	slideTo(t, s, player("ada"), 1)
	check(t, s.Close())
	if _, err := slide(t.Context(), s, player("ada")); !errors.Is(err, errClosed) {
		t.Errorf("got %v, want %v", err, errClosed)
	}
	log.expect(t, 0, 0)
}
