package review

import (
	"context"
	"iter"

	"puzzlebot/bot/internal/game"
	"puzzlebot/solver"
)

// wrongMoves yields, in order, the index of each move that led away from the goal. An error ends it.
func (r *Review) wrongMoves(ctx context.Context, s *solver.Solver) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		// Every move gains or loses exactly one, so a stretch that gained its whole
		// length has no mistake. Any other is halved.
		var search func(from, to, before, after int) bool
		search = func(from, to, before, after int) bool {
			if before-after == to-from {
				return true
			}
			if to-from == 1 {
				return yield(from, nil)
			}
			middle := (from + to) / 2
			between := before + middle - from
			if after-before != to-from {
				var err error
				if between, err = s.Distance(ctx, r.walk.At(middle)); err != nil {
					yield(0, err)
					return false
				}
			}
			return search(from, middle, before, between) && search(middle, to, between, after)
		}
		search(0, len(r.walk.Tiles), r.Fewest, r.Left)
	}
}

// findMistakes gives each of the first wrong moves a best one, or none if the puzzle was already solved.
func (r *Review) findMistakes(ctx context.Context, s *solver.Solver) error {
	for index, err := range r.wrongMoves(ctx, s) {
		if err != nil {
			return err
		}
		if n := len(r.mistakes); n > 0 && index <= r.mistakes[n-1].from {
			continue // an earlier call found it
		}
		solution, err := s.Solve(ctx, r.walk.At(index))
		if err != nil {
			return err
		}
		r.mistakes = append(r.mistakes, stretch{index, index + 1, solution.Tiles[:min(1, solution.Moves)]})
		if len(r.mistakes) == listed {
			break
		}
	}
	return nil
}

// findRoute leaves a solution at its first wrong move, and takes a shortest way until the two meet for good.
func (r *Review) findRoute(ctx context.Context, s *solver.Solver) error {
	for from, err := range r.wrongMoves(ctx, s) {
		if err != nil {
			return err
		}
		solution, err := s.Solve(ctx, r.walk.At(from))
		if err != nil {
			return err
		}
		route := stretch{from, len(r.walk.Tiles), solution.Tiles}
		for n := len(route.better); n > 0 && r.rejoins(stretch{from, route.to - 1, route.better[:n-1]}); n-- {
			route.to, route.better = route.to-1, route.better[:n-1]
		}
		r.route = &route
		break
	}
	return nil
}

// rejoins reports whether a stretch's better moves end where its own do.
func (r *Review) rejoins(s stretch) bool {
	return game.After(r.walk.At(s.from), s.better...) == r.walk.At(s.to)
}
