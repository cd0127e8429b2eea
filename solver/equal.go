package solver

import (
	"context"
	"math"
	"slices"

	"puzzlebot/solver/internal/equal"
	"puzzlebot/solver/internal/grid"
)

// Matched returns the same puzzle, with the equal tiles of its Goal exchanged so
// that each tile's own place there is the one that Manhattan and Hamming measure to.
func (p Puzzle) Matched() Puzzle {
	if tiles := p.equalTiles(); tiles != nil {
		p.Goal = p.assigned(&tiles.Position).Goal
	}
	return p
}

// HasEqual reports whether another tile has a tile's label.
func (p Puzzle) HasEqual(tile Tile) bool {
	labels, label := p.Labels.List(), p.Labels.Of(tile)
	first := slices.Index(labels, label)
	return first >= 0 && slices.Contains(labels[first+1:], label)
}

// repeats reports whether any of the puzzle's tiles are equal. It costs a plain puzzle one comparison.
func (p *Puzzle) repeats() bool {
	return !p.Labels.Numbered() && p.Labels.Repeats() && len(p.Labels.List()) == p.Goal.Size().Cells()-1
}

// equalTiles returns nil unless the puzzle is well formed and has equal tiles.
func (p *Puzzle) equalTiles() *equal.Tiles {
	if !p.repeats() {
		return nil
	}
	position, err := p.position()
	if err != nil {
		return nil
	}
	byTile := append([]string{blankLabel}, p.Labels.List()...)
	byHome := make([]string, len(byTile))
	for home := range byHome {
		byHome[home] = byTile[p.Goal.tiles[home]]
	}
	return equal.New(position, byHome)
}

// assigned returns the plain puzzle of an assignment. It has p's Board, so its solutions are p's.
func (p *Puzzle) assigned(assignment *grid.Position) Puzzle {
	plain := Puzzle{Board: p.Board, Goal: p.Goal}
	for home, cell := range assignment.At[:assignment.Cells()] {
		plain.Goal.tiles[home] = p.Board.tiles[cell]
	}
	return plain
}

// solution gives the pieces of an assignment's path the Board's numbers.
func (p *Puzzle) solution(assignment *grid.Position, path grid.Path) Solution {
	plain := p.assigned(assignment)
	return Solution{Moves: len(path), Tiles: plain.numbered(path)}
}

// nearestAssigned returns an assignment of a Tabled puzzle that takes the fewest moves.
func (s *Solver) nearestAssigned(p *Puzzle, tiles *equal.Tiles) (nearest Puzzle) {
	distances := s.tables.For(tiles.Shape, tiles.Blank)
	limit := math.MaxInt
	for assignment := range tiles.Within(&limit) {
		if moves := distances.Distance(assignment); moves <= limit {
			limit = moves - 1
			nearest = p.assigned(assignment)
		}
	}
	return nearest
}

// nearestMultiTile returns an assignment of a Tabled puzzle that takes the fewest multi-tile moves.
func (s *Solver) nearestMultiTile(ctx context.Context, p *Puzzle, tiles *equal.Tiles) (nearest Puzzle) {
	distance := s.tables.MultiTileDistance(ctx, &tiles.Position)
	mostInAMove := max(tiles.Rows, tiles.Cols) - 1
	fewest, limit := math.MaxInt, math.MaxInt
	for assignment := range tiles.Within(&limit) {
		if moves := distance(assignment); moves < fewest {
			fewest = moves
			limit = (moves - 1) * mostInAMove
			nearest = p.assigned(assignment)
		}
	}
	return nearest
}

// solveEqual returns a shortest solution, whose Moves are Unsolvable if there is none
// of up to atMost. The caller may know that none is shorter than atLeast.
func (s *Solver) solveEqual(ctx context.Context, p *Puzzle, tiles *equal.Tiles, atLeast, atMost int) (Solution, error) {
	none := Solution{Moves: Unsolvable}
	switch {
	case p.Goal.Size().Tabled():
		solution, err := s.Solve(ctx, s.nearestAssigned(p, tiles))
		if solution.Moves > atMost {
			return none, nil
		}
		return solution, err
	case tiles.Few():
		return s.searchAssignments(ctx, p, tiles, atLeast, atMost)
	}
	path, atLeast, found := tiles.Search(ctx, equal.Limits{AtLeast: atLeast, AtMost: atMost, Nodes: math.MaxInt})
	switch {
	case found:
		return p.solution(&tiles.Position, path), nil
	case atLeast > atMost:
		return none, nil
	default:
		return Solution{}, &UnfinishedError{AtLeast: atLeast, cause: ctx.Err()}
	}
}

// searchAssignments gives all assignments each round of IDA* before any has the
// next, so none is searched deeper than the answer. All have the same parity.
func (s *Solver) searchAssignments(ctx context.Context, p *Puzzle, tiles *equal.Tiles, atLeast, atMost int,
) (Solution, error) {
	for length := max(atLeast, tiles.LinearConflict()); length <= atMost; length += 2 {
		for assignment := range tiles.Within(&length) {
			result, err := s.searcher.Search(ctx, assignment, length, length)
			if err != nil {
				return Solution{}, &UnfinishedError{AtLeast: length, cause: err}
			}
			if result.Found {
				return p.solution(assignment, result.Path), nil
			}
		}
	}
	return Solution{Moves: Unsolvable}, nil
}

// stagesEqual ends as soon as the board looks solved, which may be before its assignment is.
func (p *Puzzle) stagesEqual(tiles *equal.Tiles) []Stage {
	assignment := tiles.ByLines()
	stages, _ := p.assigned(&assignment).Stages()
	now := *p
	for i := range stages {
		stage := &stages[i]
		for made, tile := range stage.Moves {
			if now.Board.blank == now.Goal.blank && now.Solved() {
				stage.Moves = stage.Moves[:made]
				return stages[:i+min(made, 1)]
			}
			now.Board, _ = now.Board.Slide(tile)
		}
	}
	return stages
}
