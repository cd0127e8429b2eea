package grader

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

var (
	token     = regexp.MustCompile(`\B-1\b|\d+(?:\.\d+)?|\pL+|[↑↓←→]`)
	colour    = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")
	movesWord = regexp.MustCompile(`\bmov|answer|이동|횟수|步|手`)
	countWord = regexp.MustCompile(`step|length|depth|cost|distance|solution|result|path|paso`)
	otherWord = regexp.MustCompile(`node|state|expan|explor|visit|generat|tried|time|sec|^ms$|max|limit|heuristic|puzzle`)
	mishap    = regexp.MustCompile(`(?i)error|exception|traceback`)
	success   = regexp.MustCompile(`(?i)solved|success|congrat|reached|found`)
	denial    = regexp.MustCompile(`(?i)\b(un|in|non-?)sol[uv]\w*|\bno (\w+ )?(solution|path|answer)|impossible|unreachable|` +
		`(\bnot|n't|cannot) (\w+ )?(solv|reach|possible|found|find|exist)|solvable\W+(false|no)\b|\bfail(ed|ure)\b|` +
		`无解|無解|불가능|없습니다|없음`)
)

// A figure is a whole number in a program's output.
type figure struct {
	value int
	// before and after are the words beside it on its line: "#" for a number, or "".
	before, after string
	// rank is 2 if the words near it speak of moves, 1 if they may, and else 0.
	rank int
	// end is where its line ends in the output.
	end int
}

func isNumber(token string) bool { return token[0] == '-' || unicode.IsDigit(rune(token[0])) }

func figuresIn(output string) (figures []figure) {
	end := 0
	for line := range strings.Lines(output) {
		end += len(line)
		tokens := token.FindAllString(strings.ToLower(line), -1)
		word := func(i int) string {
			switch {
			case i < 0 || i >= len(tokens):
				return ""
			case isNumber(tokens[i]):
				return "#"
			default:
				return strings.TrimSuffix(tokens[i], "s") // "1 move" is worded as "2 moves" is
			}
		}
		since := 0 // the last number
		for i, text := range tokens {
			if !isNumber(text) {
				continue
			}
			near := strings.Join(tokens[since:i], " ") + " " + word(i+1)
			since = i + 1
			if value, _ := strconv.ParseFloat(text, 64); value == math.Trunc(value) && value < math.MaxInt32 {
				f := figure{value: int(value), before: word(i - 1), after: word(i + 1), end: end}
				f.rank = rankOf(f, near)
				figures = append(figures, f)
			}
		}
	}
	return figures
}

func rankOf(f figure, near string) int {
	switch {
	case movesWord.MatchString(f.after):
		return 2
	case otherWord.MatchString(f.before) || otherWord.MatchString(f.after):
		return 0
	case movesWord.MatchString(near):
		return 2
	case countWord.MatchString(near):
		return 1
	default:
		return 0
	}
}

// A place is where the count stands: the last figure, or the first, that has certain words beside it.
type place struct {
	before, after string // or anyWord
	first         bool
}

const anyWord = "*"

// find also counts the figures that have the place's words.
func (p place) find(figures []figure) (found figure, matches int) {
	for _, f := range figures {
		if p.before != anyWord && p.before != f.before || p.after != anyWord && p.after != f.after {
			continue
		}
		if matches++; matches == 1 || !p.first {
			found = f
		}
	}
	return found, matches
}

// A wording is how one program puts its answer. It is learnt from a few boards and
// then holds for all, so that no number is taken merely because it is the right one.
type wording struct {
	place place
	// spelling is set in its place if there is a path and no count.
	spelling spelling
	// legend is the directions that come before every path, as in a prompt.
	legend path
	// series is how many figures had the place, if it is the last of several, such as numbered steps.
	series int
	// usual is an output for a board that was solved. What it says, perhaps in a prompt, tells nothing.
	usual string

	// score is how near the answers were to the right ones, and tracks that none was far off.
	score, rank int
	tracks      bool
}

// The scores of one answer.
const (
	couldBeDetour = 1
	nearly        = 2
	exactly       = 3
)

func (w *wording) note(got, moves int) {
	const near = 2
	switch {
	case got == moves:
		w.score += exactly
	case got > 0 && max(got-moves, moves-got) <= near:
		w.score += nearly
	case got > moves && (got-moves)%2 == 0:
		w.score += couldBeDetour
		w.tracks = false
	default:
		w.tracks = false
	}
}

// learnWording finds the answers in the outputs for some solvable cases. A figure that
// is called the moves is preferred to one that is merely right, so a wrong count is seen.
func learnWording(outputs []string, goal solver.Board, cases []study.Case) wording {
	figures := make([][]figure, len(outputs))
	for i, output := range outputs {
		figures[i] = figuresIn(colour.ReplaceAllString(output, ""))
	}
	best := wording{}
	consider := func(w wording) {
		if slices.Compare(w.merit(), best.merit()) > 0 {
			best = w
		}
	}
	for _, p := range placesOf(slices.Concat(figures...)) {
		consider(tryPlace(p, figures, cases))
	}
	for _, s := range []spelling{blankDirections, tileDirections, boardsShown} {
		if best.score < exactly*len(outputs) {
			w := wording{spelling: s}
			consider(w.tryPaths(outputs, goal, cases))
			first := w.pathIn(outputs[0], cases[0].Board, goal)
			w.legend = first[:max(0, len(first)-cases[0].Moves)]
			if w = w.tryPaths(outputs, goal, cases); w.tracks {
				consider(w)
			}
		}
	}
	if best.score > 0 {
		best.usual = slices.MinFunc(outputs, func(a, b string) int { return denials(a) - denials(b) })
	}
	return best
}

