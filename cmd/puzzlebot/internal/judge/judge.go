// Package judge answers boards for programs: the answers go to one stream, and
// all that is meant for people goes to another.
package judge

import (
	"context"
	"io"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Options are the settings of a Judge.
type Options struct {
	// Goal is for boards whose text names none.
	Goal notation.Goal
	// JSON asks for an object in place of each count.
	JSON bool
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

// A Judge answers one input at a time, and must be closed in the end.
type Judge struct {
	options  Options
	solver   *solver.Solver
	progress *progress
}

// New returns a Judge with a solver of its own.
func New(options Options) *Judge {
	p := &progress{out: options.Err, enabled: options.ErrIsTerminal}
	return &Judge{options, solver.New(solver.Options{SmallTables: options.SmallTables, Progress: p.hear}), p}
}

// Close clears the line of progress and stops the solver's background work.
func (j *Judge) Close() {
	j.progress.clear()
	j.solver.Close()
}

// One answers the board that is the whole input. Its error is a failure to read or write.
func (j *Judge) One(ctx context.Context, input io.Reader) (Verdict, error) {
	text, err := io.ReadAll(io.LimitReader(input, notation.MaxText+1))
	if err != nil {
		return Unreadable, err
	}
	var q question
	j.read(&q, string(text))
	answer := &sheet{ready: make(chan struct{})}
	go func() {
		defer close(answer.ready)
		j.answer(ctx, &q, answer)
	}()
	err = j.hand(answer)
	return answer.verdict, err
}

// A question is a text that has been read, well or not.
type question struct {
	notation.Reading
	err  error
	line int // counted from 1, or 0 when the board is the whole input
}

func (j *Judge) read(q *question, text string) {
	q.Reading, q.err = notation.Read(text, j.options.Goal)
}

func (q *question) needsSearch() bool { return q.err == nil && !q.Puzzle.Board.Size().Tabled() }

func (j *Judge) answer(ctx context.Context, q *question, s *sheet) {
	if j.options.Timeout > 0 && q.needsSearch() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.options.Timeout)
		defer cancel()
	}
	var solution solver.Solution
	err := q.err
	if j.options.JSON {
		if err == nil {
			solution, err = j.solver.Solve(ctx, q.Puzzle)
		}
		s.addObject(q, solution, err)
		return
	}
	if err == nil {
		solution.Moves, err = j.solver.Distance(ctx, q.Puzzle)
	}
	s.addCount(q, solution.Moves, err)
}

// hand waits for a sheet and writes it.
func (j *Judge) hand(s *sheet) error {
	if s.ready != nil {
		j.progress.await(s.ready, s.line)
	}
	if j.options.OutIsTerminal || len(s.remarks) > 0 {
		j.progress.clear()
	}
	if len(s.remarks) > 0 {
		_, _ = j.options.Err.Write(s.remarks) // the answers are wanted even if these are lost
	}
	if len(s.answers) == 0 {
		return nil
	}
	_, err := j.options.Out.Write(s.answers)
	return err
}
