package daily

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"puzzlebot/bot/store"
)

// FewestDaysRated keeps one lucky day from the top of the all-time table.
const FewestDaysRated = 5

// Ranking returns a community's standings, best first.
func (g *Games) Ranking(ctx context.Context, community store.Community, days store.Days) ([]store.Standing, error) {
	standings, err := g.Store.Standings(ctx, community.Platform, community.ID, days)
	slices.SortFunc(standings, func(x, y store.Standing) int {
		if order := CompareScores(x, y); order != 0 {
			return order
		}
		return strings.Compare(x.User, y.User)
	})
	return standings, err
}

// Rating is a player's average points for a day begun, in tenths. It is 0 but for all time.
func Rating(s store.Standing) int { return 10 * s.Points / max(s.Begun, FewestDaysRated) }

// CompareScores goes by Rating first. It then puts days solved before the sums, or else
// playing another day could only cost a place. For one day that leaves: unassisted, moves, time.
func CompareScores(x, y store.Standing) int {
	return cmp.Or(
		cmp.Compare(Rating(y), Rating(x)),
		cmp.Compare(y.Unassisted, x.Unassisted), cmp.Compare(y.Solved, x.Solved),
		cmp.Compare(x.OverPar, y.OverPar), cmp.Compare(x.Time, y.Time),
	)
}

// Solutions returns a community's entries in a day's fewest-moves round, best first.
func (g *Games) Solutions(ctx context.Context, community store.Community, day store.Day) ([]store.Entry, error) {
	entries, err := g.Store.Entries(ctx, community, store.FewestMoves.On(day))
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Finished.IsZero() })
	slices.SortFunc(entries, func(x, y store.Entry) int {
		return cmp.Or(CompareSolutions(x, y), x.Finished.Compare(y.Finished), strings.Compare(x.User, y.User))
	})
	return entries, err
}

// CompareSolutions puts those without help first, and then the shorter.
func CompareSolutions(x, y store.Entry) int {
	switch {
	case x.Assisted == y.Assisted:
		return cmp.Compare(len(x.Tiles), len(y.Tiles))
	case x.Assisted:
		return 1
	default:
		return -1
	}
}

// SetRemoved takes a member off a community's tables, or puts them back.
func (g *Games) SetRemoved(ctx context.Context, community store.Community, user string, removed bool) error {
	defer g.changes.Add(1)
	return g.Store.SetRemoved(ctx, community, user, removed)
}

// HiddenFor is the time until a day has closed for the host and every community. Its moves are secret till then.
func (g *Games) HiddenFor(day store.Day) (longest time.Duration) {
	now := g.Now()
	for _, zone := range g.Settings.Zones() {
		if today := dayAt(now, zone); today <= day {
			longest = max(longest, dayLeft(now, zone)+time.Duration(day-today)*secondsPerDay*time.Second)
		}
	}
	return longest
}

// Reveal is HiddenFor, for a caller that shows the day's moves if it is 0. Should a
// change of zone then open the day again, whoever plays it is assisted.
func (g *Games) Reveal(day store.Day) time.Duration {
	wait := g.HiddenFor(day)
	if wait == 0 {
		g.revealed.Store(day, struct{}{})
	}
	return wait
}
