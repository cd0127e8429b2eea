package chat

import (
	"strings"
	"testing"
)

func TestTextIsTrimmedByWholeLines(t *testing.T) {
	reply := Reply{Headline: "h", Text: Lines("first", strings.Repeat("↑", MaxLength), "last")}
	reply.Trim("(cut)")
	if want := "first\nlast\n(cut)"; reply.Text != want {
		t.Errorf("got %q", reply.Text)
	}
}
