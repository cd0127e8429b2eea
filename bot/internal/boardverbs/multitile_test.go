package boardverbs

import (
	"context"
	"strings"
	"testing"

	"puzzlebot/bot/chat"
)

// beginMultiTile gives the first proof no time, as if the board were a hard one.
func beginMultiTile(t *testing.T, v *Verbs) chat.Reply {
	t.Helper()
	ended, end := context.WithCancel(t.Context())
	end()
	first, err := v.MultiTile(ended, about(t, "2 7 6 4/1 0 3 8/5 10 11 12/9 13 14 15"))
	isBounded := first.Headline == "At most 8 moves (multi-tile, at least 4)" &&
		strings.Contains(first.Text, "not proved")
	if err != nil || !isBounded || first.Later == nil || first.Buttons[0][0].Label != "Cancel" {
		t.Fatalf("got %+v, %v", first, err)
	}
	return first
}

func TestAMultiTileAnswerIsEditedWhenItIsProved(t *testing.T) {
	last, err := beginMultiTile(t, newVerbs()).Later(t.Context())
	hasDoubt := strings.Contains(last.Text, "not proved") || last.Outcome == chat.Unfinished
	if err != nil || last.Headline != "8 moves (multi-tile)" || hasDoubt || last.Buttons != nil {
		t.Errorf("got %+v, %v", last, err)
	}
}

func TestACancelledMultiTileSearchStaysUnproved(t *testing.T) {
	v := newVerbs()
	first := beginMultiTile(t, v)
	expect(t, v.Cancel, about(t, solved), "Cancelled")
	last, err := first.Later(t.Context())
	if err != nil || last.Headline != first.Headline || last.Outcome != chat.Unfinished ||
		!strings.Contains(last.Text, "cancelled") {
		t.Errorf("got %+v, %v", last, err)
	}
}
