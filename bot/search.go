package bot

import (
	"context"
	"errors"
	"fmt"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// search runs work, which asks the solver about puzzle and may be run twice.
// A table answers at once. Any other board is searched within the bounds of
// searches, and a long search continues in the reply's Later.
func (b *Bot) search(ctx context.Context, request Request, puzzle solver.Puzzle,
	work func(context.Context) (Reply, error),
) (Reply, error) {
	if !puzzle.Solvable() {
		return b.unsolvable(ctx, puzzle)
	}
	if puzzle.Board.Size().Tabled() {
		return work(ctx)
	}
	t, err := b.searches.admit(request.askerKey())
	if err != nil {
		return noRoomToSearch(t, err), nil
	}
	s := &search{searches: b.searches, ticket: t, puzzle: puzzle, work: work}
	return s.begin(ctx)
}

// A search is the work on one puzzle under one ticket.
type search struct {
	*searches
	ticket  *ticket
	puzzle  solver.Puzzle
	work    func(context.Context) (Reply, error)
	atLeast int
}

func (s *search) begin(ctx context.Context) (Reply, error) {
	defer s.ticket.endWith(ctx)()
	glance, stop := context.WithTimeout(s.ticket.ctx, s.glance)
	defer stop()
	reply, err := s.attempt(glance)
	if glance.Err() == nil || s.ticket.ctx.Err() != nil {
		s.ticket.end()
		return reply, err
	}
	return Reply{
		Headline: "Searching…",
		Block:    notation.Draw(s.puzzle),
		Text:     fmt.Sprintf("This board can be solved. I will look for the fewest moves for up to %s.", s.limit),
		Buttons:  buttonRow(cancelButton(s.ticket)),
		Later:    s.finish,
	}, nil
}

func (s *search) finish(ctx context.Context) (Reply, error) {
	defer s.ticket.end()
	defer s.ticket.endWith(ctx)()
	// Without a core the ticket has ended, and the attempt only words that.
	if cores := s.coresFor(s.puzzle.Board.Size()); cores.Acquire(s.ticket.ctx, 1) == nil {
		defer cores.Release(1)
	}
	return s.attempt(s.ticket.ctx)
}

// attempt turns a search that was cut short into a reply with the best bound so far.
func (s *search) attempt(ctx context.Context) (Reply, error) {
	reply, err := s.work(ctx)
	unfinished, ok := errors.AsType[*solver.UnfinishedError](err)
	if !ok {
		return reply, err
	}
	s.atLeast = max(s.atLeast, unfinished.AtLeast)
	why := "I had to stop"
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errCancelled):
		why = "The search was cancelled"
	case errors.Is(cause, context.DeadlineExceeded):
		why = fmt.Sprintf("The search reached its limit of %s", s.limit)
	}
	return Reply{
		Headline: "Solvable, at least " + plural(s.atLeast, "move"),
		Block:    notation.Draw(s.puzzle),
		Text:     why + " before the fewest moves were found.",
		Outcome:  Unfinished,
	}, nil
}

func noRoomToSearch(present *ticket, cause error) Reply {
	reply := Reply{
		Headline: "I'm busy with other large boards",
		Text:     "Please try again in a moment. Boards up to 3x3 are still answered at once.",
		Private:  true, Outcome: Busy,
	}
	if errors.Is(cause, errAlreadySearching) {
		reply.Headline, reply.Text = "You already have a search under way", "Wait for it or cancel it, then ask again."
		reply.Buttons = buttonRow(cancelButton(present))
	}
	return reply
}

func cancelButton(t *ticket) Button { return button("Cancel", payload.For(actionCancel).Number(t.id)) }
