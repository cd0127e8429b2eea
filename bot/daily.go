package bot

import (
	"context"
	"fmt"
	"hash/crc32"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// dailyMoveLimit bounds what one player can make the store hold.
const dailyMoveLimit = 5000

func dailySize() solver.Size { return solver.Size{Rows: 3, Cols: 3} }

func (d DailyBoard) puzzle() solver.Puzzle {
	return solver.Puzzle{Board: d.Board, Goal: solver.Standard(dailySize())}
}

func (d DailyBoard) title(day Day) string {
	return fmt.Sprintf("Daily puzzle for %s: par %d", day.name(), d.Par)
}

// boardOf draws the day's board if nobody has yet.
func (b *Bot) boardOf(ctx context.Context, day Day) (DailyBoard, error) {
	board, err := b.store.Board(ctx, day)
	if err != nil || board != (DailyBoard{}) {
		return board, err
	}
	board.Par = day.par()
	if board.Board, err = b.solver.Scramble(solver.Standard(dailySize()), board.Par, newRandom()); err != nil {
		b.log.Error("cannot draw the daily board", "cause", err)
		return DailyBoard{}, err
	}
	return b.store.AddBoard(ctx, day, board)
}

// A round is a player's attempt with what it takes to show it.
type round struct {
	player Player
	day    Day
	DailyBoard
	Attempt
}

func (r round) now() solver.Puzzle { return after(r.puzzle(), r.Tiles) }

// stamp ties buttons to one attempt: not to another player's, nor to one begun
// after "forget me".
func (r round) stamp() int {
	return int(crc32.ChecksumIEEE(fmt.Appendf(nil, "{%s %s} %d", r.player.Platform, r.player.User, r.Started.UnixMilli())) >> 1)
}

// updateRound stores what change does to a player's unfinished round, if it
// returns true. Help that the store has yet to hear of is settled first.
func (b *Bot) updateRound(ctx context.Context, player Player, day Day, change func(*round) bool) (r round, err error) {
	if _, err := b.settleHelp(ctx, player, day); err != nil {
		return round{}, err
	}
	r.player, r.day = player, day
	if r.DailyBoard, err = b.boardOf(ctx, day); err != nil {
		return round{}, err
	}
	r.Attempt, err = b.store.UpdateAttempt(ctx, player, day, func(attempt *Attempt) bool {
		r.Attempt = *attempt
		changed := change(&r)
		*attempt = r.Attempt
		return changed
	})
	return r, err
}

func dailyOffer() Reply {
	return offering("Press to play today's puzzle where only you can see it", "Play", actionDaily)
}

func (b *Bot) daily(ctx context.Context, request Request) (Reply, error) {
	return b.openDaily(ctx, request, b.today())
}

// openDaily begins or resumes an attempt.
func (b *Bot) openDaily(ctx context.Context, request Request, day Day) (Reply, error) {
	if day != b.today() {
		return dayClosed(day), nil
	}
	// Joining comes first, so that its failure leaves no clock running unseen.
	if err := b.join(ctx, request); err != nil {
		return Reply{}, err
	}
	r, err := b.updateRound(ctx, request.player(), day, func(r *round) bool {
		if !r.Started.IsZero() {
			return false
		}
		r.Started = b.now()
		return true
	})
	if err != nil {
		return Reply{}, err
	}
	return b.showRound(ctx, r)
}

// notPlayable refuses a button and offers today's puzzle instead.
func notPlayable(headline string) Reply {
	reply := refusal(headline, "Press Play for your own go at today's puzzle.")
	reply.Buttons = dailyOffer().Buttons
	return reply
}

func dayClosed(day Day) Reply { return notPlayable("The puzzle for " + day.name() + " is closed") }

func (r round) outOfMoves() bool { return len(r.Tiles) >= dailyMoveLimit }

func (b *Bot) showRound(ctx context.Context, r round) (Reply, error) {
	if !r.Finished.IsZero() {
		return b.showFinish(ctx, r)
	}
	now := r.now()
	reply := Reply{
		Headline: r.title(r.day),
		Block:    notation.Draw(now),
		Text:     fmt.Sprintf("Moves: %d", len(r.Tiles)),
		Buttons:  keypad(now, payload.For(actionDailyTile).Number(int(r.day)).Number(r.stamp()).Number(len(r.Tiles))),
		Private:  true,
	}
	switch {
	case r.outOfMoves():
		reply.Buttons = nil
		reply = reply.noting("That is the limit, so this attempt is over.", b.nextBoard())
	case len(r.Tiles) == 0:
		reply = reply.noting("Press a tile next to the gap to slide it. The clock is running, every move counts, and there is no undo.")
	}
	if r.Assisted {
		reply = reply.noting(assistedNote)
	}
	return reply, nil
}

func (b *Bot) nextBoard() string {
	return "The next board comes in " + countdown(dayLeft(b.now(), b.zone)) + "."
}
