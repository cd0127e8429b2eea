package daily

import (
	"sort"
	"time"

	"puzzlebot/bot/store"
)

const secondsPerDay = 24 * 60 * 60

// dayAt goes by the wall clock in zone, so a day may last 23 or 25 hours.
func dayAt(t time.Time, zone *time.Location) store.Day {
	year, month, day := t.In(zone).Date()
	return store.Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// dayLeft is the time until the day turns. It is found by search because some
// zones skip midnight when their clocks change.
func dayLeft(now time.Time, zone *time.Location) time.Duration {
	today := dayAt(now, zone)
	return time.Second * time.Duration(sort.Search(2*secondsPerDay, func(seconds int) bool {
		return dayAt(now.Add(time.Duration(seconds)*time.Second), zone) > today
	}))
}

// postIsDue reports whether the wall clock has reached a post's minute. Where
// the clocks skip that minute, the post is due as they land, or else in the
// day's last minute.
func postIsDue(now time.Time, zone *time.Location, minute int) bool {
	hours, minutes, _ := now.In(zone).Clock()
	return hours*60+minutes >= minute || dayAt(now.Add(time.Minute), zone) > dayAt(now, zone)
}

// postTime is the first moment, from now on, at which a day's post is due.
func postTime(now time.Time, day store.Day, zone *time.Location, minute int) time.Time {
	for dayAt(now, zone) < day || !postIsDue(now, zone, minute) {
		now = now.Truncate(time.Minute).Add(time.Minute)
	}
	return now
}

// Date returns the day's midnight in UTC.
func Date(d store.Day) time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// DayOf returns the date that a time has in its own zone.
func DayOf(t time.Time) store.Day { return dayAt(t, t.Location()) }

// Week returns the days from d's Monday to its Sunday.
func Week(d store.Day) store.Days {
	monday := d - store.Day(Date(d).Weekday()+6)%7
	return store.Days{First: monday, Last: monday + 6}
}

// Month returns the days of d's month.
func Month(d store.Day) store.Days {
	first := d - store.Day(Date(d).Day()-1)
	return store.Days{First: first, Last: dayAt(Date(first).AddDate(0, 1, -1), time.UTC)}
}

// par rises from Monday to Sunday, when it is above a random board's 22.
func par(d store.Day) int {
	const onMonday, dailyRise = 12, 2
	return onMonday + dailyRise*int(d-Week(d).First)
}
