package settings

import (
	"maps"
	"regexp"
	"testing"
	"time"

	"puzzlebot/bot/internal/words"
)

func TestAChangeIsReadAsEachLanguageShowsIt(t *testing.T) {
	parser := NewParser(words.Languages())
	for _, want := range []Change{
		{All: Default}, {Daily: Here, Time: "09:00", Zone: "Asia/Seoul"}, {Daily: Named}, {Daily: On}, {Daily: Off},
		{Time: "18:30"}, {Zone: "Europe/Lisbon"}, {Zone: Default}, {Language: "ko"}, {Language: "en", Answers: Public},
		{Answers: Private}, {Goal: "standard"}, {Goal: "blank-first"}, {Goal: "snail"}, {Goal: Default},
		{Goal: "1 4 7/2 5 8/3 6 0"}, {Fewest: On}, {Daily: On, Fewest: Off},
	} {
		for _, l := range words.Languages() {
			text := l.Tell(words.Command("settings " + want.String()))
			if got, err := parser.Parse(text, time.Now()); err != nil || !maps.Equal(got, want) {
				t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestEverySettingThatKoreanRepliesQuoteIsRead(t *testing.T) {
	parser := NewParser(words.Languages())
	korean := words.Choose("ko")
	quoted := regexp.MustCompile(`"(설정 [^"]*)"`)
	tried := 0
	for key := range korean.Messages {
		for _, found := range quoted.FindAllStringSubmatch(korean.Say(key, []any{}...), -1) {
			tried++
			_, isRemoval := parser.ParseRemoval(found[1])
			if got, err := parser.Parse(found[1], time.Now()); !isRemoval && (err != nil || len(got) == 0) {
				t.Errorf("%q: got %v, %v", found[1], got, err)
			}
		}
	}
	if tried == 0 {
		t.Error("no reply quotes a setting")
	}
}
