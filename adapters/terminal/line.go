package terminal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"puzzlebot/bot"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A kind is the part that a line can play in a message. Kinds only decide where
// a message ends: the bot gets its lines untouched and does the reading.
type kind uint8

const (
	empty   kind = iota
	command      // a verb that takes no board
	prose        // other words
	label        // a comment, or words that end in a colon
	size         // the line above a board that gives its side
	frame        // a border or a bracket
	fence        // the start or end of a code block
	row          // part of a board
	board        // a whole board, right or wrong
)

type line struct {
	text    string
	origin  origin
	kind    kind
	numbers int  // how many cells it seems to hold
	cells   int  // of the board that it is on its own, if any
	goal    bool // it begins with a goal's word or an arrow
}

var (
	commandWord = verbPattern(false)
	boardVerb   = verbPattern(true)
	movesWord   = regexp.MustCompile(`(?i)^\s*(:\s|(moves|solution)\b\s*[^\s?])`)
	sizeLine    = regexp.MustCompile(`^(\d|10)(\s*[x×]\s*(\d|10))?$`)
	notCells    = regexp.MustCompile(`(^|\s)(#|//).*|\b\d+[x×]\d+\b`)
	cell        = regexp.MustCompile(`\p{Nd}+|:[a-z_]+:`)
	severalRows = regexp.MustCompile(`\d{9}|\S\s*(/|;|\\n|[\])}],?\s*[\[({])\s*[\w*.]`)
)

// verbPattern matches a line that begins with a word for a verb that does, or
// does not, take a board. It is made on first use, so that other commands start sooner.
func verbPattern(takesBoard bool) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var words []string
		for _, verb := range bot.Verbs() {
			if verb.TakesBoard == takesBoard {
				for _, word := range verb.Words {
					words = append(words, regexp.QuoteMeta(word))
				}
			}
		}
		return regexp.MustCompile(`(?i)^[^\pL\d]*(` + strings.Join(words, "|") + `)(\PL|$)`)
	})
}

func newLine(text string, how origin) line {
	l := line{text: text, origin: how, goal: notation.IntroducesGoal(text)}
	l.cells = lines{l}.cells()
	trimmed := strings.TrimSpace(text)
	content := notCells.ReplaceAllString(trimmed, "")
	found := cell.FindAllString(content, -1)
	l.numbers = len(found)
	if l.numbers == 1 && found[0][0] != ':' {
		l.numbers = len([]rune(found[0])) // digits with nothing between them
	}
	switch {
	case trimmed == "" && len(text) <= notation.MaxText:
		l.kind = empty
	case strings.Count(text, "```")%2 == 1:
		l.kind = fence
	case isQuit(text) || commandWord().MatchString(text) && l.cells == 0 && !strings.HasSuffix(trimmed, ":"):
		l.kind = command
	case sizeLine.MatchString(trimmed):
		l.kind = size
	case l.numbers > 8 || l.cells > 8 || l.numbers > 2 && severalRows.MatchString(content):
		l.kind = board
	case l.numbers > 1 && l.words() <= 4 || l.numbers == 1 && l.words() == 0:
		l.kind = row
	case strings.HasSuffix(trimmed, ":") || strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//"):
		l.kind = label
	case !strings.ContainsFunc(text, unicode.IsLetter) && trimmed != "?":
		l.kind = frame
	default:
		l.kind = prose
	}
	return l
}

// words counts runs of letters, but for those short enough to be a blank.
func (l line) words() (count int) {
	content := cell.ReplaceAllString(notCells.ReplaceAllString(l.text, ""), " ")
	for word := range strings.FieldsFuncSeq(content, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 1 {
			count++
		}
	}
	return count
}

func (l line) isVerb() bool { return boardVerb().MatchString(l.text) }

// isRequest tells a message for the bot from the words in a solver's output.
func (l line) isRequest() bool {
	return l.kind == command || l.isVerb() && (l.cells > 0 || l.kind == prose && l.numbers == 0 && l.words() <= 1)
}

// side is the number of rows that a size line announces.
func (l line) side() int {
	side, _ := strconv.Atoi(cell.FindString(l.text)) // sizeLine has matched
	return side
}

type lines []line

func (ls lines) text() string {
	texts := make([]string, len(ls))
	for i, l := range ls {
		texts[i] = l.text
	}
	return strings.Join(texts, "\n")
}

// board is what the lines read as, or the zero Board.
func (ls lines) board() solver.Board {
	contents, _ := notation.Read(ls.text(), notation.Hints{}) // a faulty board leaves them empty
	reading, _ := contents.One()
	return reading.Puzzle.Board
}

func (ls lines) cells() int { return ls.board().Size().Cells() }

// is reports whether there is a line at i and it has one of the kinds.
func (ls lines) is(i int, kinds ...kind) bool {
	return i < len(ls) && slices.Contains(kinds, ls[i].kind)
}

// skip returns the first index from i whose line has none of the kinds.
func (ls lines) skip(i int, kinds ...kind) int {
	for ls.is(i, kinds...) {
		i++
	}
	return i
}
