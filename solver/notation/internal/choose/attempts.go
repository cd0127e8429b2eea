package choose

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/find"
	"puzzlebot/solver/notation/internal/leftover"
	"puzzlebot/solver/notation/internal/lex"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// An attempt is a grid that was meant as a board, sound or not.
type attempt struct {
	find.Grid
	label label
	// lead is the tokens since the attempt before, or the arrows between the
	// two if they stand side by side.
	lead   []lex.Token
	beside bool
	flat   bool // no rows were marked
}

// attempts returns what meant does, and an error if the text around the boards undermines them.
func (t text) attempts(grids []find.Grid) (kept []attempt, err error) {
	kept = t.meant(grids)
	if len(kept) == 0 || len(kept) <= 2 && firstFault(kept) != nil {
		return kept, find.WordForTile(t.tokens)
	}
	for _, a := range kept[:min(len(kept), 2)] {
		err = cmp.Or(err, t.checkSurroundings(a.Grid))
	}
	return kept, err
}

// meant keeps the grids that were meant as boards.
func (t text) meant(grids []find.Grid) (kept []attempt) {
	sound := largestOf(grids, find.Grid.Sound)
	isSure := func(g find.Grid) bool { return g.Sound() || g.Likeness == find.Evident }
	mostCells := len(largestOf(grids, isSure).Numbers)
	inList := len(slices.DeleteFunc(slices.Clone(grids), func(g find.Grid) bool { return !g.Sound() })) > 1
	for i, g := range grids {
		expected, insisted := t.expects(grids, i)
		byChance := g.Slight && len(g.Numbers) != mostCells
		isBestGuess := g.Likeness == find.Plausible && mostCells == 0 && kept == nil
		likely := isSure(g) && !byChance || isBestGuess || expected && mostCells > 0
		besideSound := !g.Sound() && sound.Numbers != nil
		rival := besideSound && isRival(g, sound)
		tokens := t.tokens[g.First : g.Last+1]
		switch {
		case likely && (!besideSound || insisted || rival):
			kept = append(kept, t.attempt(g, kept))
			t.usage.Mark(leftover.Board, tokens)
			t.usage.Mark(leftover.Skipped, t.tokens[g.From:g.To+1])
		case besideSound && restates(g, sound):
			t.usage.Mark(leftover.Board, tokens)
		case g.Likeness >= find.Plausible && labelOf(t.tokens[:g.First]).isExplicit() && !areMoves(g, sound):
			t.usage.Mark(leftover.UnreadGoal, tokens)
		case likely, rival && inList:
			t.usage.Mark(leftover.Stray, tokens)
		}
	}
	return kept
}

func largestOf(grids []find.Grid, matches func(find.Grid) bool) (largest find.Grid) {
	for _, g := range grids {
		if matches(g) && len(g.Numbers) > len(largest.Numbers) {
			largest = g
		}
	}
	return largest
}

func (t text) attempt(g find.Grid, earlier []attempt) attempt {
	a := attempt{Grid: g, lead: t.tokens[:g.First], flat: !g.Size.Valid()}
	if earlier != nil {
		previous := &earlier[len(earlier)-1]
		if a.beside = previous.Last >= g.First; a.beside {
			a.lead = slices.DeleteFunc(slices.Clone(t.tokens[previous.First:g.Last]), func(t lex.Token) bool { return !isArrow(t) })
		} else {
			a.lead = a.lead[previous.Last+1:]
		}
		if a.beside && previous.label.sense == lex.Goal { // the last of their headings
			a.label, previous.label = previous.label, label{}
			return a
		}
	}
	a.label = labelOf(a.lead)
	return a
}

func firstFault(boards []attempt) (err error) {
	for _, a := range boards {
		err = cmp.Or(err, a.Err)
	}
	return err
}

