// Package choose turns grids into puzzles. It keeps the grids that were meant
// as boards (attempts.go), and decides from how they relate whether they are
// one board, a start and its goal (pair.go), a solver's steps (trace.go) or a
// list (list.go). The words around them give the rest (goal.go, blank.go).
package choose

import (
	"cmp"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/find"
	"puzzlebot/solver/notation/internal/leftover"
	"puzzlebot/solver/notation/internal/lex"
	"puzzlebot/solver/phrase"
)

// These are the errors for a text with no board to start from.
var (
	ErrNoBoard  = phrase.Errorf("no board found")
	ErrOnlyGoal = phrase.Errorf("there is a goal but no board to start from")
)

// A Choice is what a text asks for.
type Choice struct {
	Puzzles []Puzzle
	// Several is the error for whoever can take only one puzzle, or nil.
	Several error
	// Pair is set if two boards were taken for a start and its goal by their order alone.
	Pair  bool
	Trace []solver.Board
	// Usage says what was made of each part of the text, even if there is an error.
	Usage leftover.Usage
}

// A Puzzle is a board with the goal that the text gives it, if any.
type Puzzle struct {
	Board solver.Board
	Goal  Goal
	Notes []phrase.Phrase
}

// A text is the tokens, and what holds for all their boards.
type text struct {
	tokens []lex.Token
	sizes  []find.StatedSize
	// set is the goal for a text that gives none.
	set   Goal
	usage *leftover.Usage
}

func newText(tokens []lex.Token, set Goal) text {
	return text{tokens, find.StatedSizes(tokens), set, new(leftover.Usage)}
}

// Puzzles reads the grids that were found among tokens.
func Puzzles(tokens []lex.Token, grids []find.Grid, set Goal) (Choice, error) {
	t := newText(tokens, set)
	choice, err := t.choose(grids)
	choice.Usage = *t.usage
	return choice, err
}

func (t text) choose(grids []find.Grid) (choice Choice, err error) {
	boards, err := t.attempts(grids)
	if err != nil {
		return choice, err
	}
	boards, notes := t.inUse(boards)
	switch len(boards) {
	case 0:
		return choice, ErrNoBoard
	case 1:
		choice, err = t.single(boards[0])
	default:
		choice, err = t.several(boards)
	}
	if err != nil {
		return choice, err
	}
	first := &choice.Puzzles[0]
	first.Notes = slices.Concat(notes, first.Notes)
	t.usage.GoalDrawn = len(boards) > 1 && first.Goal.Board != solver.Board{}
	return choice, nil
}

// single reads one board, and any goal that the words name or describe.
func (t text) single(a attempt) (Choice, error) {
	if a.OtherSize.Valid() {
		return Choice{}, a.SizeConflict(a.OtherSize)
	}
	t.readBlank(&a)
	board, err := a.Board(t.sizes, t.set.Board.Size())
	if err != nil {
		return Choice{}, err
	}
	goal, notes, err := t.namedGoal()
	if goal == (Goal{}) && err == nil {
		goal, notes = t.placedGoal(a, board)
	}
	if goal == (Goal{}) && err == nil {
		err = t.checkGoalLabels(a)
	}
	t.markBlankPlaces(a, board, goal)
	t.markSides(a)
	return Choice{Puzzles: []Puzzle{{board, goal, slices.Concat(a.Notes, notes)}}}, err
}

// withGoal makes the puzzle of a start and a goal that are both written out.
func (t text) withGoal(start, goal attempt) (Puzzle, error) {
	board, err := start.Board(t.sizes, goal.Size)
	if err != nil {
		return Puzzle{}, err
	}
	target, err := goal.Board(t.sizes, start.Size)
	if err != nil {
		return Puzzle{}, phrase.Errorf("in the goal, %v", err)
	}
	if _, err := (Goal{Board: target}).For(board.Size()); err != nil {
		return Puzzle{}, err
	}
	return Puzzle{board, Goal{Board: target}, slices.Concat(start.Notes, goal.Notes)}, nil
}

// OneGoal reads a text that is nothing but a goal.
func OneGoal(tokens []lex.Token, grids []find.Grid) (Goal, error) {
	t := newText(tokens, Goal{})
	boards, err := t.attempts(grids)
	switch {
	case err != nil:
		return Goal{}, err
	case len(boards) == 0:
		return t.onlyName()
	case len(boards) > 1:
		return Goal{}, phrase.Errorf("a goal is one board, not %d", len(boards))
	case boards[0].OtherSize.Valid():
		return Goal{}, boards[0].SizeConflict(boards[0].OtherSize)
	}
	board, err := boards[0].Board(t.sizes, solver.Size{})
	return Goal{Board: board}, err
}

// FollowUp returns the goal of a text that asks for one and gives no start,
// such as "and to snail?", or the zero Goal.
func FollowUp(tokens []lex.Token, grids []find.Grid) Goal {
	t := newText(tokens, Goal{})
	boards := t.meant(grids)
	if len(boards) == 0 {
		goal, doubts, _ := t.namedGoal()
		if doubts != nil && !slices.ContainsFunc(lastOf(tokens, 4), is(lex.Names)) {
			return Goal{}
		}
		if blank := slices.IndexFunc(tokens, is(lex.BlankNoun)); blank >= 0 && goal.Name == "" {
			place, _ := t.placeAt(blank)
			goal.Name = map[lex.Sense]string{lex.Top | lex.Left: BlankFirst, lex.Bottom | lex.Right: Standard}[place]
		}
		return goal
	}
	a := boards[0]
	lead := slices.DeleteFunc(slices.Clone(tokens[:a.First]), func(t lex.Token) bool {
		return t.Kind != lex.Arrow && (t.Kind != lex.Word || t.Is(lex.Filler|lex.Noun|lex.Conjunction))
	})
	// "To the goal:" and "the answer to" lead to a start.
	inSentence := len(lead) > 1 && (a.label.sense != lex.Goal || lead[len(lead)-2].Is(lex.Start) || len(lead) > 2 && lead[len(lead)-2].Is(lex.Towards))
	if len(boards) > 1 || !a.label.isExplicit() || inSentence || slices.ContainsFunc(tokens[a.Last:], is(lex.Names|lex.Start)) {
		return Goal{}
	}
	goal, _ := OneGoal(tokens, grids)
	return goal
}

// Boards returns the grids that are sound and surely meant, each with its board.
func Boards(tokens []lex.Token, grids []find.Grid) (sound []find.Grid, boards []solver.Board) {
	sizes, other := find.StatedSizes(tokens), solver.Size{}
	for _, g := range grids {
		if board, err := g.Board(sizes, other); err == nil && (!g.Slight || cmp.Or(other, g.Size) == g.Size) {
			sound, boards, other = append(sound, g), append(boards, board), board.Size()
		}
	}
	return sound, boards
}

func is(senses lex.Sense) func(lex.Token) bool {
	return func(t lex.Token) bool { return t.Is(senses) }
}

func firstOf(tokens []lex.Token, count int) []lex.Token { return tokens[:min(len(tokens), count)] }
func lastOf(tokens []lex.Token, count int) []lex.Token  { return tokens[max(0, len(tokens)-count):] }
