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
	"puzzlebot/solver/notation"
)

const (
	boardsAtOnce = 20
	// longestListed keeps a full list within a message. It is enough for a 4x4.
	longestListed = 56
)

// solveEach gives a line for each of several boards, and a button that does the question's verb to it.
func (v *Verbs) solveEach(ctx context.Context, q *question.Question, all []notation.Reading) (chat.Reply, error) {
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
		notes = slices.Insert(notes, 0, q.Say("There are %d boards, and I answer the first %d. Send the rest separately.", len(all), len(readings)))
	}
	if q.Action != buttons.Solve {
		notes = append(notes, q.Say("That works on one board at a time, so press a board's number."))
	}

	reply, err := v.countEach(ctx, q, puzzles)
	reply.Buttons = numbered(q, puzzles)
	return reply.Note(notes...), err
}

// countEach shares one moment of searching among the boards that need it, easiest first.
func (v *Verbs) countEach(ctx context.Context, q *question.Question, puzzles []solver.Puzzle) (reply chat.Reply, err error) {
	counts, answers := map[solver.Puzzle]string{}, map[solver.Puzzle]string{}
	count := func(ctx context.Context) {
		for _, puzzle := range slices.SortedFunc(slices.Values(puzzles), func(a, b solver.Puzzle) int { return a.Manhattan() - b.Manhattan() }) {
			moves, fault := v.solver.Distance(ctx, puzzle)
			counts[puzzle], answers[puzzle] = strconv.Itoa(moves), answer(q, puzzle, moves).Headline
			if unfinished, ok := errors.AsType[*solver.UnfinishedError](fault); ok {
				counts[puzzle], answers[puzzle] = "?", q.Say("at least %s (press its number)", words.Moves(unfinished.AtLeast))
			} else if fault != nil {
				err = fault
			}
		}
	}
	if slices.ContainsFunc(puzzles, func(p solver.Puzzle) bool { return !p.Board.Size().Tabled() }) {
		v.searches.Briefly(ctx, schedule.Job{User: q.Asker()}, listTime, count)
	} else {
		count(ctx)
	}

	var summary []string
	for i, puzzle := range puzzles {
		summary = append(summary, counts[puzzle])
		reply = reply.Note(fmt.Sprintf("%s: %s", listed(q, i, puzzle), answers[puzzle]))
	}
	reply.Headline = q.Say("%d boards: %s", len(puzzles), strings.Join(summary, ", "))
	return reply, err
}

// listTime is enough for twenty ordinary 4x4 boards.
const listTime = 5 * time.Second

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
