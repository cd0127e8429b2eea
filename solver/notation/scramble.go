package notation

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/find"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// A scramble is a size and the moves that lead from the goal to a board, as in
// "4x4 R3D3LULDRU". In lower case it must begin with more than could be a word.
// It takes in a short word that has more moves after it, so that a typo is not
// mistaken for the end.
var scramble = regexp.MustCompile(`\b(\d\d?) ?[xX×] ?(\d\d?)(?:[^\pL\pN]|[sS]cramble|스크램블)+` +
	`((?:[UDLR]+|(?:[UDLRudlr]+\d|[UDLRudlr]{5})[A-Za-z\d]*)\b'?` +
	`(?:(?:[^\pL\pN:>]+\w{1,3})?[^\pL\pN:>]+(?:[UDLR][A-Z\d]*|[udlr][udlr\d]*|[UDLR]+\d\w*)\b'?)*)`)

// expandScramble writes the board of a scramble in the scramble's place, if the source has one.
func expandScramble(src *source) error {
	at := scramble.FindStringSubmatchIndex(src.text)
	if at == nil {
		return nil
	}
	group := func(n int) string { return src.text[at[2*n]:at[2*n+1]] }
	s := scrambleText{before: src.text[:at[0]], moves: group(3), after: src.text[at[1]:]}
	s.size.Rows, _ = strconv.Atoi(group(1)) // both are digits
	s.size.Cols, _ = strconv.Atoi(group(2))
	return s.expand(src)
}

// A scrambleText is a text cut around a scramble.
type scrambleText struct {
	before, moves, after string
	size                 solver.Size
}

func (s scrambleText) with(board solver.Board) string { return s.before + board.String() + s.after }

// expand leaves src as it is if it has a board of its own, which the moves may solve.
func (s scrambleText) expand(src *source) error {
	original := src.text
	_, err := src.read(len(original))
	noBoard := errors.Is(err, ErrNoBoard)
	if !s.size.Valid() {
		if noBoard {
			_, err = solver.NewBoard(s.size, nil)
			return err
		}
		return nil
	}

	// Any board in the scramble's place shows what goal the text gives it.
	standIn := solver.Standard(s.size).Swap(0, 1)
	src.text = s.with(standIn)
	reading, err := src.read(len(src.text))
	if err != nil && noBoard {
		return err
	}
	hasOwnBoard := !noBoard && !endsInGoalLabel(beforeDigits(s.after))
	if err != nil || reading.Puzzle.Board != standIn || hasOwnBoard {
		src.text = original
		return nil //nolint:nilerr // The text is then read as it was written.
	}
	if scramble.MatchString(s.after) {
		return phrase.Errorf("there are several scrambles: send one at a time")
	}
	board, notes, err := s.play(reading.Puzzle.Goal)
	src.text = s.with(board)
	src.notes = notes
	return err
}

func beforeDigits(text string) string {
	return text[:runes.Span(text, func(r rune) bool { return !runes.IsDigit(r) })]
}

// play makes the moves on the goal. They are the tiles' or the blank's, whichever can be made.
func (s scrambleText) play(goal solver.Board) (board solver.Board, notes []phrase.Phrase, err error) {
	isTypo := func(r rune) bool { return r == '\'' || runes.IsLetter(r) && !runes.OneOf("UDLRudlr", r) }
	if i := strings.IndexFunc(s.moves, isTypo); i >= 0 {
		typo := runes.Quote(s.moves[i : i+1])
		return goal, nil, phrase.Errorf("%s is not a move of a scramble: write U, D, L and R, with repeats like R2", typo)
	}
	r, err := moves.ReadAsWritten(s.moves, solver.Puzzle{Board: goal, Goal: goal})
	switch {
	case err != nil:
		return goal, nil, err
	case !r.Legal():
		return goal, nil, phrase.Errorf("move %d of the scramble cannot be made on a %v board: %s",
			len(r.Tiles)+1, s.size, r.Fault)
	case r.Blank:
		notes = append(notes, phrase.Count(r.Written,
			"I scrambled the goal with your %d move (U = the blank moves up).",
			"I scrambled the goal with your %d moves (U = the blank moves up)."))
	default:
		notes = append(notes, phrase.Count(r.Written,
			"I scrambled the goal with your %d move (U = the tile moves up).",
			"I scrambled the goal with your %d moves (U = the tile moves up)."))
	}
	return r.End, append(notes, find.RowsFirstNote(s.size)...), nil
}

// HasScramble reports whether a text has a size followed by moves, which Read takes for a board.
func HasScramble(text string) bool { return scramble.MatchString(clean.Text(text)) }
