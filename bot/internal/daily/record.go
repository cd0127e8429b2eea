package daily

import (
	"context"
	"slices"
	"time"

	"puzzlebot/bot/store"
)

// A Record is a player's begun attempts, oldest first.
type Record []store.Result

// Record returns a player's record in one kind of round, with any help they have had on open days.
func (g *Games) Record(ctx context.Context, player store.Player, kind store.Kind) (Record, error) {
	if err := g.recordOpenHelp(ctx, player); err != nil {
		return nil, err
	}
	return g.Store.Results(ctx, player, kind)
}

// Streaks gives, for each day that was solved, how many days in a row end in it.
func (r Record) Streaks() map[store.Day]int {
	lengths := make(map[store.Day]int, len(r))
	for _, result := range r {
		if result.Solved {
			lengths[result.Day] = lengths[result.Day-1] + 1
		}
	}
	return lengths
}

// Streak is the longest run that reaches yesterday, since today's board keeps it
// alive until the day is over. It may go on past today, in a zone that is ahead.
func (r Record) Streak(today store.Day) (length int) {
	for day, run := range r.Streaks() {
		if day >= today-1 {
			length = max(length, run)
		}
	}
	return length
}

// On returns the result of a day, if the player began it.
func (r Record) On(day store.Day) (store.Result, bool) {
	if i := slices.IndexFunc(r, func(result store.Result) bool { return result.Day == day }); i >= 0 {
		return r[i], true
	}
	return store.Result{}, false
}

// A Summary adds up the solved days of a record.
type Summary struct {
	Solved, Assisted, OnPar, LongestStreak int
	// OverPar is the sum over the days WithPar, which leaves out any that is not proved yet.
	OverPar, WithPar int
	Time, Fastest    time.Duration
}

// Summary counts as OnPar only days without help.
func (r Record) Summary() (s Summary) {
	streaks := r.Streaks()
	for _, result := range r {
		if !result.Solved {
			continue
		}
		if s.Solved == 0 || result.Time < s.Fastest {
			s.Fastest = result.Time
		}
		s.Solved++
		if result.Par > 0 {
			s.WithPar++
			s.OverPar += result.Moves - result.Par
		}
		s.Time += result.Time
		s.LongestStreak = max(s.LongestStreak, streaks[result.Day])
		if result.Assisted {
			s.Assisted++
		} else if result.Moves == result.Par {
			s.OnPar++
		}
	}
	return s
}
