package grader

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

var digits = regexp.MustCompile(`\d+`)

// An answer is what a program's output says of one case. For a path that the
// problem accepts, Got is the fewest moves.
type answer struct {
	study.Answer
	fault
	// shown is the answer as it was printed, if that is not a count.
	shown string
	path  path
}

func counted(c study.Case, moves int) answer {
	return answer{Answer: study.Answer{Case: c, Got: moves}}
}

func missing(c study.Case, why fault) answer {
	return answer{Answer: study.Answer{Case: c, Missing: true}, fault: why}
}

func unreadable(c study.Case, output string) answer {
	return missing(c, fault{badOutput, quote(output)})
}

func quote(output string) string {
	if output = strings.TrimSpace(output); output == "" {
		return "no output"
	}
	return fmt.Sprintf("%.200q", output)
}

func (p Problem) wantsPath() bool { return p.answer == anyPath || p.answer == shortestPath }

// read takes a run's output as the problem's judge would, with a line for each case.
// Blank lines do not matter, except that the solved board's path may be one.
func (p Problem) read(output string, goal solver.Board, cases []study.Case) (answers []answer) {
	lines := []string{strings.TrimSpace(output)}
	if len(cases) > 1 {
		lines = nil
		for line := range strings.Lines(output) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
		solved := slices.IndexFunc(cases, func(c study.Case) bool { return c.Moves == 0 })
		if solved >= 0 && solved <= len(lines) && len(lines) < len(cases) {
			lines = slices.Insert(lines, solved, "")
		}
	}
	for i, c := range cases {
		if len(lines) == len(cases) && (output != "" || c.Moves == 0) {
			answers = append(answers, p.readLine(lines[i], goal, c))
		} else {
			answers = append(answers, unreadable(c, output))
		}
	}
	return answers
}

func (p Problem) readLine(line string, goal solver.Board, c study.Case) answer {
	letters := p.spell(pathLetters)
	moves, err := strconv.Atoi(line)
	switch {
	case !p.wantsPath() && err == nil:
		return counted(c, moves)
	case line == p.unsolvable:
		a := counted(c, solver.Unsolvable)
		a.shown = line
		return a
	case p.wantsPath() && strings.Trim(line, letters) == "":
		return p.replay(path(strings.ToLower(line)), goal, c)
	default:
		return unreadable(c, line)
	}
}

func (p Problem) spell(way path) string {
	if p.capitals {
		return strings.ToUpper(string(way))
	}
	return string(way)
}

// replay compares a path's length only as far as the problem does.
func (p Problem) replay(way path, goal solver.Board, c study.Case) answer {
	shown := fmt.Sprintf("%.100q", p.spell(way))
	a := counted(c, len(way))
	anyLength := p.answer != shortestPath && p.answer != countBoards
	if flaw := way.flaw(c.Board, goal); flaw != "" {
		a = missing(c, fault{illegalPath, shown + ": " + flaw})
	} else if anyLength && (p.longest == 0 || len(way) <= p.longest) {
		a.Got = c.Moves
	}
	a.path = way
	a.shown = fmt.Sprintf("%s (%d moves)", shown, len(way))
	return a
}

// checkBoards fails a right count if the boards that follow it are no solution. It
// passes those that are left out, or are not in the input's form.
func checkBoards(a answer, following string, goal solver.Board) answer {
	size := goal.Size()
	var numbers []int
	for _, text := range digits.FindAllString(following, -1) {
		number, _ := strconv.Atoi(text)
		numbers = append(numbers, number)
	}
	var boards []solver.Board
	for ; len(numbers) > size.Cells(); numbers = numbers[1+size.Cells():] {
		board, err := solver.NewBoard(size, numbers[1:1+size.Cells()])
		if err != nil || numbers[0] != size.Rows {
			return a
		}
		boards = append(boards, board)
	}
	if flaw := flawInBoards(boards, a.Case, goal); flaw != "" {
		return missing(a.Case, fault{illegalPath, "the right count, but " + flaw})
	}
	return a
}

func flawInBoards(boards []solver.Board, c study.Case, goal solver.Board) string {
	for i := 1; i < len(boards); i++ {
		if _, ok := moveBetween(boards[i-1], boards[i]); !ok {
			return fmt.Sprintf("board %d is not one move from board %d", i+1, i)
		}
	}
	switch {
	case len(boards) == 0:
		return ""
	case boards[0] != c.Board:
		return "the first board is not the start"
	case boards[len(boards)-1] != goal:
		return "the last board is not the goal"
	case len(boards) != c.Moves+1:
		return fmt.Sprintf("the boards take %d moves", len(boards)-1)
	default:
		return ""
	}
}

// Answers returns a right answer to each case, without a final newline.
func (p Problem) Answers(ctx context.Context, suite study.Suite, cases ...study.Case) (answers []string, _ error) {
	for _, c := range cases {
		text := strconv.Itoa(c.Moves)
		if c.Moves == solver.Unsolvable {
			text = p.unsolvable
		} else if p.answer != count {
			solution, err := suite.Solver.Solve(ctx, solver.Puzzle{Board: c.Board, Goal: suite.Goal})
			if err != nil {
				return nil, err
			}
			text = p.writeSolution(c.Board, solution.Tiles)
		}
		answers = append(answers, text)
	}
	return answers, nil
}

func (p Problem) writeSolution(board solver.Board, tiles []solver.Tile) string {
	if p.wantsPath() {
		return p.spell(pathOf(board, tiles))
	}
	boards := []string{p.Format.write(board)}
	for _, tile := range tiles {
		board, _ = board.Slide(tile)
		boards = append(boards, p.Format.write(board))
	}
	return fmt.Sprintf("Minimum number of moves = %d\n%s", len(tiles), strings.TrimSpace(strings.Join(boards, "\n")))
}

// Output joins the answers of one run.
func (p Problem) Output(answers []string) string {
	if p.spaced {
		return strings.Join(answers, "\n\n") + "\n"
	}
	return strings.Join(answers, "\n") + "\n"
}
