package lex

import (
	"strings"

	"puzzlebot/solver/notation/internal/runes"
)

// markComments flags the tokens of comments, and sets aside each comment that
// has too few numbers to hold a board.
func markComments(tokens []Token) {
	inBlock := false // from /* to */
	for i, t := range tokens {
		if strings.HasPrefix(t.Text, "*") {
			opens := strings.HasSuffix(t.Gap.Text, "/") && (i == 0 || t.Gap.Text != "/")
			closes := strings.HasPrefix(tokens[i+1].Gap.Text, "/")
			inBlock = opens || inBlock && !closes
		}
		tokens[i].Commented = inBlock
	}
	for _, line := range Lines(tokens) {
		markLineComment(line)
	}
}

func markLineComment(line []Token) {
	for i, t := range line {
		body, signed := afterCommentSign(line[i:], i == 0)
		isText := signed && readsAsComment(t, body)
		isNumbered := t.Kind == Word && t.Text[0] == '#'
		if !isNumbered && (isText || signed && i == 0) {
			for j := range body {
				body[j].Commented = true
			}
		}
		if isText {
			aside := !mayHoldBoard(line[i:])
			for j := i; j < len(line); j++ {
				line[j].Aside = aside
			}
			return
		}
	}
}

// afterCommentSign returns what follows the #, --, // or % that a line starts with.
func afterCommentSign(line []Token, startsLine bool) (body []Token, ok bool) {
	t := line[0]
	switch {
	case t.Kind == Mark && t.Text[0] == '#', t.Text == "--":
		return line[1:], true
	case t.Text[0] == '#':
		return line, t.Gap.Text != ""
	case t.Gap.Has(Slash | Semicolon | Other):
		lead := t.Gap.After(Newline)
		opensLine := startsLine && runes.OneOf("%;", runes.First(strings.TrimSpace(lead)))
		return line, opensLine || strings.Contains(lead, "//") || strings.Contains(lead, " %")
	}
	return nil, false
}

// readsAsComment tells words after a sign from the rest of a board in which the
// sign is the blank or parts the rows.
func readsAsComment(sign Token, body []Token) bool {
	if sign.Gap.Has(Slash) && len(body) == 1 && len(sign.Text) < 3 {
		return true
	}
	if len(body) > 1 && body[0].Kind == Number && !body[1].Is(Towards|Start|Goal) {
		body = body[1:]
	}
	return len(body) > 0 && (body[0].Kind == Word || body[0].Kind == Size) && !body[0].Is(Towards)
}

func mayHoldBoard(tokens []Token) bool {
	numbers, digits := 0, 0
	for _, t := range tokens {
		if t.Kind == Number {
			numbers++
			digits += len(t.Text)
		}
	}
	return numbers >= 3 || digits >= GluedBoard
}
