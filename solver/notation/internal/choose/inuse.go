package choose

import (
	"slices"
	"strings"

	"puzzlebot/solver/notation/internal/leftover"
	"puzzlebot/solver/notation/internal/lex"
	"puzzlebot/solver/phrase"
)

// inUse leaves out the boards that add nothing to the question: those in a
// reply's remarks or in commented-out code, and those that repeat the one before.
func (t *text) inUse(boards []attempt) (used []attempt, notes []phrase.Phrase) {
	if len(boards) == 0 {
		return nil, nil
	}
	if drawn := t.drawnInReply(boards); drawn > 0 {
		t.hideRemarks(boards[drawn-1].Last+1, drawn == 1)
	}
	count := len(boards)
	if boards = slices.DeleteFunc(boards, func(a attempt) bool { return t.tokens[a.First].Kind == lex.Stop }); len(boards) < count {
		notes = []phrase.Phrase{phrase.New("I used the board and goal that are drawn, not the boards in the text after them.")}
	}
	boards = withoutRepeats(boards)

	// A comment may still show the goal of the code beside it.
	inComment := func(a attempt) bool { return t.tokens[a.First].Commented }
	live := slices.DeleteFunc(slices.Clone(boards), inComment)
	if !slices.ContainsFunc(live, attempt.Sound) || len(live) == len(boards) || len(boards) == 2 && boards[0].label.isExplicit() != boards[1].label.isExplicit() {
		return boards, notes
	}
	t.tokens = slices.Clone(t.tokens)
	for i, token := range t.tokens {
		if token.Commented {
			t.tokens[i].Sense = 0
		}
	}
	return withoutRepeats(live), append(notes, phrase.New("I left out the boards that are in comments."))
}

// withoutRepeats merges each board into the same one before it, unless just
// one of them is called the goal.
func withoutRepeats(boards []attempt) (kept []attempt) {
	for _, a := range boards {
		if len(kept) > 0 {
			last := &kept[len(kept)-1]
			if slices.Equal(a.Numbers, last.Numbers) && (a.flat || last.flat || a.Size == last.Size) && a.label.isExplicit() == last.label.isExplicit() {
				if last.Last = a.Last; last.flat {
					last.Size, last.flat = a.Size, a.flat
				}
				continue
			}
		}
		kept = append(kept, a)
	}
	return kept
}

// drawnInReply recognises a reply such as the bot's own, and counts the boards
// that it draws: two that are a board and its goal, or one with an answer
// above it or the name of its goal below.
func (t text) drawnInReply(boards []attempt) int {
	inRows := func(a attempt) bool { return slices.ContainsFunc(t.tokens[a.First+1:a.Last+1], lex.Token.StartsLine) }
	isDrawn := func(a attempt) bool { return t.tokens[a.First].StartsLine() || a.label.pull == pointed }
	headline := firstOf(boards[0].lead, reach)
	isAnswer := countsMoves(headline) || slices.ContainsFunc(firstOf(headline, 2), func(t lex.Token) bool { return strings.HasSuffix(t.Gap.Text+t.Text, "-1") })
	switch {
	case len(boards) > 2 && inRows(boards[1]) && boards[1].label.pull >= direct && !slices.ContainsFunc(boards[2:], isDrawn):
		return 2
	case (isAnswer || t.namesGoalAt(boards[0].Last+1)) && boards[0].Last > boards[0].First && !slices.ContainsFunc(boards[1:], isDrawn):
		return 1
	}
	return 0
}

// namesGoalAt reports whether tokens such as "goal: standard" begin at a place.
func (t text) namesGoalAt(at int) bool {
	words := firstOf(t.tokens[at:], 3)
	return words[0].Is(lex.Goal) && words[len(words)-1].Is(lex.Names)
}

func countsMoves(tokens []lex.Token) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1].Kind == lex.Number && tokens[i].Is(lex.Moves) {
			return true
		}
	}
	return false
}

// hideRemarks turns what follows a drawing into stops. After a board alone it
// spares whatever is not a sentence, such as a goal that someone added.
func (t *text) hideRemarks(from int, alone bool) {
	if t.namesGoalAt(from) {
		from += len(firstOf(t.tokens[from:len(t.tokens)-1], 3))
	}
	t.tokens = slices.Clone(t.tokens)
	for rest := t.tokens[from : len(t.tokens)-1]; len(rest) > 0; {
		end := 1
		for end < len(rest) && !rest[end].StartsLine() && rest[end-1].Text != "." {
			end++
		}
		sentence := rest[:end]
		words := len(slices.DeleteFunc(slices.Clone(sentence), func(t lex.Token) bool { return !isWord(t) }))
		if rest = rest[end:]; alone && !countsMoves(sentence) && (words < 5 || sentence[end-1].Text != ".") {
			continue
		}
		t.usage.Mark(leftover.Remark, sentence)
		for i, token := range sentence {
			if alone || token.IsCell() {
				sentence[i] = lex.Token{Kind: lex.Stop, Text: ".", Offset: token.Offset, Gap: token.Gap}
			}
		}
	}
}
