package grader

import (
	"errors"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

// A Format is a way of giving a program its board. It is a pflag.Value.
type Format string

// The formats.
const (
	Rows  Format = "rows"  // as Baekjoon and Aizu have it
	Line  Format = "line"  // 1 0 3 4 2 5 7 8 6
	POJ   Format = "poj"   // 1 x 3 4 2 5 7 8 6
	Luogu Format = "luogu" // 103425786
)

func (f Format) String() string { return string(f) }

// Type names the flag's value in help.
func (Format) Type() string { return "format" }

// Set reads a format's name.
func (f *Format) Set(name string) error {
	*f = Format(strings.ToLower(name))
	switch *f {
	case Rows, Line, POJ, Luogu:
		return nil
	default:
		return errors.New("use rows, line, poj or luogu")
	}
}

// Input writes a board, with a newline at the end.
func (f Format) Input(board solver.Board) string {
	var text strings.Builder
	size := board.Size()
	for cell, tile := range board.Tiles() {
		if tile == solver.Blank && f == POJ {
			text.WriteString("x")
		} else {
			text.WriteString(strconv.Itoa(int(tile)))
		}
		endsBoard := cell+1 == size.Cells()
		endsRow := (cell+1)%size.Cols == 0
		if endsBoard || f == Rows && endsRow {
			text.WriteString("\n")
		} else if f != Luogu {
			text.WriteString(" ")
		}
	}
	return text.String()
}
