package recent

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
)

func TestAKeyIsNewUntilAddedAndAgainOnceForgotten(t *testing.T) {
	set := NewSet(2)
	var got []bool
	for _, key := range []string{"a", "a", "b", "a", "c", "b", "a"} {
		got = append(got, set.Add(key))
	}
	if want := []bool{true, false, true, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARemovedKeyIsNewAgain(t *testing.T) {
	set := NewSet(2)
	set.Add("a")
	got := []bool{set.Remove("b"), set.Remove("a"), set.Remove("a"), set.Add("a")}
	if want := []bool{false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAProblemIsLoggedOnceForEachKey(t *testing.T) {
	var log strings.Builder
	warnings := NewWarnings(slog.New(slog.NewTextHandler(&log, nil)))
	for range 2 {
		warnings.Once("1", "cannot post")
		warnings.Once("2", "cannot post")
		warnings.Once("1", "cannot upload")
	}
	if got := strings.Count(log.String(), "level=WARN"); got != 3 {
		t.Errorf("%d warnings, want 3:\n%s", got, &log)
	}
}
