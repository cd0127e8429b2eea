package boardverbs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

const (
	boardsAtOnce = 20
	// longestListed keeps a full list within a message. It is enough for a 4x4.
	longestListed = 56
	// listTimeout is enough for twenty ordinary 4x4 boards.
	listTimeout = 5 * time.Second
)

// SolveEach gives a line for each of several boards, and a button that does the question's verb to it.
func (v *Verbs) SolveEach(ctx context.Context, q *question.Question) (chat.Reply, error) {
	all := q.Subject.Readings
	readings := all[:min(len(all), boardsAtOnce)]
	puzzles := make([]solver.Puzzle, len(readings))
	var notes []string
	for i, r := range readings {
		puzzles[i] = r.Puzzle
		for _, remark := range q.TellAll(r.Notes) {
			if !slices.Contains(notes, remark) {
				notes = append(notes, remark)
			}
		}
	}
	if len(all) > len(readings) {
		note := q.Say("There are %d boards, and I answer the first %d. Send the rest separately.", len(all), len(readings))
		notes = slices.Insert(notes, 0, note)
	}
	if q.Action != buttons.Solve {
		notes = append(notes, q.Say("That works on one board at a time, so press a board's number."))
	}

	reply, err := v.countEach(ctx, q, puzzles)
	reply.Buttons = numbered(q, puzzles)
	return reply.Note(notes...), err
}

// countEach shares one moment of searching among the boards that need it, easiest first.
func (v *Verbs) countEach(ctx context.Context, q *question.Question, puzzles []solver.Puzzle) (chat.Reply, error) {
	type count struct {
		moves int
		err   error
	}
	counts := map[solver.Puzzle]count{}
	countAll := func(ctx context.Context) {
		easier := func(a, b solver.Puzzle) int { return a.Manhattan() - b.Manhattan() }
		for _, puzzle := range slices.SortedFunc(slices.Values(puzzles), easier) {
			moves, err := v.solver.Distance(ctx, puzzle)
			counts[puzzle] = count{moves, err}
		}
	}
	if slices.ContainsFunc(puzzles, func(p solver.Puzzle) bool { return !p.Board.Size().Tabled() }) {
		v.searches.RunWithTimeout(ctx, schedule.Job{User: q.Asker()}, listTimeout, countAll)
	} else {
		countAll(ctx)
	}

	var reply chat.Reply
	var summary []string
	for i, puzzle := range puzzles {
		c := counts[puzzle]
		short := strconv.Itoa(c.moves)
		long := answer(q, puzzle, c.moves).Headline
		if unfinished, ok := errors.AsType[*solver.UnfinishedError](c.err); ok {
			short = "?"
			long = q.Say("at least %s (press its number)", words.Moves(unfinished.AtLeast))
		} else if c.err != nil {
			return chat.Reply{}, c.err
		}
		summary = append(summary, short)
		reply = reply.Note(listed(q, i, puzzle) + ": " + long)
	}
	reply.Headline = q.Say("%d boards: %s", len(puzzles), strings.Join(summary, ", "))
	return reply, nil
}

func listed(q *question.Question, index int, puzzle solver.Puzzle) string {
	text := q.Typed(puzzle)
	if len(text) > longestListed {
		text = text[:strings.LastIndexAny(text[:longestListed], "/ ")] + "…"
	}
	return fmt.Sprintf("#%d  %s", index+1, text)
}

// numbered has a button for each puzzle, which does the question's verb to it.
func numbered(q *question.Question, puzzles []solver.Puzzle) [][]chat.Button {
	row := make([]chat.Button, len(puzzles))
	for i, puzzle := range puzzles {
		row[i] = buttons.OnPuzzle(fmt.Sprint("#", i+1), cmp.Or(q.Action, buttons.Solve), puzzle)
	}
	return buttons.Row(row...)
}
