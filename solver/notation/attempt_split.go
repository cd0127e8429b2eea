package notation

import (
	"errors"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// cutsTried bounds the colons, and the other places, at which a text is split.
const cutsTried = 4

// An attemptText is split into a puzzle, which comes first, and its moves.
type attemptText struct {
	*source
	fallback Goal
	placed   []placedBoard
	// What Read makes of the whole text
	whole    Reading
	wholeErr error
}

// readAfterBoard splits a text that has a sound board.
func (a attemptText) readAfterBoard() (Attempt, error) {
	from := a.placed[0].to
	if a.showsGoal() {
		from = max(from, a.placed[1].to)
	} else if a.isTrace() && !strings.ContainsAny(a.text[from:max(from, a.placed[1].from)], ":\n") {
		// A trace that runs across the page has no part that can be read alone.
		return a.readMoves(a.whole, a.placed[0].from, true)
	}
	gap := a.text[from:]
	if _, later := a.after(from); later != nil {
		gap = a.text[from:later[0].from]
	}
	line := gap[:endOfBoardLine(gap)]
	start, cut, colons := moves.Start(gap), len(line), colonCuts(line)
	colon := colons != nil && moves.Count(line[:colons[0]]) <= max(1, moves.Count(a.text[from+colons[0]:]))
	if colon {
		cut = colons[0]
	} else if start < len(line) {
		return a.readBare(from + start)
	} else if cuts := colonCuts(gap); cuts != nil {
		// A last row such as "76:" passes for a label until the text is cut at its colon.
		if larger, err := a.read(from+cuts[0], a.fallback); err == nil && larger.Puzzle.Board.Size().Cells() > a.placed[0].Size().Cells() {
			return a.readMoves(larger, from+cuts[0], true)
		}
	}

	reading, err := a.read(from+cut, a.fallback)
	// The goal may be on a later line: by name, or as a board that only Read can make out.
	if !reading.GoalGiven && start > cut {
		if longer, longerErr := a.read(from+start, a.fallback); longerErr == nil && longer.GoalGiven {
			reading, err, cut = longer, nil, start
		}
	}
	if !reading.GoalGiven && (err != nil || IntroducesGoal(gap[cut:])) {
		if attempt, err := a.readUnmarked(); err == nil && attempt.GoalGiven {
			return attempt, nil
		}
	}
	if err != nil {
		return Attempt{}, err
	}
	return a.readMoves(reading, from+cut, colon)
}

// isTrace reports whether Read takes several boards for a puzzle that starts with the first.
func (a attemptText) isTrace() bool {
	return len(a.placed) > 1 && a.whole.Puzzle.Board == a.placed[0].Board
}

// endOfBoardLine returns where the line ends that text, which follows a board's
// last number, is on. The edge of a box or a row with only the blank extends it.
func endOfBoardLine(text string) int {
	edge := runes.Span(text, func(r rune) bool { return !runes.IsAlphanumeric(r) && !runes.OneOf(":↑↓←→^", r) })
	if end := strings.LastIndexByte(text[:edge], '\n'); end >= 0 && !strings.HasPrefix(text[edge:], ":") {
		return end
	}
	line, _, _ := strings.Cut(text[edge:], "\n")
	return edge + len(line)
}

// showsGoal reports whether the second board is part of the puzzle, not a step.
func (a attemptText) showsGoal() bool {
	if len(a.placed) < 2 {
		return false
	}
	first, second := a.placed[0], a.placed[1]
	gap := a.text[first.to:max(first.to, second.from)]
	between := moves.Count(strings.ReplaceAll(gap, "→", "")) // one may be a line with the size
	_, step := moves.Step(first.Board, second.Board)
	switch {
	case len(a.placed) > 2 && gap == a.text[second.to:max(second.to, a.placed[2].from)]:
		return false // as in "A -> B -> C"
	case between <= 1 && a.followsGoalLabel(second):
		return true
	case len(a.placed) == 2 && !step && moves.Count(a.text[second.to:]) > 0 && a.showsGoalBy(second):
		return true
	case len(a.placed) == 2:
		return between < moves.Count(a.text[second.to:]) || between == 0 && !strings.HasPrefix(gap, ":")
	case step:
		return false
	}
	return a.followsGoalLabel(first) || second.Board == a.placed[len(a.placed)-1].Board || strings.HasPrefix(a.text[second.to:], ":")
}

// showsGoalBy reports whether Read, with no doubt, takes a board for the goal of the text up to it.
func (a attemptText) showsGoalBy(b placedBoard) bool {
	reading, err := a.read(b.to, a.fallback)
	return err == nil && reading.Puzzle.Goal == b.Board && reading.GoalGiven && reading.Notes == nil
}

func (a attemptText) followsGoalLabel(b placedBoard) bool {
	return endsInGoalLabel(labelOf(a.text[:b.from]))
}

// labelOf returns the few words that end a text.
func labelOf(text string) string {
	const longest = 80
	text = strings.ToValidUTF8(text[max(0, len(text)-longest):], "")
	return strings.TrimRight(text[strings.LastIndexFunc(text, runes.IsDigit)+1:], " ")
}

// colonCuts lists the first few colons that do not end a goal's label, each
// moved back to take in a label such as "tile moves".
func colonCuts(text string) (cuts []int) {
	for end, tried := 0, 0; tried < cutsTried; end, tried = end+1, tried+1 {
		next := strings.IndexByte(text[end:], ':')
		if next < 0 {
			break
		}
		if end += next; !endsInGoalLabel(labelOf(text[:end])) {
			cuts = append(cuts, moves.LeadIn(text[:end]))
		}
	}
	return cuts
}

// after returns the text from an offset on without its boards, and those boards.
func (a attemptText) after(offset int) (text string, boards []placedBoard) {
	var rest strings.Builder
	end := offset
	for _, b := range a.placed {
		if b.from >= offset && b.Size() == a.placed[0].Size() {
			rest.WriteString(a.text[end:max(end, b.from)] + "\n")
			boards, end = append(boards, b), max(end, b.to)
		}
	}
	return strings.ReplaceAll(rest.String()+a.text[end:], string(clean.Fence), " "), boards
}

// readMoves reads the moves and boards after cut. Without a colon to set them
// off, numbers that are no tiles are more likely another row, or a goal.
func (a attemptText) readMoves(reading Reading, cut int, colon bool) (Attempt, error) {
	text, later := a.after(cut)
	// A trace on its own has the goal that Read gives it.
	if later != nil && !reading.GoalGiven && a.isTrace() && (!colon && len(later) > 1 || a.followsGoalLabel(later[len(later)-1])) {
		reading = a.whole
	}
	var steps []solver.Board
	previous := reading.Puzzle.Board
	for _, b := range later {
		if _, step := moves.Step(previous, b.Board); step || b.Board != reading.Puzzle.Goal || !a.followsGoalLabel(b) {
			steps, previous = append(steps, b.Board), b.Board
		}
	}
	r, err := moves.ReadWithBoards(text, steps, reading.Puzzle)
	if !colon && (err != nil && moves.Count(text) == 0 || r.Impossible) {
		return Attempt{}, ErrNoMoves
	}
	if err != nil {
		return Attempt{}, err
	}
	return *newAttempt(reading, r), nil
}

// readBare reads moves that share the board's line with no colon between.
// Numbers there could be anything, so they must be legal moves.
func (a attemptText) readBare(cut int) (Attempt, error) {
	reading, err := a.read(cut, a.fallback)
	if err != nil {
		return Attempt{}, err
	}
	attempt, err := a.readMoves(reading, cut, false)
	if err != nil || attempt.style.Directed || strings.ContainsFunc(a.text[cut:], runes.IsLetter) {
		return attempt, err
	}
	if !attempt.Legal() || attempt.Claim != nil || reading.Notes != nil {
		return Attempt{}, ErrNoMoves
	}
	if !strings.HasSuffix(strings.TrimRight(a.text[:cut], " "), "\n") {
		attempt.note(phrase.Count(attempt.Written,
			"With no colon to go by, I found %d move after the board.", "With no colon to go by, I found %d moves after the board."))
	}
	return attempt, nil
}

// readUnmarked splits a text whose board is faulty, or hidden by the moves that
// follow it, or comes after them.
func (a attemptText) readUnmarked() (Attempt, error) {
	var failure error
	placed := a.placed
	a.placed = nil // any that were found may be part of something else
	for _, cut := range colonCuts(a.text) {
		reading, err := a.read(cut, a.fallback)
		if err == nil {
			return a.readMoves(reading, cut, true)
		}
		if !errors.Is(err, ErrNoBoard) && !errors.Is(err, errOnlyGoal) {
			failure = err
		}
	}
	if failure != nil {
		return Attempt{}, failure
	}
	seams := moves.Seams(a.text)
	for _, cut := range seams[:min(len(seams), cutsTried)] {
		if attempt, err := a.readBare(cut); err == nil {
			return attempt, nil
		}
	}
	switch {
	case a.wholeErr != nil && placed == nil && moves.IsAllMoves(a.text):
		return Attempt{}, ErrNoBoard
	case a.wholeErr != nil:
		return Attempt{}, a.wholeErr
	case placed != nil:
		if r, err := moves.Read(a.text[:placed[0].from], a.whole.Puzzle); err == nil && r.Written > 1 && r.Arrives(a.whole.Puzzle) {
			return *newAttempt(a.whole, r), nil
		}
	}
	return Attempt{}, ErrNoMoves
}
