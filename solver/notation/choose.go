package notation

import (
	"cmp"
	"fmt"
	"slices"

	"puzzlebot/solver"
)

// findBoards returns the start and then the goal, if the text draws one.
func findBoards(tokens []token) (grids []grid, notes []string, err error) {
	grids, notes, err = findAttempts(tokens)
	switch {
	case err != nil:
		return nil, nil, err
	case len(grids) == 0:
		return nil, nil, ErrNoBoard
	case len(grids) == 1:
		return grids, notes, nil
	case len(grids) == 2:
		swapped, note, err := tokensAround(tokens, grids[0], grids[1]).goalIsFirst()
		if swapped {
			slices.Reverse(grids)
		}
		if err != nil {
			err = cmp.Or(firstFault(grids), err)
		}
		return grids, append(notes, note), err
	case isDrawingWithRemarks(tokens, grids):
		return grids[:2], []string{"I used the board and goal that are drawn, not the boards in the text after them."}, nil
	}
	return nil, nil, cmp.Or(firstFault(grids), fmt.Errorf("there are %d boards: send one, or one and its goal", len(grids)))
}

// findAttempts returns the grids that were meant as boards. If they are faulty,
// it looks again with an eye to the words among them.
func findAttempts(tokens []token) (grids []grid, notes []string, err error) {
	grids, notes = attempts(tokens, findGrids(tokens))
	if len(grids) > 2*solver.MaxSide {
		return grids, notes, nil // too many to be the rows of two boards
	}
	if len(grids) == 0 || firstFault(grids) != nil {
		aside := withMarginsAside(tokens)
		if slices.Equal(aside, tokens) {
			return grids, notes, strangeCell(tokens)
		}
		again, _ := attempts(aside, findGrids(aside))
		if len(again) == 0 || firstFault(again) != nil || len(again[0].numbers) < 9 || tidy(again[0].notes) != nil {
			return grids, notes, strangeCell(tokens)
		}
		grids, notes = again, []string{"I left out what is written beside the rows."}
	}
	for _, g := range grids {
		err = cmp.Or(err, checkSurroundings(tokens, g))
	}
	return grids, notes, err
}

func firstFault(grids []grid) (err error) {
	for _, g := range grids {
		err = cmp.Or(err, g.err)
	}
	return err
}

// isDrawingWithRemarks recognises a reply such as the bot's own: a board and its
// goal in rows, then sentences that mention other boards in passing.
func isDrawingWithRemarks(tokens []token, grids []grid) bool {
	for i, g := range grids {
		inRows := slices.ContainsFunc(tokens[g.first+1:g.last+1], token.startsLine)
		if inRows != (i < 2) || i >= 2 && (tokens[g.first].startsLine() || tokens[g.first-1].kind == arrow) {
			return false
		}
	}
	pull, _ := pullOf(tokensAround(tokens, grids[0], grids[1]).between)
	return pull >= direct
}

// attempts keeps the grids that were meant as boards, sound or not. The notes
// are for numbers on lines of their own that it leaves out.
func attempts(tokens []token, grids []grid) (kept []grid, notes []string) {
	largest := 0
	for _, g := range grids {
		if g.err == nil || g.likeness == evident {
			largest = max(largest, len(g.numbers))
		}
	}
	for i, g := range grids {
		meant := g.err == nil && (!g.slight || len(g.numbers) == largest) || g.likeness == evident || g.likeness == plausible && largest == 0
		if !meant && (g.err == nil || g.likeness >= faint) && largest > 0 {
			meant = isLabelled(tokens, grids, i)
		}
		if meant {
			kept = append(kept, g)
		} else if len(notes) == 0 && g.err != nil {
			notes = g.notes
		}
	}
	if largest == 0 {
		return kept[:min(len(kept), 1)], nil
	}
	return kept, notes
}

// isLabelled reports whether a doubtful grid stands where a board is expected:
// after a label, before an arrow, or right beside a board.
func isLabelled(tokens []token, grids []grid, i int) bool {
	g := grids[i]
	from, to := 0, len(tokens)
	if i > 0 {
		from = min(grids[i-1].last+1, g.first)
	}
	if i+1 < len(grids) {
		to = max(grids[i+1].first, g.last+1)
	}
	isWord := func(t token) bool { return t.kind == word && !isTowards(t) }
	follows := i > 0 && grids[i-1].err == nil
	precedes := i+1 < len(grids) && grids[i+1].err == nil && !slices.ContainsFunc(tokens[g.last+1:to], isWord)
	pull, sense := pullOf(tokens[from:g.first])
	switch {
	case sense == towards:
		return follows && !slices.ContainsFunc(tokens[from:g.first], isWord)
	case pull == direct || pull == -direct:
		return len(g.numbers) >= 6 || sense == goalLabel
	case precedes && slices.ContainsFunc(tokens[g.last+1:to], isTowards):
		return true
	}
	inSentence := g.first > 0 && !tokens[g.first].startsLine()
	return g.likeness != faint && (precedes && !inSentence || follows && !slices.ContainsFunc(tokens[from:g.first], isWord))
}
