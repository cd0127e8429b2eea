package words

import (
	"fmt"
	"strings"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// Moves gives "3 moves".
func Moves(n int) phrase.Phrase { return phrase.Count(n, "%d move", "%d moves") }

// Fewest is Moves as the answer to how few will do, which Korean marks. The index gives it a key of its own.
func Fewest(n int) phrase.Phrase { return phrase.Count(n, "%d move", "%[1]d moves") }

// Days gives "3 days".
func Days(n int) phrase.Phrase { return phrase.Count(n, "%d day", "%d days") }

// TileMove gives "5 up" for a tile that can move on the puzzle's board. The direction tells equal tiles apart.
func TileMove(puzzle solver.Puzzle, tile solver.Tile) phrase.Phrase {
	direction, _ := puzzle.Board.Direction(tile)
	label := puzzle.Labels.Of(tile)
	return [...]phrase.Phrase{
		solver.Up: phrase.New("%s up", label), solver.Down: phrase.New("%s down", label),
		solver.Left: phrase.New("%s left", label), solver.Right: phrase.New("%s right", label),
	}[direction]
}

// TileMoves gives "5 up" for each of the tiles, which are all next to the blank.
func (l *Language) TileMoves(puzzle solver.Puzzle, tiles []solver.Tile) []string {
	moves := make([]string, len(tiles))
	for i, tile := range tiles {
		moves[i] = l.Tell(TileMove(puzzle, tile))
	}
	return moves
}

// SlideAny offers a choice of moves. That is a sentence of its own, since in
// some languages a plain list would read as one move after another.
func (l *Language) SlideAny(puzzle solver.Puzzle, tiles []solver.Tile) string {
	moves := l.TileMoves(puzzle, tiles)
	last := len(moves) - 1
	if last == 0 {
		return l.Say("Slide %s", moves[0])
	}
	return l.Say("Slide %s or %s", strings.Join(moves[:last], ", "), moves[last])
}

// Date gives "Monday 5 January". Every weekday and month is a message.
func Date(t time.Time) phrase.Phrase {
	return phrase.New("%s %d %s", calendarName(t.Weekday()), t.Day(), Month(t))
}

// Month gives "January".
func Month(t time.Time) phrase.Phrase { return calendarName(t.Month()) }

func calendarName(english fmt.Stringer) phrase.Phrase {
	return phrase.New(english.String(), []any{}...)
}

// Stopwatch gives "1:05" or "2:01:05".
func Stopwatch(d time.Duration) string {
	seconds := int(d / time.Second)
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// Countdown gives "5 h 20 min", rounded up.
func Countdown(d time.Duration) phrase.Phrase {
	minutes := int((d + time.Minute - 1) / time.Minute)
	if minutes < 60 {
		return phrase.New("%d min", minutes)
	}
	return phrase.New("%d h %d min", minutes/60, minutes%60)
}
