package choose

import (
	"cmp"
	"slices"
	"strconv"

	"puzzlebot/solver/notation/internal/find"
	"puzzlebot/solver/notation/internal/leftover"
	"puzzlebot/solver/notation/internal/lex"
	"puzzlebot/solver/phrase"
)

// several reads two boards or more.
func (t text) several(boards []attempt) (Choice, error) {
	several := phrase.Errorf("there are %d boards: send one, or one and its goal", len(boards))
	choice, isTrace, err := t.trace(boards)
	switch {
	case !isTrace && len(boards) == 2:
		return t.pair(boards)
	case !isTrace:
		return t.list(boards, cmp.Or(firstFault(boards), several))
	case len(choice.Puzzles) > 1:
		choice.Several = several
	}
	return choice, err
}

// list makes a puzzle of each board that is not a goal. A goal belongs to the
// board next to it, or to them all if it is the only one.
func (t text) list(boards []attempt, several error) (Choice, error) {
	if t.comeInTwos(boards) {
		if areCounted(boards) {
			t.usage.Mark(leftover.Used, lastOf(boards[0].lead, 1))
		}
		for i := 0; i < len(boards); i += 2 {
			boards[i].Notes, boards[i+1].label = []phrase.Phrase{InOrder()}, label{direct, lex.Towards}
		}
	}
	named, _, _ := t.namedGoal()
	// "To" before the first board is as in "the answer to".
	isGoal := func(a attempt) bool {
		return a.label.pull >= direct && (a.label.sense == lex.Goal || a.First != boards[0].First)
	}
	goals := withoutRepeats(slices.DeleteFunc(slices.Clone(boards), func(a attempt) bool { return !isGoal(a) }))
	step := +1
	if isGoal(boards[0]) {
		step = -1
	}
	var choice Choice
	var faults []phrase.Phrase
	seen := map[[2]Goal]bool{}
	given := make([]bool, len(boards)) // the goals that a board was given
	for i, a := range boards {
		var p Puzzle
		var err error
		switch next := i + step; {
		case isGoal(a):
			continue
		case next >= 0 && next < len(boards) && isGoal(boards[next]):
			p, err = t.withGoal(a, boards[next])
			given[next] = true
		case len(goals) == 1 && goals[0].label.sense == lex.Goal:
			p, err = t.withGoal(a, goals[0])
		default:
			p.Board, err = a.Board(t.sizesFor(a), t.set.Board.Size())
			p.Goal, p.Notes = t.goalAfter(boards, i, named)
			p.Notes = slices.Concat(a.Notes, p.Notes)
		}
		if key := [2]Goal{{Board: p.Board}, p.Goal}; err != nil {
			faults = append(faults, Unreadable(i+1, err))
		} else if !seen[key] {
			seen[key], choice.Puzzles = true, append(choice.Puzzles, p)
		}
	}
	if choice.Puzzles == nil {
		return choice, several
	}
	for i, a := range boards {
		if isGoal(a) && !given[i] && len(goals) > 1 {
			t.usage.Mark(leftover.SecondGoal, t.tokens[a.First:a.Last+1])
		}
	}
	if len(choice.Puzzles) > 1 || faults != nil || len(goals) > 1 {
		choice.Several = several
	}
	choice.Puzzles[0].Notes = slices.Concat(faults, choice.Puzzles[0].Notes)
	return choice, nil
}

// Unreadable is the note for a faulty board among others.
func Unreadable(place int, err error) phrase.Phrase {
	return phrase.New("I could not read board %d: %v.", place, err)
}

// sizesFor spares a board in a list the sizes that are stated for others.
func (t text) sizesFor(a attempt) []find.StatedSize {
	return slices.DeleteFunc(slices.Clone(t.sizes), func(s find.StatedSize) bool { return s.Cells() != len(a.Numbers) })
}

// goalAfter returns the goal that is named right after one board of a list. If
// the text names one before or after them all, that holds for each.
func (t text) goalAfter(boards []attempt, i int, named Goal) (Goal, []phrase.Phrase) {
	if i+1 == len(boards) {
		t.tokens = t.tokens[boards[i].Last:]
	} else {
		t.tokens = append(slices.Clone(t.tokens[boards[i].Last:max(boards[i].Last+1, boards[i+1].First)]), lex.Token{Kind: lex.Stop})
	}
	if own, notes, _ := t.namedGoal(); own.Name != "" {
		return own, notes
	}
	if named.Name != "" {
		return named, []phrase.Phrase{mentioned(named.Name)}
	}
	return Goal{}, nil
}

// comeInTwos recognises a judge's cases of a start and a goal each: they are
// counted on the first line, or only the cases have anything between them.
func (t text) comeInTwos(boards []attempt) bool {
	counted := areCounted(boards)
	for i, a := range boards {
		if isBare := len(a.lead) == 0 && !t.tokens[a.First].Gap.Has(lex.EmptyLine); a.label.pull > 0 || i > 0 && isBare != (i%2 == 1) && (!isBare || !counted) {
			return false
		}
	}
	return len(boards) > 2 && len(boards)%2 == 0
}

// areCounted reports whether the number of pairs stands before the boards.
func areCounted(boards []attempt) bool {
	lead := boards[0].lead
	return len(lead) > 0 && lead[len(lead)-1].Text == strconv.Itoa(len(boards)/2)
}
