package daily

import (
	"context"
	"slices"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// Help is what it would mean, for the days that are open anywhere, to show a
// player the moves of a puzzle. The zero Help means nothing.
type Help struct {
	// Spoils says that the moves give away a day's board, or the player's attempt at it.
	Spoils bool
	// Unknown says that the store could not be read, so that they may.
	Unknown bool

	player store.Player
	kind   store.Kind
	puzzle solver.Puzzle
	// assists are the attempts that are given away, and are not final.
	assists []Play
}

// Private reports whether nobody else may see the moves.
func (h Help) Private() bool { return h.Spoils || h.Unknown }

// Marks reports whether showing the moves would mark an attempt as assisted.
func (h Help) Marks() bool {
	return slices.ContainsFunc(h.assists, func(p Play) bool { return !p.Assisted })
}

// ForGradeOf is the help in grading some moves. An optimal solution of the open
// 4x4 is told only what the round has announced, so that is private but marks nothing.
func (h Help) ForGradeOf(puzzle solver.Puzzle, tiles []solver.Tile) Help {
	isOptimal := func(p Play) bool {
		return puzzle == Puzzle(p.DailyBoard) && len(tiles) == p.Par && game.After(puzzle, tiles...).Solved()
	}
	if h.kind == store.FewestMoves && slices.ContainsFunc(h.assists, isOptimal) {
		return Help{Spoils: true}
	}
	return h
}

// Assess changes nothing, and waits for the store only a moment.
func (g *Games) Assess(ctx context.Context, player store.Player, puzzle solver.Puzzle) Help {
	kind, ok := g.kindOf(puzzle)
	if !ok {
		return Help{}
	}
	puzzle = g.numbered(ctx, puzzle)
	help := Help{player: player, kind: kind, puzzle: puzzle}
	for _, round := range g.openRounds(kind) {
		p, read := g.playIfQuick(ctx, player, round)
		help.Unknown = help.Unknown || !read
		if !g.givesAway(ctx, puzzle, p) {
			continue
		}
		help.Spoils = true
		if !p.Final() {
			help.assists = append(help.assists, p)
		}
	}
	return help
}

// numbered returns the puzzle of distinct tiles that has the same solution. Equal
// tiles may be numbered in any order, so each one's goal is where that takes it.
// Where that would take a search, it is the nearest.
func (g *Games) numbered(ctx context.Context, puzzle solver.Puzzle) solver.Puzzle {
	switch {
	case !puzzle.Labels.Repeats():
	case !puzzle.Board.Size().Tabled():
		puzzle = puzzle.Matched()
	default:
		solution, _ := g.Solver.Solve(context.WithoutCancel(ctx), puzzle) // look-ups, which cannot fail
		puzzle.Goal = game.After(puzzle, solution.Tiles...).Board
	}
	puzzle.Labels = solver.Labels{}
	return puzzle
}

// Rehearsed returns the open board that a game has passed through, or the zero Puzzle.
func (g *Games) Rehearsed(ctx context.Context, played game.Game) solver.Puzzle {
	kind, ok := g.kindOf(played.Puzzle)
	if !ok {
		return solver.Puzzle{}
	}
	passed := game.Positions(solver.Puzzle{Board: played.Anchor, Goal: played.Puzzle.Goal}, played.Recent)
	for _, round := range g.openRounds(kind) {
		daily := Puzzle(g.boardIfQuick(ctx, round))
		if slices.Contains(passed, daily) {
			return daily
		}
	}
	return solver.Puzzle{}
}

// kindOf returns the kind of round with which a puzzle could help, if there is one.
func (g *Games) kindOf(puzzle solver.Puzzle) (store.Kind, bool) {
	for _, kind := range []store.Kind{store.Daily, store.FewestMoves} {
		if g.Store != nil && puzzle.Board.Size() == kind.Size() && puzzle.Solvable() {
			return kind, true
		}
	}
	return "", false
}

// Accept marks the attempts that help bears on, and returns the round of the last, if any.
// After an error the help must not be given.
func (g *Games) Accept(ctx context.Context, help Help) (marked store.Round, err error) {
	if help.kind == store.FewestMoves {
		g.helped.add(help.player, help.puzzle)
	}
	for _, p := range help.assists {
		assisted, err := g.markAssisted(ctx, p)
		if err != nil {
			return store.Round{}, err
		}
		if assisted {
			marked = p.Round
		}
	}
	if help.Unknown {
		err = g.backlog.add(help.player, g.openRounds(help.kind), help.puzzle)
	}
	return marked, err
}

// markAssisted reports false for an attempt that turns out to be final without help.
func (g *Games) markAssisted(ctx context.Context, p Play) (bool, error) {
	if p.Assisted || p.Final() {
		return p.Assisted, nil
	}
	attempt, err := g.Store.UpdateAttempt(ctx, p.Player, p.Round, func(attempt *store.Attempt) bool {
		attempt.Assisted = true
		return true
	})
	if err != nil {
		return false, err
	}
	g.attempts.Add(playKey{p.Player, p.Round}, attempt)
	return attempt.Assisted, nil
}
