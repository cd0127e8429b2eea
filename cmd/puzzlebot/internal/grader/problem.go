package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/agnivade/levenshtein"

	"puzzlebot/solver/study"
)

// severalBoards is how many a run gets if its problem has many. How many the real
// tests have is unknown, and a run's limit is the same for any number, so it is small.
const severalBoards = 5

// A kind is what a problem wants for an answer.
type kind string

const (
	count        kind = "count"
	anyPath      kind = "any path"
	shortestPath kind = "shortest path"
	countBoards  kind = "count and boards"
)

// A Problem is the rules that a program is judged by.
type Problem struct {
	Name       string
	Size, Goal string // as their flags take them
	Solvable   bool
	Form
	many bool // boards in a run

	answer     kind
	capitals   bool // a path is in UDLR
	longest    int  // if not 0, the most moves that a path may have
	unsolvable string
	// anyWording lets the answer stand among other output.
	anyWording bool

	// limits are for compiled programs. For another language they are only a
	// guide, unless the judge is known to have an allowance for it.
	limits     Limits
	allowances map[language]Limits
}

// NoProblem has the rules for a program whose problem is not named.
func NoProblem() Problem {
	return Problem{
		Goal: "standard", answer: count, unsolvable: "-1", anyWording: true,
		limits: Limits{Time: 5 * time.Second},
	}
}

func problems() []Problem {
	const s = time.Second
	rows, poj := Form{Format: formatNamed("rows")}, Form{Format: formatNamed("poj")}
	return []Problem{{
		Name: "baekjoon-1525", Size: "3x3", Goal: "standard", Form: rows, answer: count, unsolvable: "-1",
		limits: Limits{Time: s, Memory: 32 * mb},
		allowances: map[language]Limits{
			java: {Time: 3 * s, Memory: 256 * mb}, node: {Time: 5 * s, Memory: 64 * mb},
			python: {Time: 5 * s, Memory: 96 * mb}, pypy: {Time: 5 * s, Memory: 192 * mb},
		},
	}, {
		Name: "poj-1077", Size: "3x3", Goal: "standard", Form: poj, answer: anyPath, unsolvable: "unsolvable",
		limits:     Limits{Time: s, Memory: 64 * mb},
		allowances: map[language]Limits{java: Limits{Time: 3 * s, Memory: 64 * mb}.unverified()},
	}, {
		Name: "hdu-1043", Size: "3x3", Goal: "standard", Form: poj, many: true,
		answer: anyPath, unsolvable: "unsolvable",
		limits:     Limits{Time: 5 * s, Memory: 32 * mb},
		allowances: map[language]Limits{java: {Time: 10 * s, Memory: 64 * mb}},
	}, {
		Name: "luogu-p1379", Size: "3x3", Goal: "snail", Solvable: true, Form: Form{Format: formatNamed("luogu")},
		answer: count, unsolvable: "-1", limits: Limits{Time: s, Memory: 125 * mb},
	}, {
		Name: "acwing-845", Size: "3x3", Goal: "standard", Form: poj, answer: count, unsolvable: "-1",
		limits: Limits{Time: s, Memory: 64 * mb},
	}, {
		Name: "acwing-179", Size: "3x3", Goal: "standard", Form: poj, answer: shortestPath, unsolvable: "unsolvable",
		limits: Limits{Time: s, Memory: 64 * mb},
	}, {
		Name: "aizu-13b", Size: "3x3", Goal: "standard", Solvable: true, Form: rows, answer: count, unsolvable: "-1",
		limits: Limits{Time: s, Memory: 128 * mb}.unverified(),
	}, {
		Name: "aizu-13c", Size: "4x4", Goal: "standard", Solvable: true, Form: rows, answer: count, unsolvable: "-1",
		limits: Limits{Time: 3 * s, Memory: 256 * mb}.unverified(),
	}, {
		Name: "uva-652", Size: "3x3", Goal: "standard", many: true,
		Form:   Form{Format: poj.Format, counted: true, spaced: true},
		answer: anyPath, unsolvable: "unsolvable", limits: Limits{Time: 3 * s}.unverified(),
	}, {
		Name: "uva-10181", Size: "4x4", Goal: "standard", Form: Form{Format: rows.Format, counted: true}, many: true,
		answer: anyPath, capitals: true, longest: 50, unsolvable: "This puzzle is not solvable.",
		limits: Limits{Time: 15 * s}.unverified(),
	}, {
		Name: "princeton", Size: "3x3", Goal: "standard", Form: Form{Format: formatNamed("sized"), file: true},
		answer: countBoards, unsolvable: "No solution possible", anyWording: true, limits: Limits{}.unverified(),
	}}
}

// FindProblem returns a preset. Its error suggests the nearest name.
func FindProblem(name string) (Problem, error) {
	typed := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
	// A name that has all of what was typed, or its number, is nearer than any other.
	number := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, typed)
	distance := func(p Problem) int {
		edits := levenshtein.ComputeDistance(typed, p.Name)
		if strings.Contains(p.Name, typed) || number != "" && strings.HasSuffix(p.Name, number) {
			return edits
		}
		return edits + len(typed) + len(p.Name)
	}
	nearest := slices.MinFunc(problems(), func(a, b Problem) int { return cmp.Compare(distance(a), distance(b)) })
	if nearest.Name != typed {
		return Problem{}, fmt.Errorf("no problem is called %q: did you mean %s? --help lists them all",
			name, nearest.Name)
	}
	return nearest, nil
}

// ProblemTable lists the presets for help.
func ProblemTable() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, p := range problems() {
		answer := string(p.answer)
		if p.many {
			answer += ", many boards"
		}
		fmt.Fprintf(table, "  %s\t%s %s\t%s\t%s\n", p.Name, p.Size, p.Goal, answer, p.limits)
	}
	table.Flush()
	return text.String()
}

// Runs divides cases into the inputs of a run each.
func (p Problem) Runs(cases []study.Case) [][]study.Case {
	if p.many {
		return slices.Collect(slices.Chunk(cases, severalBoards))
	}
	return singly(cases)
}

func singly(cases []study.Case) [][]study.Case { return slices.Collect(slices.Chunk(cases, 1)) }

// WithDefaultFormat gives the most usual format to a problem that has none.
func (p Problem) WithDefaultFormat() Problem {
	p.Format = cmp.Or(p.Format, formats()[0])
	return p
}
