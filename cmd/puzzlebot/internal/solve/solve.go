// Package solve is the work of "puzzlebot solve". Answers go to one stream, for
// programs, and all that is meant for people goes to another.
package solve

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Options are the settings of a Runner.
type Options struct {
	// Goal is for boards whose text names none.
	Goal notation.Goal
	// JSON asks for an object in place of each count.
	JSON bool
	// Short asks for a short solution of any board, found with so much Effort.
	Short  bool
	Effort float64
	// MultiTile counts tiles that are pushed together as one move. Where the
	// fewest cannot be proved, it implies Short.
	MultiTile bool
	// All asks for every shortest solution, in single-tile moves.
	All bool
	// Timeout limits each search, unless it is 0.
	Timeout     time.Duration
	SmallTables bool

	// Out gets the answers. Err gets notes and causes, and on a terminal progress.
	Out, Err                     io.Writer
	OutIsTerminal, ErrIsTerminal bool
}

// A Verdict is how a board fared. That of many boards is the greatest.
type Verdict uint8

// An unsolvable board is Answered.
const (
	Answered Verdict = iota
	Unfinished
	Unreadable
)

// A Runner answers one input at a time, and must be closed in the end.
type Runner struct {
	options  Options
	solver   *solver.Solver
	progress *progress
	// goalIsDrawn is set if the goal of the options fits only one size.
	goalIsDrawn bool
}

// New returns a Runner with a solver of its own.
func New(options Options) *Runner {
	p := &progress{out: options.Err, enabled: options.ErrIsTerminal}
	s := solver.New(solver.Options{SmallTables: options.SmallTables, Progress: p.update})
	_, goalIsDrawn := options.Goal.Size()
	return &Runner{options, s, p, goalIsDrawn}
}

// Close clears the line of progress and stops the solver's background work.
func (r *Runner) Close() {
	r.progress.clear()
	r.solver.Close()
}

// One answers the board that is the whole input. Its error is a failure to read or write.
func (r *Runner) One(ctx context.Context, input io.Reader) (Verdict, error) {
	decoded := transform.NewReader(input, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, notation.MaxText+1))
	if err != nil {
		return Unreadable, err
	}
	var q question
	r.read(&q, string(text))
	out := &output{ready: make(chan struct{})}
	go func() {
		defer close(out.ready)
		r.answer(ctx, &q, out)
	}()
	err = r.write(out)
	return out.verdict, err
}

// A question is a text that has been read, well or not.
type question struct {
	puzzle solver.Puzzle
	notes  []string
	err    error
	line   int // counted from 1, or 0 when the board is the whole input
}

func (r *Runner) read(q *question, text string) {
	q.notes = nil
	q.err = r.readPuzzle(q, text)
}

// readPuzzle takes a text with one puzzle, which needs a goal of its own if that of the options does not fit.
func (r *Runner) readPuzzle(q *question, text string) error {
	contents, err := notation.Read(text, notation.Hints{Goal: r.options.Goal, OnePuzzle: true})
	if err != nil {
		return err
	}
	if _, err := contents.One(); err != nil && contents.Meanings == nil {
		return err
	}
	reading := &contents.Readings[0] // a copy shows in the time of a batch
	if r.goalIsDrawn && !reading.GoalGiven {
		if _, err := r.options.Goal.For(reading.Puzzle.Board.Size()); err != nil {
			return err
		}
	}
	if r.goalIsDrawn && (!reading.GoalGiven || reading.GoalImplied) && !r.options.Goal.Suits(reading.Puzzle.Labels) {
		return errors.New("the board and the goal have different tiles")
	}
	unused, err := contents.Leftovers(false)
	if err != nil {
		return err
	}
	if contents.Meanings != nil {
		return newUnsureError(contents)
	}
	q.puzzle = reading.Puzzle
	if reading.Notes != nil || unused != nil { // most lines of a batch have none
		q.notes = Sentences(slices.Concat(reading.Notes, unused))
	}
	if contents.Attempt != nil && !contents.Attempt.Trace {
		q.notes = append(q.notes, "I did not check the moves that come with the board.")
	}
	return nil
}

func (q *question) needsSearch() bool { return q.err == nil && !q.puzzle.Board.Size().Tabled() }

func (r *Runner) answer(ctx context.Context, q *question, out *output) {
	if r.options.Timeout > 0 && q.needsSearch() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.options.Timeout)
		defer cancel()
	}
	var a answer
	err := q.err
	if err == nil {
		a, err = r.solve(ctx, &q.puzzle)
	}
	if r.options.JSON {
		out.addObject(q, a, err, &r.options)
	} else {
		out.addCount(q, a, err)
	}
}

// write waits for an output and writes it.
func (r *Runner) write(out *output) error {
	if out.ready != nil {
		r.progress.await(out.ready, out.line)
	}
	if r.options.OutIsTerminal || len(out.remarks) > 0 {
		r.progress.clear()
	}
	if len(out.remarks) > 0 {
		_, _ = r.options.Err.Write(out.remarks) // the answers are wanted even if these are lost
	}
	if len(out.answers) == 0 {
		return nil
	}
	_, err := r.options.Out.Write(out.answers)
	return err
}
