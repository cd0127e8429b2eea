package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"puzzlebot/cmd/puzzlebot/internal/solve"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/screenshot"
)

// goalBesideImage reads the arguments of solve --image, which can only be a goal.
func goalBesideImage(args []string) (notation.Goal, error) {
	goal, err := notation.ReadGoal(strings.Join(args, " "))
	if err != nil {
		return goal, &exitError{statusUsage, fmt.Errorf("with --image, the arguments can only be a goal: %w", err)}
	}
	return goal, nil
}

// boardInImage returns, as text, the one sure board in an image. Otherwise it
// reports what it found, and returns an error that sets the exit status.
func boardInImage(ctx context.Context, path string, asJSON bool) (io.Reader, error) {
	readings, err := readImage(ctx, path)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(readings) > 1:
		err = fmt.Errorf("the image has %d boards; crop it to one, or give one of these as the arguments", len(readings))
	case len(readings) == 1 && !readings[0].Sure:
		err = errors.New("not sure of the board; check this guess, and give it as the arguments")
	}
	if err != nil {
		return nil, refuseImage(err, readings, asJSON)
	}
	board := readings[0].Board.String()
	if !asJSON {
		fmt.Fprintln(os.Stderr, "puzzlebot: read as", board)
	}
	for _, remark := range readings[0].Remarks {
		fmt.Fprintln(os.Stderr, "puzzlebot: note:", remark)
	}
	return strings.NewReader(board), nil
}

func readImage(ctx context.Context, path string) ([]screenshot.Reading, error) {
	var file []byte
	var err error
	if path == "-" {
		file, err = io.ReadAll(io.LimitReader(os.Stdin, screenshot.MaxBytes+1))
	} else {
		file, err = readAtMost(path, screenshot.MaxBytes)
	}
	if err != nil {
		return nil, fmt.Errorf("--image: %w", err)
	}
	return screenshot.Read(ctx, file)
}

// An imageRefusal is what --json prints for an image that gets no answer.
type imageRefusal struct {
	Error    string         `json:"error"`
	Readings []imageReading `json:"readings,omitzero"`
}

type imageReading struct {
	Rows     int      `json:"rows"`
	Cols     int      `json:"cols"`
	Board    []int    `json:"board"`
	Sure     bool     `json:"sure"`
	Doubtful []int    `json:"doubtful"`
	Notes    []string `json:"notes"`
}

// refuseImage returns the error that lists the cause and each reading.
func refuseImage(cause error, readings []screenshot.Reading, asJSON bool) error {
	refusal := imageRefusal{Error: cause.Error()}
	lines := []string{cause.Error()}
	for _, reading := range readings {
		size := reading.Board.Size()
		notes := solve.Sentences(reading.Remarks)
		refusal.Readings = append(refusal.Readings, imageReading{
			Rows:     size.Rows,
			Cols:     size.Cols,
			Board:    solve.Numbers(reading.Board.Tiles()),
			Sure:     reading.Sure,
			Doubtful: append([]int{}, reading.Doubtful...), // so that none encodes as an array
			Notes:    notes,
		})
		lines = append(lines, reading.Board.String())
		lines = slices.Concat(lines, doubtfulCells(reading.Board, reading.Doubtful), notes)
	}
	if asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(refusal); err != nil {
			return err
		}
	}
	return &exitError{statusUsage, errors.New(strings.Join(lines, "\n"))}
}

func doubtfulCells(board solver.Board, cells []int) (lines []string) {
	cols := board.Size().Cols
	for _, cell := range cells {
		row, col := cell/cols+1, cell%cols+1
		lines = append(lines, fmt.Sprintf("doubtful: the %d in row %d, column %d", board.At(cell), row, col))
	}
	return lines
}
