package dailyverbs

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

var (
	errNoDate   = errors.New("not a date")
	errTwoDates = phrase.Errorf(`that could be either of two dates. Name the month, or write it like 2026-01-05`)
	errNotADay  = phrase.Errorf("there is no such date")
)

// farthestAhead is how far off a date with no year is still taken for the coming one, and not last year's.
const farthestAhead = 31

// dateFiller matches what may stand round a date, and the endings of its numbers.
var dateFiller = regexp.MustCompile(
	`['’]s\b|\b(for|from|of|on|the|my|puzzle|board|game|round|attempt|please|pls)\b|퍼즐|문제|지난|[의자]( |$)|[\pP\pZ\s]`)

var ordinal = regexp.MustCompile(`(\d) ?(st|nd|rd|th)\b`)

// A dateForm is one way to write a date, once its filler has become single spaces.
// Its groups are named y, m, d, ago and weeks, or a and b for a day and month in either order.
type dateForm struct{ *regexp.Regexp }

var dateForms = func() (forms []dateForm) {
	const month, year = `(?P<m>[a-z]{3,9})`, `( (?P<y>[12]\d{3}))?`
	for _, pattern := range []string{
		`(?P<y>[12]\d{3}) (?P<m>\d\d?) (?P<d>\d\d?)`,
		`(?P<y>20\d\d)(?P<m>\d\d)(?P<d>\d\d)`,
		`(?P<a>\d\d?) (?P<b>\d\d?)` + year,
		`(?P<d>\d\d?) ?` + month + year,
		month + ` ?(?P<d>\d\d?)` + year,
		`((?P<y>[12]\d{3}) ?년 ?)?(?P<m>\d\d?) ?월 ?(?P<d>\d\d?) ?일?`,
		`(?P<ago>\d{1,4}) ?(days? ago|일 ?전)`,
		`(?P<weeks>\d{1,3}) ?(weeks? ago|주 ?전)`,
	} {
		forms = append(forms, dateForm{regexp.MustCompile(`^` + pattern + `$`)})
	}
	return forms
}()

func daysFromToday(text string) (days store.Day, ok bool) {
	days, ok = map[string]store.Day{
		"today": 0, "todays": 0, "오늘": 0, "tomorrow": 1, "tomorrows": 1, "내일": 1,
		"yesterday": -1, "yesterdays": -1, "어제": -1, "day before yesterday": -2, "그제": -2, "그저께": -2,
	}[text]
	return days, ok
}

func withoutFiller(text string) []string {
	text = ordinal.ReplaceAllString(strings.ToLower(norm.NFKC.String(text)), "$1")
	return strings.Fields(dateFiller.ReplaceAllString(text, " "))
}

// readDate reads a text that is only a date. A weekday alone is the latest that has come.
func readDate(text string, today store.Day) (store.Day, error) {
	fields := withoutFiller(text)
	latest := today
	if len(fields) == 2 && fields[0] == "last" {
		fields, latest = fields[1:], today-1
	}
	var named []time.Weekday
	fields = slices.DeleteFunc(fields, func(field string) bool {
		weekday, ok := weekdayNamed(strings.TrimSuffix(field, "s"))
		if ok {
			named = append(named, weekday)
		}
		return ok
	})
	switch {
	case len(named) > 1:
		return 0, errNoDate
	case len(named) == 1 && len(fields) == 0:
		return latest - store.Day(daily.Date(latest).Weekday()-named[0]+7)%7, nil
	}
	day, err := readWithoutWeekday(strings.Join(fields, " "), today)
	if err == nil && len(named) == 1 && daily.Date(day).Weekday() != named[0] {
		return 0, errNotADay
	}
	return day, err
}

func readWithoutWeekday(text string, today store.Day) (store.Day, error) {
	if days, ok := daysFromToday(text); ok {
		return today + days, nil
	}
	for _, form := range dateForms {
		if groups := form.FindStringSubmatch(text); groups != nil {
			return form.read(groups, today)
		}
	}
	return 0, errNoDate
}

func (f dateForm) read(groups []string, today store.Day) (store.Day, error) {
	has := func(name string) bool { return f.SubexpIndex(name) >= 0 }
	number := func(name string) int {
		n, _ := strconv.Atoi(groups[f.SubexpIndex(name)]) // 0 for a year that is left out
		return n
	}
	switch {
	case has("ago"):
		return today - store.Day(number("ago")), nil
	case has("weeks"):
		return today - store.Day(7*number("weeks")), nil
	case has("a"):
		a, b := number("a"), number("b")
		if a != b && max(a, b) <= int(time.December) {
			return 0, errTwoDates
		}
		return dayOf(number("y"), time.Month(min(a, b)), max(a, b), today)
	}
	month, ok := monthNamed(groups[f.SubexpIndex("m")])
	if !ok {
		return 0, errNoDate
	}
	return dayOf(number("y"), month, number("d"), today)
}

// dayOf takes a year of 0 for one that is left out.
func dayOf(year int, month time.Month, day int, today store.Day) (store.Day, error) {
	if year == 0 {
		latest := daily.Date(today + farthestAhead)
		year = latest.Year()
		if time.Date(year, month, day, 0, 0, 0, 0, time.UTC).After(latest) {
			year--
		}
	}
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if date.Month() != month || date.Day() != day {
		return 0, errNotADay
	}
	return daily.DayOf(date), nil
}

func monthNamed(text string) (time.Month, bool) {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(text, month.String()) {
			return month, true
		}
	}
	number, err := strconv.Atoi(text)
	return time.Month(number), err == nil
}

func weekdayNamed(text string) (time.Weekday, bool) {
	for weekday, korean := range []rune("일월화수목금토") {
		if abbreviates(text, time.Weekday(weekday).String()) || text == string(korean)+"요일" {
			return time.Weekday(weekday), true
		}
	}
	return 0, false
}

func abbreviates(text, name string) bool {
	const shortest = 3
	return len(text) >= shortest && strings.HasPrefix(strings.ToLower(name), text)
}

// IsDate reports whether a text is written as a date, even one that does not exist.
func IsDate(text string) bool {
	_, err := readDate(text, daily.FirstDay)
	return !errors.Is(err, errNoDate)
}

func isFiller(text string) bool { return len(withoutFiller(text)) == 0 }

// findDate reads the longest run of a sentence's words that is a date.
func findDate(sentence string, today store.Day) (store.Day, error) {
	const mostWords = 5
	fields := withoutFiller(sentence)
	for length := mostWords; length > 0; length-- {
		for end := length; end <= len(fields); end++ {
			text := strings.Join(fields[end-length:end], " ")
			if day, err := readDate(text, today); !errors.Is(err, errNoDate) && !isOrdinaryWord(text) {
				return day, err
			}
		}
	}
	return 0, errNoDate
}

func isOrdinaryWord(text string) bool { return text == "sat" || text == "sun" }

// dayNamed returns the day on a question's button or in its words, or else 0.
func (v *Verbs) dayNamed(q *question.Question) (store.Day, error) {
	day, err := findDate(withoutKind(q.Arguments), v.today(q))
	if errors.Is(err, errNoDate) {
		return store.Day(q.Press.Day), nil
	}
	return cmp.Or(day, -1), err // 1 January 1970 is a date too
}

func refuseDate(q *question.Question, err error) chat.Reply {
	return chat.Refusal(q.Say("I can't tell which day you mean"), q.Sentence(err))
}
