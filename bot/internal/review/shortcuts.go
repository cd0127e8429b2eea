package review

import (
	"context"
	"slices"

	"puzzlebot/bot/internal/game"
	"puzzlebot/solver"
)

// longestStretch bounds the moves that one shortcut replaces. It covers the
// solving of a row, and keeps each search to about a millisecond.
const longestStretch = 24

// shortcuts chooses the stretches, no two overlapping, that save the most in all.
// Element n is the best choice among the first n moves.
type shortcuts []choice

type choice struct {
	saves, covers int
	// last is the stretch that ends with the last move, if one does.
	last *stretch
}

// beats prefers, of two that save as much, the choice that finds fault with fewer moves.
func (c choice) beats(other choice) bool {
	return c.saves > other.saves || c.saves == other.saves && c.covers < other.covers
}

// find goes on through the walk, and reports whether it got to the end before ctx did.
func (sc *shortcuts) find(ctx context.Context, s *solver.Solver, w game.Walk) bool {
	positions := game.Positions(w.Puzzle, w.Tiles)
	for to := len(*sc); to < len(positions); to++ {
		best, err := sc.bestUpTo(ctx, s, positions[:to+1])
		if err != nil {
			return false
		}
		*sc = append(*sc, best)
	}
	return true
}

// bestUpTo tries each stretch that ends at the last of the positions.
func (sc shortcuts) bestUpTo(ctx context.Context, s *solver.Solver, positions []solver.Puzzle) (best choice, _ error) {
	to := len(positions) - 1
	if to > 0 {
		best = choice{saves: sc[to-1].saves, covers: sc[to-1].covers}
	}
	for from := to - 2; from >= max(0, to-longestStretch); from-- {
		// Labels are left out, so that the moves after the stretch slide the same tiles.
		between := solver.Puzzle{Board: positions[from].Board, Goal: positions[to].Board}
		takingOnly := func(moves int) choice {
			return choice{saves: sc[from].saves + to - from - moves, covers: sc[from].covers + to - from}
		}
		if !takingOnly(between.LinearConflict()).beats(best) {
			continue
		}
		solution, err := s.Solve(ctx, between)
		if err != nil {
			return best, err
		}
		if c := takingOnly(solution.Moves); c.beats(best) {
			best = c
			best.last = &stretch{from, to, solution.Tiles}
		}
	}
	return best, ctx.Err()
}

func (sc shortcuts) saves() int {
	if len(sc) == 0 {
		return 0
	}
	return sc[len(sc)-1].saves
}

// stretches returns the chosen ones in order. Neighbours that are best left out become one.
func (sc shortcuts) stretches() (all []stretch) {
	for to := len(sc) - 1; to > 0; {
		s, n := sc[to].last, len(all)
		if s == nil {
			to--
			continue
		}
		if n > 0 && all[n-1].from == to && len(all[n-1].better)+len(s.better) == 0 {
			all[n-1].from = s.from
		} else {
			all = append(all, *s)
		}
		to = s.from
	}
	slices.Reverse(all)
	return all
}
