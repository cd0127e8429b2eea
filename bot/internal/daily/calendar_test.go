package daily

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestDaysFollowTheWallClock(t *testing.T) {
	for _, c := range []struct {
		why, zone, begins, name string
		lasts                   time.Duration
	}{
		{"plain", "UTC", "2026-01-05T00:00:00Z", "Monday 5 January", 24 * time.Hour},
		{"far ahead", "Pacific/Kiritimati", "2026-01-04T10:00:00Z", "Monday 5 January", 24 * time.Hour},
		{"clocks go forward", "Europe/Berlin", "2026-03-28T23:00:00Z", "Sunday 29 March", 23 * time.Hour},
		{"clocks go back", "America/New_York", "2025-11-02T04:00:00Z", "Sunday 2 November", 25 * time.Hour},
		{
			"by half an hour", "Australia/Lord_Howe", "2025-04-05T13:00:00Z",
			"Sunday 6 April", 24*time.Hour + 30*time.Minute,
		},
		{
			"the next midnight is skipped", "America/Santiago", "2025-09-06T04:00:00Z",
			"Saturday 6 September", 24 * time.Hour,
		},
		{"its midnight is skipped", "America/Santiago", "2025-09-07T04:00:00Z", "Sunday 7 September", 23 * time.Hour},
		{"its midnight comes twice", "America/Havana", "2025-11-02T04:00:00Z", "Sunday 2 November", 25 * time.Hour},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		begins, err := time.Parse(time.RFC3339, c.begins)
		if err != nil {
			t.Fatal(err)
		}
		day := dayAt(begins, zone)
		name := Date(day).Format("Monday 2 January")
		lasts := dayLeft(begins, zone)
		if name != c.name || lasts != c.lasts {
			t.Errorf("%s: %s lasts %s, want %s and %s", c.why, name, lasts, c.name, c.lasts)
		}
		if dayAt(begins.Add(-1), zone) != day-1 || dayAt(begins.Add(c.lasts), zone) != day+1 {
			t.Errorf("%s: the days on either side are not its neighbours", c.why)
		}
	}
}

func TestAPostsTimeWhenTheClocksChange(t *testing.T) {
	for _, c := range []struct {
		why, zone, date string
		minute          int
		want            string
	}{
		{"skipped", "Europe/Berlin", "2026-03-29", 150, "03:00 +02"},
		{"repeated", "America/New_York", "2025-11-02", 90, "01:30 -04"},
		{"a skipped midnight", "America/Santiago", "2025-09-07", 0, "01:00 -03"},
		{"the day ends first", "America/Nuuk", "2025-03-29", 23*60 + 30, "22:59 -02"},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		date, err := time.Parse(time.DateOnly, c.date)
		if err != nil {
			t.Fatal(err)
		}
		due := postTime(date.AddDate(0, 0, -1), dayAt(date, time.UTC), zone, c.minute)
		if got := due.In(zone).Format("2006-01-02 15:04 -07"); got != c.date+" "+c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}
