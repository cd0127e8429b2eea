package grader

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

// A Format is a way of writing a board. It is a pflag.Value, whose zero is no format.
type Format struct {
	name string
	// These stand before the tiles, between those of a row, between rows, and after them.
	opening, inRow, betweenRows, closing string
	blank                                string // if not 0
	sized                                bool   // a line with the size comes first
}

// formats has the most usual first.
func formats() []Format {
	return []Format{
		{name: "rows", inRow: " ", betweenRows: "\n"},
		{name: "line", inRow: " ", betweenRows: " "},
		{name: "poj", inRow: " ", betweenRows: " ", blank: "x"},
		{name: "luogu"},
		{name: "sized", inRow: " ", betweenRows: "\n", sized: true},
		{name: "digit-rows", betweenRows: "\n"},
		{name: "column", inRow: "\n", betweenRows: "\n"},
		{name: "commas", inRow: ",", betweenRows: ","},
		{name: "lists", opening: "[[", inRow: ",", betweenRows: "],[", closing: "]]"},
	}
}

func formatNamed(name string) (f Format) {
	if i := slices.IndexFunc(formats(), func(f Format) bool { return f.name == name }); i >= 0 {
		f = formats()[i]
	}
	return f
}

// FormatNames lists the formats for help.
func FormatNames() string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

func (f Format) String() string { return f.name }

// Type names the flag's value in help.
func (Format) Type() string { return "format" }

// Set reads a format's name.
func (f *Format) Set(name string) error {
	*f = formatNamed(strings.ToLower(name))
	if f.name == "" {
		return fmt.Errorf("use one of %s", FormatNames())
	}
	return nil
}

// Fits reports false if tiles of two digits would run together.
func (f Format) Fits(size solver.Size) bool {
	return f.name == "" || f.inRow != "" || size.Cells() <= 10
}

// write ends a board with a newline.
func (f Format) write(board solver.Board) string {
	size := board.Size()
	var rows []string
	for row := range slices.Chunk(board.Tiles(), size.Cols) {
		tiles := make([]string, len(row))
		for i, tile := range row {
			tiles[i] = strconv.Itoa(int(tile))
			if tile == solver.Blank && f.blank != "" {
				tiles[i] = f.blank
			}
		}
		rows = append(rows, strings.Join(tiles, f.inRow))
	}
	text := f.opening + strings.Join(rows, f.betweenRows) + f.closing + "\n"
	switch {
	case !f.sized:
		return text
	case size.Rows == size.Cols:
		return fmt.Sprintln(size.Rows) + text
	default:
		return fmt.Sprintln(size.Rows, size.Cols) + text
	}
}

// A Form is how a program gets its boards.
type Form struct {
	Format Format
	// counted puts the number of boards first, and spaced a blank line before each.
	counted, spaced bool
	// withGoal puts the goal after the board.
	withGoal bool
	// file adds the name of a file that holds the input to the command.
	file bool
}

// usualForms lists the forms that a program may expect, with the most usual first.
func usualForms(size solver.Size) (forms []Form) {
	const common = 4
	all := formats()
	for _, variant := range []Form{{}, {counted: true}, {withGoal: true}} {
		for _, variant.Format = range all[:common] {
			forms = append(forms, variant)
		}
	}
	for _, f := range all[common:] {
		forms = append(forms, Form{Format: f})
	}
	sized := formatNamed("sized")
	forms = append(forms, Form{Format: sized, file: true}, Form{Format: sized, withGoal: true})
	return slices.DeleteFunc(forms, func(f Form) bool { return !f.Format.Fits(size) })
}

// Input writes the input of one run.
func (f Form) Input(goal solver.Board, cases ...study.Case) string {
	var text strings.Builder
	if f.counted {
		fmt.Fprintln(&text, len(cases))
	}
	for _, c := range cases {
		if f.spaced {
			text.WriteString("\n")
		}
		text.WriteString(f.Format.write(c.Board))
		if f.withGoal {
			text.WriteString(f.Format.write(goal))
		}
	}
	return text.String()
}

func (f Form) String() string {
	switch {
	case f.counted:
		return f.Format.name + ", after a count"
	case f.withGoal:
		return f.Format.name + ", then the goal"
	case f.file:
		return f.Format.name + ", in a file"
	default:
		return f.Format.name
	}
}
