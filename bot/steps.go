package bot

import (
	"context"
	"fmt"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A walk is a solution and how many of its moves have been shown.
type walk struct {
	puzzle   solver.Puzzle
	tiles    []solver.Tile
	position int
}

// The buttons of a walk, numbered as in their payloads.
const (
	stepFirst = iota
	stepBack
	stepNext
	stepLast
)

func (w walk) payload(action payload.Action) payload.Writer {
	return payload.For(action).Puzzle(w.puzzle).Path(w.puzzle.Board, w.tiles).Number(w.position)
}

func readWalk(fields *payload.Reader) (w walk) {
	w.puzzle = fields.Puzzle()
	w.tiles = fields.Path(w.puzzle.Board)
	w.position = fields.NumberUpTo(len(w.tiles))
	fields.Require(solved(after(w.puzzle, w.tiles)))
	return w
}

// stepsButton is empty if the walk's longest payload would not fit.
func stepsButton(puzzle solver.Puzzle, tiles []solver.Tile) []Button {
	if !(walk{puzzle, tiles, len(tiles)}).payload(actionStep).Number(stepLast).Fits() {
		return nil
	}
	return []Button{button("Steps", walk{puzzle, tiles, 0}.payload(actionOpenSteps))}
}

func (b *Bot) pressOpenSteps(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
	w := readWalk(fields)
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	return w.view().noting(b.assist(ctx, request, w.puzzle)), nil
}

func pressStep(_ context.Context, _ Request, fields *payload.Reader) (Reply, error) {
	w, step := readWalk(fields), fields.NumberUpTo(stepLast)
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	last := len(w.tiles)
	target := [...]int{stepFirst: 0, stepBack: max(w.position-1, 0), stepNext: min(w.position+1, last), stepLast: last}[step]
	if target == w.position {
		return Reply{}, nil
	}
	w.position = target
	reply := w.view()
	reply.Replace = true
	return reply, nil
}

func (w walk) view() Reply {
	now := after(w.puzzle, w.tiles[:w.position])
	reply := Reply{Headline: fmt.Sprintf("Start: move 0 of %d", len(w.tiles)), Block: notation.Draw(now), Private: true}
	if w.position > 0 {
		before := after(w.puzzle, w.tiles[:w.position-1])
		move := describeMove(before.Board, w.tiles[w.position-1])
		reply.Headline = fmt.Sprintf("Tile %s: move %d of %d", move, w.position, len(w.tiles))
	}
	reply.Text = "Solved."
	if w.position < len(w.tiles) {
		reply.Text = fmt.Sprintf("Next: slide %s.", describeMove(now.Board, w.tiles[w.position]))
	}

	state := w.payload(actionStep)
	reply.Buttons = buttonRow(
		button("First", state.Number(stepFirst)), button("Back", state.Number(stepBack)),
		button("Next", state.Number(stepNext)), button("Last", state.Number(stepLast)),
	)
	return reply
}
