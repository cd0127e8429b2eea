package settings

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot/internal/words"
)

func january() time.Time { return time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC) }

func understood() map[string]string {
	return map[string]string{
		"settings": "", "Can you show me all the settings?": "", "설정 보여줘": "",
		"settings daily here 09:00 Asia/Seoul":              "daily here time 09:00 zone Asia/Seoul",
		"/puzzle Settings: daily here at 9am, seoul time":   "daily here time 09:00 zone Asia/Seoul",
		"설정 오늘의 퍼즐 여기에 오전 9시 한국 시간으로 올려줘":                   "daily here time 09:00 zone Asia/Seoul",
		"settings post in this channel at 6:30 PM New York": "daily here time 18:30 zone America/New_York",
		"설정 매일 오후 9시 반":                                     "time 21:30",
		"settings daily #general 09:00":                     "daily #channel time 09:00",
		"settings post on #daily-off, 6pm":                  "daily #channel time 18:00",
		"설정 매일 #공지-채널 오전 9시":                                "daily #channel time 09:00",
		"settings #general":                                 "daily #channel",
		"settings time 12am":                                "time 00:00",
		"settings daily noon":                               "time 12:00",
		"settings time zone america/port-au-prince":         "zone America/Port-au-Prince",
		"settings tz GMT":                                   "zone UTC",
		"turn the daily settings off":                       "daily off",
		"설정 데일리 끄기":                                         "daily off",
		"settings language ko-KR":                           "language ko",
		"언어를 한국어로 설정해 주세요":                                  "language ko",
		"settings default goal blank first":                 "goal blank-first",
		"설정 목표 달팽이":                                         "goal snail",
		"settings goal\n1 2\n3 4\n0 5":                      "goal 1 2/3 4/0 5",
		"settings goal 147258360 daily 9":                   "time 09:00 goal 1 4 7/2 5 8/3 6 0",
		"settings answers private, language English":        "language en answers private",
		"설정 답변 비공개":                                         "answers private",
		"settings fmc on":                                   "fmc on",
		"settings enable FMC":                               "fmc on",
		"settings turn off fewest moves in the daily post":  "fmc off",
		"settings daily fmc off":                            "fmc off",
		"settings daily off fmc on":                         "daily off fmc on",
		"settings turn off daily and turn on fmc":           "daily off fmc on",
		"settings daily here 9am fmc on":                    "daily here fmc on time 09:00",
		"settings reset the daily fmc":                      "fmc default",
		"설정 fmc 켜줘":                                         "fmc on",
		"settings reset":                                    "reset",
		"설정 초기화":                                            "reset",
		"settings reset goal":                               "goal default",
		"settings reset the daily time":                     "time default",
		"settings language default":                         "language default",
		"settings goal":                                     "goal",
	}
}

func TestParse(t *testing.T) {
	parser := NewParser(words.Languages())
	for text, want := range understood() {
		if got, err := parser.Parse(text, january()); err != nil || got.String() != want {
			t.Errorf("%q: got %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestParseDropsNoWord(t *testing.T) {
	parser := NewParser(words.Languages())
	for text, want := range map[string]string{
		"daily here 25:00":            "00:00 to 23:59",
		"daily 13am":                  "00:00 to 23:59",
		"daily 9:00 18:00":            "one time of day",
		"daily 0900":                  "one time of day",
		"daily here off":              "either here or off",
		"daily here on weekdays":      `"weekdays"`,
		"daily here weekdays":         `"weekdays"`,
		"answers not private":         `"not"`,
		"private off":                 "only the daily post",
		"language fr":                 "en and ko",
		"language goal snail":         `"language" needs`,
		"goal snail 3":                `"3"`,
		"goal diagonal":               "a goal is",
		"goal a b c/d e f/g h _":      "numbered from 1",
		"goal 1 2 3/4 _ 6/7 8 9":      "numbered from 1",
		"goal 123804765 09:00":        "a goal is",
		"goal 1 2 3/4 5 5/7 8 0":      "5",
		"language ko here":            "whole server",
		"daily #a #b":                 "one channel",
		"daily here @ann":             `"@ann"`,
		"reset language ko":           "on its own",
		strings.Repeat("daily ", 200): "too long",
	} {
		if got, err := parser.Parse("settings "+text, january()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %q and %v, want an error with %q", text, got, err, want)
		}
	}
}

func TestAnUnknownZoneGetsSuggestions(t *testing.T) {
	parser := NewParser(words.Languages())
	for typed, want := range map[string]string{
		"Asia/Seol":        "Asia/Seoul",
		"Europe/Seoul":     "Asia/Seoul",
		"Los Angelos":      "America/Los_Angeles",
		"KST":              "Asia/Seoul",
		"PDT":              "America/Los_Angeles",
		"UTC+9":            "Asia/Seoul",
		"GMT +05:30":       "Asia/Kolkata",
		"utc-10":           "Pacific/Honolulu",
		"Istanbul":         "Europe/Istanbul",
		"Local":            "",
		"../../etc/passwd": "",
	} {
		_, err := parser.Parse("settings zone "+typed, january())
		unknown, ok := errors.AsType[*ZoneError](err)
		if !ok || want != "" && !slices.Contains(unknown.Near, want) {
			t.Errorf("%q: got %#v, want %s suggested", typed, err, want)
		}
	}
}

func TestEveryZoneLoadsAndSurvivesAButton(t *testing.T) {
	parser := NewParser(words.Languages())
	for name := range strings.FieldsSeq(zoneNames) {
		if _, err := time.LoadLocation(name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range CommonZones() {
		if got, err := parser.Parse(Change{Zone: name}.String(), january()); err != nil || got[Zone] != name {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	parser := NewParser(words.Languages())
	for text := range understood() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		change, err := parser.Parse(text, january())
		if err != nil {
			return
		}
		if again, err := parser.Parse(change.String(), january()); err != nil || !maps.Equal(again, change) {
			t.Errorf("%q gave %q, which gave %q and %v", text, change, again, err)
		}
	})
}
