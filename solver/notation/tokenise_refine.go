package notation

import "strings"

// refine settles the tokens whose meaning depends on their neighbours.
func refine(tokens []token) []token {
	refined := make([]token, 0, len(tokens))
	for i := 0; i < len(tokens); i++ {
		t, ahead := tokens[i], tokens[i+1:]
		previous := token{kind: stop}
		if i > 0 {
			previous = tokens[i-1]
		}
		switch {
		case len(ahead) == 0:
		case t.kind == sizeWord && isRowWithX(t, previous, ahead[0]):
			refined = append(refined, token{kind: number, text: t.text[:1], gap: t.gap}, token{kind: blank, text: "x"})
			t = token{kind: number, text: t.text[2:]}
		case isSpacedSize(previous, tokens[i:]):
			t.kind, t.text = sizeWord, t.text+"x"+ahead[1].text
			i += 2
		case (isLetter(firstRune(t.text)) || t.text == "0" && !previous.isCell()) && ahead[0].kind == word && ahead[0].gap == " " && goalNamed(t.text+ahead[0].text) != "":
			t.kind, t.text = word, t.text+" "+ahead[0].text
			i++
		case isProseBlank(t, ahead[0]):
			t.kind = word
		case isItemNumber(previous, tokens[i:], i == 0):
			if t.kind = word; ahead[0].text == "." {
				i++
			}
		case strings.EqualFold(t.text, "to") && previous.isCell() && (ahead[0].kind == number || ahead[0].isCell() && ahead[1].isCell()):
			t.kind = arrow
		}
		refined = append(refined, t)
	}
	markComments(refined)
	return refined
}

// isRowWithX tells the row in "1x3 425 786" from the size in "2x3 123 450".
func isRowWithX(t, previous, next token) bool {
	isOtherRow := func(other token) bool {
		return other.kind == number && len(other.text) == 3 && !strings.ContainsAny(other.text, t.text+"0")
	}
	return len(t.text) == 3 && t.text[0] != t.text[2] && (isOtherRow(previous) || isOtherRow(next))
}

// isSpacedSize finds "2 by 3", and "2 x 3" or "2*3" with no cells around it.
func isSpacedSize(previous token, tokens []token) bool {
	if len(tokens) < 4 || tokens[0].kind != number || tokens[2].kind != number {
		return false
	}
	between := strings.ToLower(tokens[1].text)
	apart := !previous.isCell() && !tokens[3].isCell()
	return (between == "by" || apart && (between == "x" || between == "*")) && sizePattern.MatchString(tokens[0].text+"x"+tokens[2].text)
}

// isProseBlank finds the "blank" of "blank in the middle".
func isProseBlank(t, next token) bool {
	return t.kind == blank && listed(everydayBlankWords, strings.ToLower(t.text)) &&
		next.kind == word && next.gap == " " && senseOf(next.text) == noSense && goalNamed(next.text) == ""
}

// isItemNumber finds the numbers of "row 2:", and of "2)" or "2." at the start of a line.
func isItemNumber(previous token, tokens []token, first bool) bool {
	t, next := tokens[0], tokens[1]
	if t.kind != number || len(t.text) > 2 {
		return false
	}
	startsLine := strings.HasSuffix(strings.TrimRight(t.gap, " "), "\n") || first && strings.TrimSpace(t.gap) == ""
	switch {
	case next.text == ":" && next.gap == "":
		return startsLine || previous.kind == word
	case next.text == "." && next.gap == "" && len(tokens) > 3:
		return startsLine && tokens[2].gap == " " && tokens[2].kind == number && (tokens[3].text != "." || tokens[3].gap != "")
	}
	return startsLine && strings.HasPrefix(next.gap, ") ")
}

// markComments sets aside each comment that has too few numbers to hold a board.
func markComments(tokens []token) {
	for _, line := range lines(tokens) {
		for i := range line {
			if !startsComment(line[i:]) {
				continue
			}
			if comment := line[i:]; countDigits(comment) < gluedBoard && countNumbers(comment) < 3 {
				for j := range comment {
					comment[j].aside = true
				}
			}
			break
		}
	}
}

func startsComment(tokens []token) bool {
	lastLine := tokens[0].gap[strings.LastIndexByte(tokens[0].gap, '\n')+1:]
	switch t := tokens[0]; {
	case t.kind == word && t.text[0] == '#':
		return t.gap != ""
	case t.kind == mark && (t.text[0] == '#' || t.text == "--"):
		tokens = tokens[1:]
	case strings.Contains(lastLine, "//") && len(tokens) == 1 && len(t.text) < 3:
		return true
	case !strings.Contains(lastLine, "//") && !strings.Contains(lastLine, " %"):
		return false
	}
	if len(tokens) > 1 && tokens[0].kind == number && senseOf(tokens[1].text) < towards {
		tokens = tokens[1:]
	}
	return len(tokens) > 0 && (tokens[0].kind == word || tokens[0].kind == sizeWord) && senseOf(tokens[0].text) != towards
}

func countNumbers(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind == number {
			count++
		}
	}
	return count
}

func countDigits(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind == number {
			count += len(t.text)
		}
	}
	return count
}
