package e2e

import (
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
)

func TestASpoilerIsCoveredOrBehindAButton(t *testing.T) {
	const moves = "2↑ 5← 6↑"
	onEachPlatform(t, func(r *room) {
		hidden := r.expect(r.mention("path "+threeMoves+" as a spoiler"), public, "The solution is hidden")
		open := hidden.Text
		if _, covers := r.fake.(*fakediscord.Server); covers {
			open = hidden.Uncovered
			if !strings.Contains(hidden.Covered, moves) {
				t.Errorf("%q is covered", hidden.Covered)
			}
		}
		if strings.ContainsAny(open, "↑←|") || strings.Contains(open, "3 moves") || hidden.File != "" {
			t.Errorf("%q is in the open, with the file %q", open, hidden.File)
		}
		friend := r.as("2001", "friend")
		friend.expect(friend.press(hidden, "Show"), private, "3 moves", moves)
		if again := r.must(r.fake.ShortcutOnAnswer(r.ctx, friend.person, hidden)); strings.Contains(again.Text, "↑") {
			t.Errorf("solving the message uncovers it: %q", again.Text)
		}
	})
}
