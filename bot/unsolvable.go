package bot

import (
	"context"
	"fmt"
	"math"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// unsolvable answers -1 with its reason and the two likeliest ways out: a
// mistyped pair of tiles, and another goal. It never searches.
func (b *Bot) unsolvable(ctx context.Context, puzzle solver.Puzzle) (Reply, error) {
	swapped, tiles := nearestSwap(puzzle)
	ways := []wayOut{{fmt.Sprintf("Swap tiles %d and %d and it", tiles[0], tiles[1]), "Solve after the swap", swapped}}
	if other := rivalGoal(puzzle); other.Solvable() {
		name := notation.GoalName(other.Goal)
		lead := fmt.Sprintf("To the %s goal", name)
		if other.Goal.Size().Tabled() {
			lead += fmt.Sprintf(" (%s), which many courses use,", other.Goal)
		}
		ways = append(ways, wayOut{lead + " it", "Solve to " + name, other})
	}

	reply := answer(puzzle, solver.Unsolvable).noting(parityReason(puzzle))
	var buttons []Button
	for _, way := range ways {
		if !way.puzzle.Board.Size().Tabled() && !solved(way.puzzle) {
			reply = reply.noting(way.lead + " can be solved.")
			buttons = append(buttons, solveButton(way.label, way.puzzle))
			continue
		}
		moves, err := b.solver.Distance(ctx, way.puzzle)
		if err != nil {
			return Reply{}, err
		}
		reply = reply.noting(fmt.Sprintf("%s takes %s.", way.lead, plural(moves, "move")))
	}
	reply.Buttons = buttonRow(buttons...)
	return reply, nil
}

// A wayOut is a solvable puzzle close to an unsolvable one.
type wayOut struct {
	lead   string // the start of the sentence that offers it
	label  string // for its button, where the count takes a search
	puzzle solver.Puzzle
}

func rivalGoal(puzzle solver.Puzzle) solver.Puzzle {
	size := puzzle.Board.Size()
	if puzzle.Goal == solver.Snail(size) {
		return solver.Puzzle{Board: puzzle.Board, Goal: solver.Standard(size)}
	}
	return solver.Puzzle{Board: puzzle.Board, Goal: solver.Snail(size)}
}

// nearestSwap exchanges the two tiles that leave the board looking most like
// the goal. Any two would mend the parity.
func nearestSwap(puzzle solver.Puzzle) (best solver.Puzzle, tiles [2]solver.Tile) {
	board, least := puzzle.Board, math.MaxInt
	for second := range board.Size().Cells() {
		for first := range second {
			a, b := board.At(first), board.At(second)
			if a == solver.Blank || b == solver.Blank {
				continue
			}
			swapped := solver.Puzzle{Board: board.Swap(first, second), Goal: puzzle.Goal}
			if distance := swapped.Manhattan(); distance < least {
				best, tiles, least = swapped, [2]solver.Tile{min(a, b), max(a, b)}, distance
			}
		}
	}
	return best, tiles
}

// parityReason uses the rule as courses teach it, so that students can compare counts.
func parityReason(puzzle solver.Puzzle) string {
	cols := puzzle.Board.Size().Cols
	count := func(board solver.Board) string {
		inversions := board.Inversions()
		if cols%2 == 1 {
			return fmt.Sprintf("%d (%s)", inversions, parity(inversions))
		}
		row := board.Find(solver.Blank) / cols
		return fmt.Sprintf("%d + %d (%s)", inversions, row, parity(inversions+row))
	}
	counted := "Inversions"
	if cols%2 == 0 {
		counted = "Inversions plus the blank's row (the top is 0)"
	}
	return fmt.Sprintf("%s: %s on the board, %s in the goal. No move changes that parity.",
		counted, count(puzzle.Board), count(puzzle.Goal))
}

func parity(n int) string {
	if n%2 == 0 {
		return "even"
	}
	return "odd"
}
