package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebot/solver"
)

var errNoMoves = errors.New(`there are no moves: put them after the board and a colon, as in "1 2 3/4 0 6/7 5 8: 5 8"`)

// An Attempt is a puzzle and someone's moves, replayed as far as they are legal.
type Attempt struct {
	Reading
	Convention Convention
	// Tiles are the tiles that slide, up to the first illegal move.
	Tiles []solver.Tile
	// Illegal is empty, or says why move len(Tiles)+1 cannot be made.
	Illegal string
	// Written counts the moves in the text, with repeats spelt out.
	Written int
}

// ReadAttempt reads "BOARD: MOVES", where the board has any form and goal that
// Read takes. The moves are tile numbers, letters with repeats, direction words
// or arrows. Directions are the tile's or the blank's, whichever gets further,
// unless the moves begin with "tile" or "blank".
func ReadAttempt(text string) (Attempt, error) {
	if len(text) > MaxText {
		return Attempt{}, errTooLong
	}
	text = strings.TrimRight(clean(text), " \t\n"+string(fenceSign))
	var failure error
	for _, cut := range colonCuts(text) {
		attempt, err := readAround(text, cut)
		if err == nil {
			return attempt, nil
		}
		if !errors.Is(err, ErrNoBoard) && !errors.Is(err, errOnlyGoal) {
			failure = err
		}
	}
	if failure != nil {
		return Attempt{}, failure
	}
	return readWithoutColon(text)
}

func readWithoutColon(text string) (Attempt, error) {
	directionsAt := directionCuts(text)
	for _, cut := range append(lineCuts(text), directionsAt...) {
		if attempt, err := readAround(text, cut); err == nil {
			return attempt, nil
		}
	}
	if attempt, ok := readBareNumbers(text); ok {
		return attempt, nil
	}
	if directionsAt != nil {
		return readAround(text, directionsAt[0])
	}
	if _, err := readCleaned(text, Goal{}); err != nil {
		return Attempt{}, err
	}
	return Attempt{}, errNoMoves
}

// readAround reads the puzzle before cut and the moves after it.
func readAround(text string, cut int) (Attempt, error) {
	reading, err := readCleaned(text[:cut], Goal{})
	if err != nil {
		return Attempt{}, err
	}
	moves, err := readMoves(text[cut:])
	if err != nil {
		return Attempt{}, err
	}
	size := reading.Puzzle.Board.Size()
	moves = moves.splitDigits(size)
	isNoTile := func(m move) bool { return m.tile == 0 || m.tile >= size.Cells() }
	if oneOf(" \n", rune(text[cut])) && !moves.directed && slices.ContainsFunc(moves.list, isNoTile) {
		return Attempt{}, errNoMoves // more likely another row, or a goal
	}
	return moves.replay(reading)
}

// cutsTried bounds the work on a text with many colons or lines.
const cutsTried = 4

// colonCuts lists the last few colons that do not end a goal's label, moved
// back to take in a "tile" or "blank" just before them.
func colonCuts(text string) []int {
	var cuts []int
	for end, tried := len(text), 0; tried < cutsTried; tried++ {
		if end = strings.LastIndexByte(text[:end], ':'); end < 0 {
			break
		}
		label := text[len(strings.TrimRightFunc(text[:end], func(r rune) bool { return r == ' ' || isLetter(r) })):end]
		if pull, sense := pullOf(tokenise(label)); pull == direct && (sense == goalLabel || strings.HasSuffix(label, " to")) {
			continue
		}
		cuts = append(cuts, end)
		if forced := conventionPrefix.FindStringIndex(label); forced != nil {
			cuts = append(cuts, end-len(label)+forced[0])
		}
	}
	slices.Reverse(cuts)
	return cuts
}

// lineCuts offers the last line, for moves that have one to themselves.
func lineCuts(text string) []int {
	if cut := strings.LastIndexByte(text, '\n'); cut >= 0 && !isMoveLine(text[strings.LastIndexByte(text[:cut], '\n')+1:cut]) {
		return []int{cut}
	}
	return nil
}

func isMoveLine(line string) bool {
	moves, err := readMoves(line)
	return err == nil && moves.directed
}

// directionCuts offers the start of the directions that end the text, then the
// place one field earlier, in case a tile's number comes before each.
func directionCuts(text string) []int {
	cut, at := -1, 0
	var earlier, previous int
	interrupted := false // by a word that is no move, so that the end is not all of them
	for field := range strings.FieldsSeq(text) {
		at += strings.Index(text[at:], field)
		words, err := lexMoves(field)
		switch {
		case err != nil && !conventionPrefix.MatchString(field):
			cut, interrupted = -1, interrupted || cut >= 0
		case cut >= 0:
		case err != nil || slices.ContainsFunc(words, moveWord.isDirection) && field != "→":
			cut, earlier = at, previous
		case words != nil:
			interrupted = false
		}
		previous = at
		at += len(field)
	}
	if cut <= 0 || interrupted {
		return nil
	}
	return []int{cut, earlier}
}

// readBareNumbers handles tile numbers that follow a board with nothing to set
// them off. It succeeds if exactly one place to part them gives legal moves.
func readBareNumbers(text string) (found Attempt, ok bool) {
	const longest = 512 // every space is tried, so the time grows with the square
	if len(text) > longest {
		return found, false
	}
	for cut := 1; cut < len(text); cut++ {
		if !oneOf(" \n", rune(text[cut])) || oneOf(" \n", rune(text[cut-1])) {
			continue
		}
		attempt, err := readAround(text, cut)
		if err != nil || attempt.Notes != nil {
			continue
		}
		if ok && (attempt.Puzzle != found.Puzzle || attempt.Written != found.Written) {
			return found, false
		}
		found, ok = attempt, true
	}
	found.Notes = append(found.Notes, fmt.Sprintf("With no colon to go by, I found %s after the board.", plural(found.Written, "move")))
	return found, ok && found.Illegal == ""
}
