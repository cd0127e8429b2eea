package e2e

import (
	"strings"
	"testing"
	"unicode"
)

func TestKorean(t *testing.T) {
	onEachPlatform(t, func(r *room) {
		korean := r.as("1002", "second")
		korean.person.Locale = "ko"
		for _, answer := range []string{korean.command(threeMoves).Text, r.mention("경로 " + threeMoves).Text} {
			headline, _, _ := strings.Cut(answer, "\n")
			isHangul := func(c rune) bool { return unicode.Is(unicode.Hangul, c) }
			if !strings.Contains(headline, "3") || !strings.ContainsFunc(headline, isHangul) {
				r.Errorf("got %q", answer)
			}
		}
		r.expect(r.as("1003", "third").command(threeMoves), public, "3 moves")
	})
}