// mostlyRight reports whether the answers were right, but perhaps for the hardest board's.
func (w wording) mostlyRight() bool { return w.tracks || w.score >= 3*exactly }

// merit prefers a figure that stands alone, and then the longest series: "Move 2: Down"
// is one of the moves, not one of those that go down.
func (w wording) merit() []int {
	credible, length := min(w.score, 1), cmp.Or(w.series, math.MaxInt)
	if w.tracks || w.rank == 2 && w.mostlyRight() {
		credible = 2
	}
	return []int{credible, w.rank, w.score, length}
}

// tryPlace makes nothing of one of a series, such as a tile, unless it follows the count.
func tryPlace(p place, figures [][]figure, cases []study.Case) wording {
	w := wording{place: p, tracks: true}
	for i := range figures {
		f, matches := p.find(figures[i])
		w.note(f.value, cases[i].Moves)
		w.rank = max(w.rank, f.rank)
		if matches > 1 {
			w.series += matches
		}
	}
	if w.series > 0 && !w.tracks {
		return wording{}
	}
	if w.series > 0 {
		w.rank = 0
	}
	return w
}

// placesOf lists the places of figures, with the most exact first.
func placesOf(figures []figure) (places []place) {
	const most = 200 // a long trace has few kinds of line
	seen := map[place]bool{}
	for _, f := range slices.Backward(figures) {
		for _, p := range []place{
			{f.before, f.after, false}, {f.before, anyWord, false}, {anyWord, f.after, false},
			{f.before, f.after, true},
		} {
			if !seen[p] && (len(places) < most || f.rank > 0 && len(places) < 2*most) {
				seen[p] = true
				places = append(places, p)
			}
		}
	}
	return places
}

func (w wording) pathIn(output string, board, goal solver.Board) path {
	way := w.spelling.pathIn(colour.ReplaceAllString(output, ""), board, goal)
	return path(strings.TrimPrefix(string(way), string(w.legend)))
}

func (w wording) tryPaths(outputs []string, goal solver.Board, cases []study.Case) wording {
	w.tracks = true
	for i, output := range outputs {
		c := cases[i]
		way := w.pathIn(output, c.Board, goal)
		if way.leads(c.Board, goal) {
			w.score += exactly
			continue
		}
		w.tracks = false
		if len(way) > 0 && max(len(way)-c.Moves, c.Moves-len(way)) <= 1 {
			w.score += nearly
		}
	}
	return w
}

func denials(output string) int { return len(denial.FindAllStringIndex(output, -1)) }

// read finds the answer to one case among whatever else the program printed.
func (w wording) read(p Problem, output string, goal solver.Board, c study.Case) answer {
	output = colour.ReplaceAllString(output, "")
	if moves, err := strconv.Atoi(strings.TrimSpace(output)); err == nil {
		return counted(c, moves)
	}
	figures := figuresIn(output)
	f, matches := w.place.find(figures)
	found := matches > 0 && w.spelling == "" && (matches == 1 || w.tracks)
	denied := denials(output) > denials(w.usual)
	// A search may report that a round failed, and then go on to succeed.
	if denied && (!found || f.value != c.Moves || c.Moves == 0) {
		return counted(c, solver.Unsolvable)
	}
	if w.spelling != "" {
		if way := w.pathIn(output, c.Board, goal); way != "" || c.Moves == 0 {
			return p.replay(way, goal, c)
		}
	} else if found {
		a := counted(c, f.value)
		if p.answer == countBoards && a.Right() && c.Moves != solver.Unsolvable {
			return checkBoards(a, output[f.end:], goal)
		}
		return a
	}
	return w.readUnusual(output, figures, c)
}

// readUnusual reads an output that lacks the usual sentence.
func (w wording) readUnusual(output string, figures []figure, c study.Case) answer {
	isCount := func(f figure) bool { return f.rank == 2 || f.value == solver.Unsolvable }
	if i := slices.IndexFunc(figures, isCount); i >= 0 {
		return counted(c, figures[i].value)
	}
	if mishap.MatchString(output) || w.usual == "" {
		return unreadable(c, output)
	}
	// Programs have words of their own for the solved board and for unsolvable ones, in any language.
	usual := token.FindAllString(w.usual, -1)
	isNew := func(word string) bool { return !isNumber(word) && !slices.Contains(usual, word) }
	reworded := slices.ContainsFunc(token.FindAllString(output, -1), isNew)
	endsInZero := len(figures) > 0 && figures[len(figures)-1].value == 0
	solved := c.Moves == 0 && (reworded || endsInZero || w.series > 0)
	if solved || c.Moves == solver.Unsolvable && reworded && !success.MatchString(output) {
		return counted(c, c.Moves)
	}
	return unreadable(c, output)
}