// expects reports whether a doubtful grid stands where a board is expected:
// after a label, before an arrow, or right beside a board. The text insists on
// it if it calls it a goal or leads from it to one.
func (t text) expects(grids []find.Grid, i int) (expected, insisted bool) {
	g := grids[i]
	if !g.Sound() && g.Likeness == find.Incidental {
		return false, false
	}
	before, after := t.tokens[:g.First], t.tokens[g.Last+1:]
	if i > 0 {
		before = before[min(grids[i-1].Last+1, g.First):]
	}
	if i+1 < len(grids) {
		after = after[:max(grids[i+1].First-g.Last-1, 0)]
	}
	isOtherWord := func(t lex.Token) bool { return isWord(t) && !isTowards(t) }
	follows := i > 0 && grids[i-1].Sound() && !slices.ContainsFunc(before, isOtherWord)
	precedes := i+1 < len(grids) && grids[i+1].Sound() && !slices.ContainsFunc(after, isOtherWord)
	switch l := labelOf(before); {
	case l.sense&lex.Towards != 0:
		return follows, follows && l.isExplicit()
	case (l.pull == direct || l.pull == -direct) && !t.tokens[g.First].Gap.Has(lex.Comma):
		return len(g.Numbers) >= 6 || l.sense == lex.Goal, l.sense == lex.Goal
	case precedes && labelOf(after).isExplicit():
		return true, true
	}
	inSentence := g.First > 0 && !t.tokens[g.First].StartsLine()
	return g.Likeness != find.Faint && (precedes && !inSentence || follows), false
}

// isRival reports whether a faulty grid beside a sound board is another board
// with a mistake in it, rather than pairs, counts, moves or the same tiles again.
func isRival(g, sound find.Grid) bool {
	tiles := find.Overlap(g.Numbers, math.MaxInt)
	arePairs := g.Size.Cols == 2 && sound.Size.Cols != 2
	return 3*(tiles+1) >= 2*max(len(g.Numbers), min(len(sound.Numbers), find.Large)) && !arePairs && !restates(g, sound) && !areMoves(g, sound)
}

// restates reports whether a grid lists a board's tiles without the blank.
func restates(g, sound find.Grid) bool {
	blank := slices.Index(sound.Numbers, 0)
	return slices.Equal(g.Numbers, slices.Concat(sound.Numbers[:blank], sound.Numbers[blank+1:]))
}

func areMoves(g, sound find.Grid) bool {
	board, err := sound.Board(nil, solver.Size{})
	return err == nil && leftover.AreMoves(g.Numbers, board)
}

var (
	byRow        = regexp.MustCompile(`byrow *= *T`)
	fortranOrder = regexp.MustCompile(`order *= *['"]F`)
)

// checkSurroundings refuses a sound grid that the text around it undermines.
func (t text) checkSurroundings(g find.Grid) error {
	// R's matrix, the reshape of MATLAB, Julia and Fortran, and NumPy's order='F'.
	call, rest := lex.Text(lastOf(t.tokens[:g.First], 3)), lex.Text(firstOf(t.tokens[g.Last+1:], 2*reach))
	if strings.HasSuffix(call, "matrix(c") && !byRow.MatchString(rest) ||
		strings.HasSuffix(call, "reshape") && !strings.HasSuffix(call, ".reshape") || fortranOrder.MatchString(rest) {
		return phrase.Errorf("that code fills the matrix column by column: paste the printed matrix instead")
	}
	if g.Size.Rows == g.Size.Cols {
		return nil
	}
	for _, near := range [][]lex.Token{lastOf(t.tokens[:g.First], g.Size.Cols), firstOf(t.tokens[g.Last+1:], g.Size.Cols)} {
		if continues(near, g) {
			return phrase.Errorf("%s looks like another row, but cannot be read as one", runes.Quote(lex.Text(near)))
		}
	}
	return nil
}

// continues reports whether tokens hold nearly all the tiles that one more row
// would add, as when a 3x3 with a mistyped row passes for a 2x3.
func continues(tokens []lex.Token, g find.Grid) bool {
	found := 0
	for tile := len(g.Numbers); tile < len(g.Numbers)+g.Size.Cols; tile++ {
		name := strconv.Itoa(tile)
		if slices.ContainsFunc(tokens, func(t lex.Token) bool {
			return strings.TrimLeft(t.Text, "0") == name || len(t.Text) == g.Size.Cols && strings.Contains(t.Text, name)
		}) {
			found++
		}
	}
	return found >= max(2, g.Size.Cols-1)
}
