package sqlstore

import (
	"slices"
	"testing"
	"time"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// fifteen returns a 4x4 board on which one tile has left the goal.
func fifteen(moved solver.Tile, par int) store.DailyBoard {
	board, _ := solver.Standard(store.FewestMoves.Size()).Slide(moved)
	return store.DailyBoard{Board: board, Par: par, Solution: store.Moves(slices.Repeat([]solver.Tile{moved}, par))}
}

// submit stores a solution of so many moves in the day's fewest-moves round.
func submit(t *testing.T, s *Store, who store.Player, moves int, assisted bool) {
	t.Helper()
	round := store.FewestMoves.On(day)
	_, err := s.AddBoard(t.Context(), round, fifteen(15, 0))
	check(t, err)
	stored, err := s.UpdateAttempt(t.Context(), who, round, func(a *store.Attempt) bool {
		*a = store.Attempt{Started: noon(), Finished: noon(), Tiles: make([]solver.Tile, moves), Assisted: assisted}
		return true
	})
	check(t, err)
	same(t, "the moves stored", len(stored.Tiles), moves)
}

func TestABoardGainsOnlyItsOwnParAndOnlyOnce(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		for _, step := range []struct{ offered, want store.DailyBoard }{
			{fifteen(15, 0), fifteen(15, 0)},
			{fifteen(12, 7), fifteen(15, 0)},
			{fifteen(15, 1), fifteen(15, 1)},
			{fifteen(15, 0), fifteen(15, 1)},
			{fifteen(15, 3), fifteen(15, 1)},
		} {
			stored, err := s.AddBoard(t.Context(), store.FewestMoves.On(day), step.offered)
			check(t, err)
			same(t, "the board", stored, step.want)
		}
		other, err := s.Board(t.Context(), store.Daily.On(day))
		check(t, err)
		same(t, "the other kind's board", other, store.DailyBoard{})
	})
}

func TestTheKindsOfOneDayAreApart(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		ada := player("ada")
		finish(t, s, ada, day, 5, time.Second, false)
		submit(t, s, ada, 9, false)
		submit(t, s, ada, 7, true)
		_, err := s.AddBoard(t.Context(), store.FewestMoves.On(day), fifteen(15, 1))
		check(t, err)
		for kind, want := range map[store.Kind]store.Result{
			store.Daily:       {Day: day, Moves: 5, Par: 3, Solved: true, Time: time.Second},
			store.FewestMoves: {Day: day, Moves: 7, Par: 1, Solved: true, Assisted: true},
		} {
			results, err := s.Results(t.Context(), ada, kind)
			check(t, err)
			same(t, string(kind), results, []store.Result{want})
		}
		same(t, "the sum of days solved", number(t, connect(t, settings), `SELECT solved FROM players`), 1)
	})
}

func TestForgettingKeepsOnlyTheHelpOfAFewestMovesRound(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		submit(t, s, player("alone"), 9, false)
		submit(t, s, player("helped"), 9, true)
		finish(t, s, player("daily"), day, 5, time.Second, true)
		for user, want := range map[string]bool{"alone": false, "helped": true, "daily": false} {
			check(t, s.Forget(t.Context(), player(user), noon()))
			attempt, err := s.Attempt(t.Context(), player(user), store.FewestMoves.On(day))
			check(t, err)
			same(t, user, attempt, store.Attempt{Assisted: want})
			same(t, user+" in the daily", startsAssisted(t, s, player(user), day), user == "daily")
		}
		same(t, "the attempts left", number(t, connect(t, settings), `SELECT count(*) FROM attempts`), 0)
	})
}
