// Package store is what the bot keeps: the records, and the interface to a database of them.
package store

import (
	"context"
	"time"

	"puzzlebot/solver"
)

// A Store keeps the daily puzzle and the settings. It holds the records and the
// bot holds the rules. Its methods are safe for concurrent use, also by several
// processes, and what they write is durable when they return.
//
// Any error means that the store is unavailable. The bot tells the player so,
// and leaves it to the store to tell the operator why.
type Store interface {
	Tables
	Claims

	// Board returns a round's board, or the zero DailyBoard if none has been
	// drawn. It is called on behalf of people who are not playing, so it
	// should set nothing up.
	Board(ctx context.Context, round Round) (DailyBoard, error)
	// AddBoard stores board unless the round has one, and returns the round's board.
	// If that is the same board and has no Par or Solution yet, it gains this one's.
	AddBoard(ctx context.Context, round Round, board DailyBoard) (DailyBoard, error)

	// Attempt returns a player's attempt. If there is none, it is the zero
	// Attempt, but for what Forget says.
	Attempt(ctx context.Context, player Player, round Round) (Attempt, error)
	// UpdateAttempt hands change what Attempt would return, and stores the
	// outcome if change returns true. Nothing else alters the player's records
	// in between. The round must have a board. A finished Daily attempt is final:
	// change is not called for it. It returns the attempt as it now stands.
	UpdateAttempt(ctx context.Context, player Player, round Round, change func(*Attempt) bool) (Attempt, error)
	// Results returns a player's begun attempts of one kind, oldest first.
	Results(ctx context.Context, player Player, kind Kind) ([]Result, error)

	// Join puts a player on a community's leaderboard under a name. An empty
	// name leaves the one they have.
	Join(ctx context.Context, player Player, community, name string) error

	// Forget erases everything about a player, for good: no restore brings it back.
	// If they had a Daily Attempt, or an Assisted one, in a round that is still open
	// anywhere on Earth, their next in that round is Assisted from the start.
	Forget(ctx context.Context, player Player, now time.Time) error
	// Sweep deletes what is kept only for a time: lapsed claims, and what Forget
	// keeps of a date. It is called often, and for a bot that only solves, so it
	// should set nothing up and write only if there is something to delete.
	Sweep(ctx context.Context, now time.Time) error

	// AllSettings returns a new map of all Settings that are not Default. It is
	// called for a bot that only solves, so it should set nothing up.
	AllSettings(ctx context.Context) (map[Community]Settings, error)
	// UpdateSettings applies change to a community's settings, with nothing in
	// between, and returns the outcome. It may call change more than once. It
	// keeps no record of a community whose Settings are Default.
	UpdateSettings(ctx context.Context, community Community, change func(*Settings)) (Settings, error)
}

// A Day is a date, counted from 1 January 1970.
type Day int

// A Kind is one of the contests that every day has. Its value is stored.
type Kind string

const (
	// Daily is a 3x3 board, played once, a move at a time.
	Daily Kind = "3x3"
	// FewestMoves is a 4x4 board, for which a player submits whole solutions and keeps the best.
	FewestMoves Kind = "4x4"
)

// Size is that of the kind's boards.
func (k Kind) Size() solver.Size {
	if k == FewestMoves {
		return solver.Size{Rows: 4, Cols: 4}
	}
	return solver.Size{Rows: 3, Cols: 3}
}

// On returns the kind's round on a day.
func (k Kind) On(day Day) Round { return Round{Day: day, Kind: k} }

// A Round is one day's contest of one kind. It has the same board everywhere.
type Round struct {
	Day  Day
	Kind Kind
}

// Days run from First to Last, both included. The zero value is all time.
type Days struct {
	First, Last Day
}

// A Player is one account on one platform, named as in a Request.
type Player struct {
	Platform, User string
}

// A DailyBoard is a round's board, which is Par moves from the standard goal.
type DailyBoard struct {
	Board solver.Board
	Par   int
	// Solution is a shortest one, kept only for a FewestMoves round. There it and Par are zero until they are proved.
	Solution Moves
}

// Moves are tiles to slide, a byte each, in a form that compares with ==.
type Moves string

// An Attempt is one player's go at one round. Its times are kept to the millisecond, and
// are zero until they have come. In a FewestMoves round it starts with the first
// solution, and Tiles and Finished are those of the best.
type Attempt struct {
	Started, Finished time.Time
	// Tiles are the tiles slid so far, in order.
	Tiles []solver.Tile
	// Assisted says that the player had help, perhaps before starting.
	Assisted bool
}

// A Result is the score of an Attempt.
type Result struct {
	Day        Day
	Moves, Par int
	Solved     bool
	Assisted   bool
	Time       time.Duration // from start to finish, if Solved
}
