package bot

import (
	"fmt"
	"sort"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// dayAt goes by the wall clock in zone, so a day may last 23 or 25 hours.
func dayAt(t time.Time, zone *time.Location) Day {
	year, month, day := t.In(zone).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func (b *Bot) today() Day { return dayAt(b.now(), b.zone) }

// dayLeft is the time until the day turns. It is found by search because some
// zones skip midnight when their clocks change.
func dayLeft(now time.Time, zone *time.Location) time.Duration {
	today := dayAt(now, zone)
	return time.Second * time.Duration(sort.Search(2*secondsPerDay, func(seconds int) bool {
		return dayAt(now.Add(time.Duration(seconds)*time.Second), zone) > today
	}))
}

func (d Day) date() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }
func (d Day) name() string    { return d.date().Format("Monday 2 January") }

// monday returns the first day of d's week.
func (d Day) monday() Day { return d - Day(d.date().Weekday()+6)%7 }

// par rises from Monday to Sunday, when it is above a random board's 22.
func (d Day) par() int {
	const onMonday, dailyRise = 12, 2
	return onMonday + dailyRise*int(d-d.monday())
}

// stopwatch gives "1:05" or "2:01:05".
func stopwatch(d time.Duration) string {
	seconds := int(d / time.Second)
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// countdown gives "5 h 20 min", rounded up.
func countdown(d time.Duration) string {
	minutes := int((d + time.Minute - 1) / time.Minute)
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
