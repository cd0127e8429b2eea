package daily

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// MoveLimit bounds what one player can make the store hold.
const MoveLimit = 5000

// The reasons that a round is not opened or a move not made.
var (
	ErrClosed     = errors.New("the day is not the one that is open")
	ErrOtherRound = errors.New("the move is for another attempt")
	ErrNoMove     = errors.New("the tile cannot move")
)

// A Member is a player in the community where they asked, which may be none.
type Member struct {
	store.Player
	Community, Name string
	// Zone decides which day is open to them there.
	Zone *time.Location
}

// A Play is a player's attempt with its round and board.
type Play struct {
	Player store.Player
	store.Round
	store.DailyBoard
	store.Attempt
}

// Now is what is left to solve.
func (p Play) Now() solver.Puzzle { return game.After(Puzzle(p.DailyBoard), p.Tiles...) }

// Final reports whether the result can get no better: a daily board is solved, or a solution is optimal.
func (p Play) Final() bool {
	return !p.Finished.IsZero() && (p.Kind == store.Daily || len(p.Tiles) == p.Par)
}

// OutOfMoves reports whether the attempt has ended at the limit.
func (p Play) OutOfMoves() bool { return len(p.Tiles) >= MoveLimit }

// Stamp ties buttons to one attempt: not to another player's, nor to one begun
// after "forget me".
func (p Play) Stamp() int {
	attempt := fmt.Appendf(nil, "{%s %s} %d", p.Player.Platform, p.Player.User, p.Started.UnixMilli())
	return int(crc32.ChecksumIEEE(attempt) >> 1)
}

// Open begins or resumes an attempt.
func (g *Games) Open(ctx context.Context, member Member, day store.Day) (Play, error) {
	if day != g.Today(member.Zone) {
		return Play{}, ErrClosed
	}
	// Joining comes first, so that its failure leaves no clock running unseen.
	if err := g.join(ctx, member); err != nil {
		return Play{}, err
	}
	return g.update(ctx, member.Player, store.Daily.On(day), func(p *Play) bool {
		if !p.Started.IsZero() {
			return false
		}
		p.Started = g.Now()
		return true
	})
}

// A Move is a tile, and the state of the attempt in which it was shown.
type Move struct {
	Day          store.Day
	Stamp, Moves int
	Tile         solver.Tile
}

// Move counts a move only if it was made on the attempt as it stands, so a
// double press, a stale button or a second device just gets the true state.
func (g *Games) Move(ctx context.Context, member Member, move Move) (Play, error) {
	if move.Day != g.Today(member.Zone) {
		return Play{}, ErrClosed
	}
	p, err := g.update(ctx, member.Player, store.Daily.On(move.Day), func(p *Play) bool {
		_, legal := p.Now().Board.Direction(move.Tile)
		isCurrent := !p.Started.IsZero() && p.Stamp() == move.Stamp && len(p.Tiles) == move.Moves
		if !legal || !isCurrent || p.OutOfMoves() {
			return false
		}
		p.Tiles = append(slices.Clip(p.Tiles), move.Tile)
		if p.Now().Solved() {
			// The clock may have been set back meanwhile.
			p.Finished = p.Started.Add(max(g.Now().Sub(p.Started), 0))
		}
		return true
	})
	switch {
	case err != nil:
		return Play{}, err
	case p.Stamp() != move.Stamp:
		return Play{}, ErrOtherRound
	case len(p.Tiles) == move.Moves:
		return Play{}, ErrNoMove
	case move.Moves == 0:
		// A press carries the name that a typed message may have lacked.
		_ = g.join(ctx, member) // the move is saved, so it is shown regardless
	}
	return p, nil
}

// update stores what change does to a player's attempt, if it returns
// true. Help that the store has yet to hear of is recorded first.
func (g *Games) update(ctx context.Context, player store.Player, round store.Round,
	change func(*Play) bool,
) (p Play, err error) {
	if err := g.recordHelp(ctx, player, round); err != nil {
		return Play{}, err
	}
	p = Play{Player: player, Round: round}
	if p.DailyBoard, err = g.Board(ctx, round); err != nil {
		return Play{}, err
	}
	p.Attempt, err = g.Store.UpdateAttempt(ctx, player, round, func(attempt *store.Attempt) bool {
		p.Attempt = *attempt
		changed := change(&p)
		if _, revealed := g.revealed.Load(round.Day); revealed && changed {
			p.Assisted = true
		}
		*attempt = p.Attempt
		return changed
	})
	if err != nil {
		return Play{}, err
	}
	g.attempts.Add(playKey{player, round}, p.Attempt)
	if !p.Finished.IsZero() {
		g.changes.Add(1)
	}
	return p, nil
}

// join puts a member on their community's leaderboard.
func (g *Games) join(ctx context.Context, member Member) error {
	if member.Community == "" {
		return nil
	}
	defer g.changes.Add(1)
	return g.Store.Join(ctx, member.Player, member.Community, member.Name)
}
