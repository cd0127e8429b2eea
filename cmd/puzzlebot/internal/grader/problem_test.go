package grader

import (
	"strings"
	"testing"
	"time"

	"puzzlebot/solver/study"
)

func problem(t *testing.T, name string) Problem {
	p, err := FindProblem(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAWrongNameGetsTheNearest(t *testing.T) {
	for typed, want := range map[string]string{
		"bakjoon-1525": "baekjoon-1525", "boj1525": "baekjoon-1525", "1077": "poj-1077", "luogu": "luogu-p1379",
		"P1379": "luogu-p1379", "princton": "princeton", "uva10181": "uva-10181", "aizu-13-c": "aizu-13c",
		"baekjoon-152": "baekjoon-1525", "acwing-197": "acwing-179", "baekjoon-1552": "baekjoon-1525",
	} {
		if _, err := FindProblem(typed); err == nil || !strings.Contains(err.Error(), "mean "+want) {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
	if got := problem(t, "Baekjoon 1525").Name; got != "baekjoon-1525" {
		t.Errorf("got %s", got)
	}
}

func TestLimitsFollowTheLanguageAndTheFlags(t *testing.T) {
	for _, test := range []struct {
		problem, command string
		chosen           Limits
		want             string
	}{
		{"baekjoon-1525", "./a.out", Limits{}, "1 s, 32 MB"},
		{"baekjoon-1525", "/usr/bin/python3.12 main.py", Limits{}, "5 s, 96 MB"},
		{"baekjoon-1525", "pypy3 main.py", Limits{}, "5 s, 192 MB"},
		{"baekjoon-1525", "java.exe -jar main.jar", Limits{}, "3 s, 256 MB"},
		{"baekjoon-1525", "env node main.js", Limits{}, "5 s, 64 MB"},
		{"baekjoon-1525", "python/a.out", Limits{}, "1 s, 32 MB"},
		{"baekjoon-1525", "ruby main.rb", Limits{}, "1 s, 32 MB, unverified"},
		{"baekjoon-1525", "python main.py", Limits{Memory: 32 * mb}, "5 s, 32 MB"},
		{"hdu-1043", "java Main", Limits{}, "10 s, 64 MB"},
		{"poj-1077", "java Main", Limits{}, "3 s, 64 MB, unverified"},
		{"luogu-p1379", "python3 main.py", Limits{}, "1 s, 125 MB, unverified"},
		{"uva-652", "./a.out", Limits{Time: 2 * time.Second}, "2 s"},
	} {
		got := problem(t, test.problem).LimitsFor(strings.Fields(test.command), test.chosen)
		if got.String() != test.want {
			t.Errorf("%s for %s: got %s, want %s", test.problem, test.command, got, test.want)
		}
	}
}

func TestOnlyAVerifiedLimitIsExceeded(t *testing.T) {
	for name, want := range map[string]string{"baekjoon-1525": memory, "luogu-p1379": timeout, "aizu-13b": ""} {
		p := Program{Command: []string{"./a.out"}, Limits: problem(t, name).limits}
		e := execution{usage: usage{1200 * time.Millisecond, 108 * mb}}
		if p.findFaults(&e, nil, nil); e.excess.code != want || e.broken.code != "" {
			t.Errorf("%s: got %+v, want %q", name, e, want)
		}
	}
}

func TestAStoppedRunFailsOnlyAVerifiedLimitOrAnEasyBoard(t *testing.T) {
	for name, want := range map[string]bool{"baekjoon-1525": false, "aizu-13b": true, "princeton": true} {
		var e execution
		Program{Limits: problem(t, name).limits}.findFaults(&e, errSpins, nil)
		if e.broken.code != timeout || e.outlasted != want {
			t.Errorf("%s: got %+v", name, e)
		}
	}
	suite, cases := eightPuzzle(t)
	if solved, swapped, deepest := cases[0], cases[10], cases[14]; !isEasy(solved, suite.Goal) ||
		!isEasy(swapped, suite.Goal) || isEasy(deepest, suite.Goal) {
		t.Errorf("want %v and %v to be easy, and not %v", solved, swapped, deepest)
	}
}

func TestEachProblemAcceptsItsOwnAnswers(t *testing.T) {
	suite, cases := eightPuzzle(t)
	for _, p := range problems() {
		for _, run := range p.Runs(cases) {
			texts, err := p.Answers(t.Context(), suite, run...)
			if err != nil {
				t.Fatal(err)
			}
			output := strings.ReplaceAll(p.Output(texts), "\n", " \r\n")
			answers := p.read(output, suite.Goal, run)
			if p.anyWording {
				answers = []answer{wording{place: place{before: "move"}}.read(p, output, suite.Goal, run[0])}
			}
			for _, a := range answers {
				if !a.Right() {
					t.Errorf("%s read %q as %+v", p.Name, output, a)
				}
			}
		}
	}
}

func TestBoardsAfterTheCountAreReplayed(t *testing.T) {
	suite, _ := eightPuzzle(t)
	const start, middle, goal = "3\n1 2 0\n4 5 3\n7 8 6\n", "3\n1 2 3\n4 5 0\n7 8 6\n", "3\n1 2 3\n4 5 6\n7 8 0\n"
	right := answer{Answer: study.Answer{Case: suite.Telling()[0], Got: 2}}
	for boards, passes := range map[string]bool{
		start + middle + goal + "took 12 ms": true, "": true, "1 2 _\n4 5 3\n7 8 6\n1 2 3\n4 5 _\n7 8 6": true,
		goal + middle + start: false, start + goal: false, start + middle: false, middle + goal: false,
	} {
		if got := checkBoards(right, boards, suite.Goal); got.Right() != passes {
			t.Errorf("%q: got %+v", boards, got)
		}
	}
}

func FuzzAmount(f *testing.F) {
	f.Add("32MB")
	f.Add("999999999.5 gib")
	f.Fuzz(func(t *testing.T, text string) {
		var b Bytes
		if err := b.Set(text); err == nil && b <= 0 {
			t.Errorf("%q is %d bytes", text, b)
		}
	})
}

func TestASlipInPrintingPathsIsNamed(t *testing.T) {
	suite, cases := eightPuzzle(t)
	poj := problem(t, "poj-1077")
	right, err := poj.Answers(t.Context(), suite, cases[1:10]...)
	if err != nil {
		t.Fatal(err)
	}
	for want, slip := range map[string]func(path) path{
		"backwards":       path.reversed,
		"not the tile":    func(p path) path { return p.respelt("durl") },
		"wrong axis":      func(p path) path { return p.respelt("lrud") },
		"Up and down are": func(p path) path { return p.respelt("dulr") },
		"first move":      func(p path) path { return p[1:] },
		"do not lead":     func(p path) path { return p[1:].reversed() },
	} {
		var results []result
		for i, text := range right {
			results = append(results, result{answer: poj.replay(slip(path(text)), suite.Goal, cases[1+i])})
		}
		g := Grader{Suite: suite}
		if got := g.adviseOnPaths(results); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
