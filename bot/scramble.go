package bot

import (
	"context"
	"fmt"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func (b *Bot) scramble(ctx context.Context, request Request, arguments string) (Reply, error) {
	// Speed-sliders label a board "scramble:", and then want it solved.
	return b.dealOrRead(ctx, request, arguments, b.solve, showScramble)
}

func showScramble(d deal) (Reply, error) {
	size := d.Board.Size()
	reply := Reply{
		Headline: "A scramble that takes " + plural(d.distance, "move"),
		Block:    notation.Draw(d.Puzzle),
		Text:     "To copy: " + d.Board.String(),
		Buttons:  buttonRow(append(playButton(d.Puzzle), solveButton("Solve", d.Puzzle))...),
	}
	if d.distance == anyDistance {
		reply.Headline = fmt.Sprintf("A random solvable %s board", size)
	}
	if name := notation.GoalName(d.Goal); name == "" {
		reply.Text += " to " + d.Goal.String()
	} else if d.Goal != solver.Standard(size) {
		reply.Text += " to " + name
	}
	return reply, nil
}
