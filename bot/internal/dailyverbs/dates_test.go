package dailyverbs

import (
	"errors"
	"testing"
	"time"

	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
)

// wednesday is 7 January 2026.
const wednesday store.Day = 20460

func TestDatesAsPeopleWriteThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-01-07": {"today", "Wednesday", "오늘", "오늘의 퍼즐", "0 days ago"},
		"2026-01-06": {
			"yesterday", "Yesterday's puzzle", "for yesterday, please", "*yesterday*", "어제", "어제자 문제", "tues",
		},
		"2026-01-05": {
			"2026-01-05", "2026/1/5", "2026. 1. 5.", "20260105", "5 January", "Jan 5th, 2026", "the 5th of Jan", "jan5",
			"Monday 5 January", "last monday", "２０２６－０１－０５", "2 days ago", "the day before yesterday",
			"1월 5일", "2026년 1월5일", "1월 5일 월요일", "지난 월요일", "그저께", "2일 전",
		},
		"2025-12-31": {"last Wednesday", "31 Dec", "12/31", "31.12.2025", "1 week ago", "1주 전"},
		"2026-01-08": {"tomorrow", "내일", "8 January"},
		"2025-06-01": {"1 June"},
		"2024-02-29": {"29 February 2024"},
	} {
		for _, text := range texts {
			day, err := readDate(text, wednesday)
			if got := daily.Date(day).Format(time.DateOnly); err != nil || got != want {
				t.Errorf("%q is %s (%v), want %s", text, got, err, want)
			}
		}
	}
}

func TestWhatIsNoOneDate(t *testing.T) {
	for want, texts := range map[error][]string{
		errTwoDates: {"1/5", "05.01.2026"},
		errNotADay:  {"2026-02-30", "2026-13-01", "0 January", "Friday 5 January 2026", "13/13"},
		errNoDate: {
			"", "off", "5", "5 moves", "123456780", "monday tuesday", "last", "0000-01-05", "R2DLU",
			"1 2 3/4 5 6/7 8 0",
		},
	} {
		for _, text := range texts {
			if day, err := readDate(text, wednesday); !errors.Is(err, want) {
				t.Errorf("%q is day %d (%v), want %v", text, day, err, want)
			}
		}
	}
}

func TestTheBotsOwnDatesAreRead(t *testing.T) {
	for _, l := range words.Languages() {
		for day := wednesday - 330; day <= wednesday; day++ {
			if got, err := readDate(l.Tell(date(day)), wednesday); got != day || err != nil {
				t.Fatalf("%q is day %d (%v), want %d", l.Tell(date(day)), got, err, day)
			}
		}
	}
}

func FuzzReadDate(f *testing.F) {
	for _, text := range []string{"2026-01-05", "Mon 5th Jan", "1월 5일", "9999 days ago", "31/12"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		day, err := readDate(text, wednesday)
		if IsDate(text) == errors.Is(err, errNoDate) {
			t.Errorf("%q is a date or not, by the day", text)
		}
		if err != nil {
			return
		}
		if again, err := readDate(daily.Date(day).Format(time.DateOnly), wednesday); err != nil || again != day {
			t.Errorf("%q is day %d, which is read back as %d (%v)", text, day, again, err)
		}
	})
}
