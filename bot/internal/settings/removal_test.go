package settings

import (
	"strings"
	"testing"

	"puzzlebot/bot/internal/words"
)

func TestParseRemoval(t *testing.T) {
	parser := NewParser(words.Languages())
	for text, want := range map[string]Removal{
		"settings remove": {},
		"Settings: please REMOVE from the leaderboard": {},
		"settings remove @ada.lovelace":                {Name: "@ada.lovelace"},
		"settings remove Ada Lovelace":                 {Name: "Ada Lovelace"},
		"settings restore Bo":                          {Undo: true, Name: "Bo"},
		"settings undo remove":                         {Undo: true},
		"설정 은지 님을 순위에서 제외해줘":                           {Name: "은지"},
		"설정 복원":                                        {Undo: true},
	} {
		if got, ok := parser.ParseRemoval(text); !ok || got != want {
			t.Errorf("%q: got %+v and %v, want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"settings", "settings restore defaults", "settings remove fewest moves"} {
		if got, ok := parser.ParseRemoval(text); ok {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func FuzzParseRemoval(f *testing.F) {
	f.Add("settings remove @Ada from the tables")
	f.Add("설정 은지 복원")
	parser := NewParser(words.Languages())
	f.Fuzz(func(t *testing.T, text string) {
		if got, _ := parser.ParseRemoval(text); got.Name != strings.TrimSpace(got.Name) {
			t.Errorf("%q: the name is %q", text, got.Name)
		}
	})
}
