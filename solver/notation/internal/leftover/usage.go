package leftover

import (
	"slices"

	"puzzlebot/solver/notation/internal/lex"
)

// A Use is what a reading made of a token. Of two uses, the later in this list holds.
type Use uint8

// Another puzzle's rules are looked for in all but what is a Board or Used.
const (
	Unused  Use = iota
	Remark      // part of a pasted reply, whose talk of other goals asks for nothing
	Skipped     // tells of a board, or lies between the steps of a log, and so is not quoted
	Stray       // numbers that are much like a board, but are none
	Moves       // read as moves, whose replay names what it skipped
	Board       // the cells of a board; any words among them are Skipped
	Used

	Doubtful   // quoted, whatever the caller has understood
	Conflict   // says of the board what cannot be so
	UnreadGoal // describes a goal too loosely
	SecondGoal // a goal that no board was given
)

// A Usage records what a reading made of a text. The zero Usage has used nothing.
type Usage struct {
	// GoalDrawn is set if the goal was written as a board, which words can then only describe.
	GoalDrawn bool

	spans []span
}

// A span is in bytes, so that it holds for the tokens of any prefix of the text.
type span struct {
	from, to int
	use      Use
}

// Mark records a use of tokens that stand together.
func (u *Usage) Mark(use Use, tokens []lex.Token) {
	if len(tokens) > 0 {
		last := tokens[len(tokens)-1]
		u.spans = append(u.spans, span{tokens[0].Offset, last.Offset + len(last.Text), use})
	}
}

// WithMoves returns a copy of the usage with Moves between two offsets.
func (u Usage) WithMoves(from, to int) Usage {
	u.spans = append(slices.Clip(u.spans), span{from, to, Moves})
	return u
}

// A token is a piece of the text, with its use.
type token struct {
	*lex.Token
	use Use
}

func (t token) isUsed() bool { return t.use == Used || t.use == Board }

func (u Usage) withUses(plain []lex.Token) []token {
	tokens := make([]token, len(plain))
	for i := range plain {
		tokens[i].Token = &plain[i]
	}
	for _, s := range u.spans {
		first, _ := slices.BinarySearchFunc(tokens, s.from, func(t token, offset int) int { return t.Offset - offset })
		for i := first; i < len(tokens) && tokens[i].Offset < s.to; i++ {
			use := s.use
			if use == Board && (tokens[i].Kind == lex.Word || tokens[i].Aside) {
				use = Skipped
			}
			tokens[i].use = max(tokens[i].use, use)
		}
	}
	return tokens
}
