package intent

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"puzzlebot/solver/notation"
)

// A kind says what a word is made of.
type kind uint8

// They are in the order of wordPattern's groups.
const (
	board kind = iota
	size
	number
	moveLetters
	plain
	// label is a plain word that is written on a tile.
	label
)

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(` + strings.Join([]string{
		board:       regexp.QuoteMeta(notation.BoardMark),
		size:        `\d+(?: ?(?:by|\*) ?|[x×] ?| [x×] )\d+`, // but "20 x12" is a batch
		number:      `(?:\B[-−])?\d+`,
		moveLetters: `\b[udlr]\d*(?:[ ,/]*[udlr]\d*)+\b|(?-i:\b[UDLR]\d*\b)|[상하좌우]{3,}`,
		plain:       `\b(?:id)?a\*|\bc\+\+|\b(?:h\d|u8|u16|u32|u64|u128)\b|\p{Latin}+(?:['’]\p{Latin}+)*|[^\PL\p{Latin}]+|[↑↓←→]`,
	}, ")|(") + ")")
})

// A word is any piece of a text that means something.
type word struct {
	kind kind
	// text is in lower case, without apostrophes. A label is as it is on its tile.
	text     string
	from, to int
	// startsClause is set after punctuation that may part two requests.
	startsClause bool
	// denied is set in what a denial covers.
	denied bool
}

var spelling = strings.NewReplacer("'", "", "’", "", "−", "-", "*", "star")

// wordsOf returns at most limit words, or all for -1.
func wordsOf(text string, limit int) (words []word) {
	end := 0
	for _, groups := range wordPattern().FindAllStringSubmatchIndex(text, limit) {
		w := word{from: groups[0], to: groups[1]}
		for groups[2+2*w.kind] < 0 {
			w.kind++
		}
		w.text = spelling.Replace(strings.ToLower(text[w.from:w.to]))
		gap := text[end:w.from]
		w.startsClause = strings.ContainsAny(gap, ".,;:!?()\n") && gap != "(" // as in len(path)
		words = append(words, w)
		end = w.to
	}
	return words
}

var numberRun = regexp.MustCompile(`(?i)[\d_](?:[\d_x\s,/|\[\]]*[\d_])?`)

// markFaultyBoard keeps the numbers of a board that could not be read from being taken for moves.
func markFaultyBoard(prose string) string {
	const fewestCells, usualCells = 6, 9
	if strings.Contains(prose, notation.BoardMark) {
		return prose
	}
	return numberRun.ReplaceAllStringFunc(prose, func(run string) string {
		cells := len(wordsOf(run, -1))
		if cells == 1 {
			cells = len(run)
		}
		hasBlankOrRows := strings.ContainsAny(run, "_/|[") || strings.Contains(" "+run, " 0")
		if cells == usualCells || cells >= fewestCells && hasBlankOrRows {
			return notation.BoardMark
		}
		return run
	})
}

// namesLetters reports whether a word has each of the four once, and so may be the name of their notation.
func (w word) namesLetters() bool {
	if w.kind != moveLetters {
		return false
	}
	letters := slices.Sorted(slices.Values([]rune(w.text)))
	return strings.TrimLeft(string(letters), " ,/") == "dlru"
}

func (w word) isBoard() bool { return w.kind == board }
