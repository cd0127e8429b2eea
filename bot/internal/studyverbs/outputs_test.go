package studyverbs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver/study"
)

func FuzzOutputsAreReadBackWhateverComesBefore(f *testing.F) {
	f.Add("cases 2x3 to 1 2/3 0:", -1, 31)
	f.Add("#1 5\nTest 2) 99999999999999999999", 0, 0)
	f.Fuzz(func(t *testing.T, before string, a, b int) {
		got := outputsIn(fmt.Sprintf("%s:\n%d, %d", before, a, b))
		if len(got) < 2 || !slices.Equal(got[len(got)-2:], []int{a, b}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestTableMarksACutOffSearchAndFitsAPhone(t *testing.T) {
	deepest := study.Run{Moves: 31, Expanded: 181439, Generated: 302400, Frontier: 25137}
	cutOff := study.Run{CutOff: true, Expanded: 1e7, Generated: 199999, Frontier: 47}
	got := table([]study.Run{deepest, deepest, deepest, deepest, cutOff})
	lines := strings.Split(got, "\n")
	if lines[1] != "BFS   181439 302400 25137 1.45" || lines[5] != "IDA*    10M+  199k+   47+  cut" {
		t.Errorf("got\n%s", got)
	}
}
