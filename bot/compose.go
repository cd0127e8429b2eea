package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// refusal tells the asker, and nobody else, why their input cannot be used.
func refusal(headline, advice string) Reply {
	return Reply{Headline: headline, Text: advice, Private: true, Outcome: Refused}
}

// answer is the head of every reply that gives a count.
func answer(puzzle solver.Puzzle, moves int) Reply {
	reply := Reply{Headline: plural(moves, "move"), Block: notation.Draw(puzzle)}
	switch moves {
	case solver.Unsolvable:
		reply.Headline = "-1 (this board cannot be solved)"
	case 0:
		reply.Headline += " (already solved)"
	}
	return reply
}

// amended applies change to r now, and to the outcome of its search later.
func (r Reply) amended(change func(*Reply)) Reply {
	if later := r.Later; later != nil {
		r.Later = func(ctx context.Context) (Reply, error) {
			outcome, err := later(ctx)
			change(&outcome)
			return outcome, err
		}
	}
	change(&r)
	return r
}

// noting adds lines to the text, now and later.
func (r Reply) noting(notes ...string) Reply {
	return r.amended(func(r *Reply) { r.Text = lines(r.Text, lines(notes...)) })
}

func (r Reply) privately() Reply {
	return r.amended(func(r *Reply) { r.Private = true })
}

// trimToLength leaves out whole lines, since half a solution would mislead.
func (r *Reply) trimToLength() {
	const remark = "(Part of this did not fit in one message.)"
	room := MaxLength - utf8.RuneCountInString(r.Headline+r.Block)
	if utf8.RuneCountInString(r.Text) <= room {
		return
	}
	room -= len(remark)
	var kept strings.Builder
	for line := range strings.Lines(r.Text + "\n") {
		if length := utf8.RuneCountInString(line); length <= room {
			kept.WriteString(line)
			room -= length
		}
	}
	r.Text = kept.String() + remark
}

// lines joins those of its arguments that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// enumerate gives "a, b and c" for the conjunction "and".
func enumerate(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}

// sentence words an error that was written for users.
func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	text := string(unicode.ToUpper(first)) + err.Error()[size:]
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// describeMove gives "5 up" for a tile that can move on board.
func describeMove(board solver.Board, tile solver.Tile) string {
	direction, _ := board.Direction(tile)
	words := [...]string{solver.Up: "up", solver.Down: "down", solver.Left: "left", solver.Right: "right"}
	return fmt.Sprintf("%d %s", tile, words[direction])
}

// after returns the puzzle that is left when legal moves have been made.
func after(puzzle solver.Puzzle, tiles []solver.Tile) solver.Puzzle {
	for _, tile := range tiles {
		puzzle.Board, _ = puzzle.Board.Slide(tile)
	}
	return puzzle
}

func solved(puzzle solver.Puzzle) bool { return puzzle.Board == puzzle.Goal }
