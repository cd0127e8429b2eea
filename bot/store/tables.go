package store

import (
	"context"
	"time"
)

// Tables are the part of a Store that shows a community its members' results.
// Only Members knows of those who have been removed. Lists are in any order.
type Tables interface {
	// Standings returns those who have joined a community and solved a Daily board within days.
	Standings(ctx context.Context, platform, community string, days Days) ([]Standing, error)
	// Entries returns the members' begun attempts at a round.
	Entries(ctx context.Context, community Community, round Round) ([]Entry, error)
	// Streak returns for how many days in a row, up to last, some member has solved the Daily board.
	Streak(ctx context.Context, community Community, last Day) (int, error)
	// Solvers counts, by each community's ID, the members who have solved a day's Daily board.
	Solvers(ctx context.Context, platform string, day Day) (map[string]int, error)

	// Members returns all who have joined a community.
	Members(ctx context.Context, community Community) ([]Member, error)
	// SetRemoved takes a member off a community's tables, or puts them back. Joining again does not.
	SetRemoved(ctx context.Context, community Community, user string, removed bool) error
}

// A Standing sums the boards that one member of a community has solved.
type Standing struct {
	User, Name         string
	Solved, Unassisted int
	OverPar            int
	Time               time.Duration
	// These are kept only for all time. Begun includes the boards left unsolved. Each
	// that was solved without help adds 100 * par / moves, rounded down, to Points.
	Begun, Points int
}

// An Entry is a member's attempt.
type Entry struct {
	User, Name string
	Attempt
}

// A Member is somebody who has joined a community.
type Member struct {
	User, Name string
	Removed    bool
}
