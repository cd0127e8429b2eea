package notation

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebot/solver"
)

// docSection returns the part of docs/boards.md under a heading.
func docSection(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/boards.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	return section
}

// docMatches returns the groups of each match, and fails if there are none.
func docMatches(t *testing.T, heading, pattern string) (groups [][]string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(docSection(t, heading), -1) {
		groups = append(groups, match[1:])
	}
	if groups == nil {
		t.Fatalf("no examples under %q", heading)
	}
	return groups
}

const (
	docExample = "(?m)^\\| [^`|]+ \\| `(.+)` \\|$|```text\n([^`]+)```"
	docOutcome = "(?m)^\\| `(.+)` \\| (.+) \\|$"
)

func TestDocumentedForms(t *testing.T) {
	for heading, want := range map[string]string{
		"Boards": "4 1 3/7 0 5/8 2 6",
		"Goals":  "2 8 3/1 6 4/7 0 5 to 1 2 3/8 0 4/7 6 5",
	} {
		for _, example := range docMatches(t, heading, docExample) {
			text := example[0] + example[1]
			if got, err := readOne(text, Goal{}); err != nil || got.Puzzle != puzzleOf(t, want) || got.Notes != nil {
				t.Errorf("Read(%q) = %v, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestDocumentedGoalNames(t *testing.T) {
	for _, row := range docMatches(t, "Goals", "(?m)^\\| `(.+?)`.*? \\| `(.+)` \\| `(.+)` \\|$") {
		for _, name := range row[:2] {
			goal, err := ReadGoal(name)
			if board, _ := goal.For(solver.Size{Rows: 3, Cols: 3}); err != nil || board.String() != row[2] {
				t.Errorf("ReadGoal(%q) gives %v, %v; want %s", name, board, err, row[2])
			}
		}
	}
}

func TestDocumentedNotesAndRefusals(t *testing.T) {
	for _, row := range docMatches(t, "Read with a note", docOutcome) {
		if got, err := readOne(row[0], Goal{}); err != nil || joined(got.Notes) != row[1] {
			t.Errorf("Read(%q) = %v, %v; want the note %q", row[0], got, err, row[1])
		}
	}
	for _, row := range docMatches(t, "Refused", docOutcome) {
		if _, err := readOne(row[0], Goal{}); err == nil || !strings.HasPrefix(err.Error(), row[1]) {
			t.Errorf("Read(%q): %v; want %q", row[0], err, row[1])
		}
	}
}
