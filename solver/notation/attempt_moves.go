package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

const maxMoves = 1000

var (
	errTooManyMoves = errors.New("there are more than 1,000 moves, which is the most I check")

	conventionPrefix = regexp.MustCompile(`(?i)\b(tiles?|blank)( (moves?|letters|numbers|directions))? *$`)
	leadingPrefix    = regexp.MustCompile(`(?i)^[^\pL\pN↑↓←→]*(?:(?:my |the )?(?:moves?|solution|path) *: *)?(?:the )?(tiles?|blank)\b`)
	listNumber       = regexp.MustCompile(`(?i)(?:^|\s)(?:(?:step|move) *\d+ *[.):]|\d+[.)] )`)
	moveCount        = regexp.MustCompile(`(?i)[(\[\n] *\d+ +(?:moves?|steps?)\b`)
	looseNumber      = regexp.MustCompile(`[^\pL\pN↑↓←→](\d+)`)
	camelHump        = regexp.MustCompile(`([a-z])([A-Z])`)
)

// Words that may stand among moves without being any.
const moveFillers = " move moves solution path answer my is the then and slide tile tiles letters numbers directions to of" +
	" actions action direction dir please "

// A move names a tile, a direction, or both.
type move struct {
	tile      int
	direction solver.Direction
}

// moves are a solution as it was written, before a board gives it meaning.
type moves struct {
	list               []move
	numbered, directed bool       // what each move names
	forced             Convention // TileNumbers if the writer chose none
	speedStyle         bool       // capitals, counts or arrows, which suggest that the tile moves
	digits             []string   // the numbers as written, when the moves are nothing else
}

// A moveWord is a number, or a direction written as a letter, word or arrow.
type moveWord struct {
	text      string
	direction solver.Direction
}

func (w moveWord) isDirection() bool { return !isDigit(firstRune(w.text)) }

func readMoves(text string) (moves, error) {
	var m moves
	if prefix := leadingPrefix.FindStringSubmatch(text); prefix != nil {
		m.forced, text = TileLetters, text[len(prefix[0]):]
		if strings.EqualFold(prefix[1], "blank") {
			m.forced = BlankLetters
		}
	}
	text = moveCount.ReplaceAllString(text, " ")
	if items := listNumber.FindAllString(text, 2); len(items) == 2 && strings.Contains(items[0], "1") && strings.Contains(items[1], "2") {
		text = listNumber.ReplaceAllString(text, " ")
	}
	words, err := lexMoves(text)
	if err != nil {
		return m, err
	}
	words = dropJoiningArrows(words)
	switch {
	case len(words) == 0:
		return m, errNoMoves
	case words[0].isDirection():
		if loose := looseNumber.FindStringSubmatch(text); loose != nil {
			return m, notRepeats(loose[1])
		}
		return m, m.addDirections(words)
	}
	return m, m.addTiles(words)
}

// addDirections reads directions, each with an optional count after it.
func (m *moves) addDirections(words []moveWord) error {
	m.directed = true
	for i, w := range words {
		count := 1
		if !w.isDirection() {
			if count = wholeNumber(w.text) - 1; !words[i-1].isDirection() || count == -1 {
				return notRepeats(w.text)
			}
			w = words[i-1]
			m.speedStyle = true
		}
		if count < 0 || len(m.list)+count > maxMoves {
			return errTooManyMoves
		}
		m.speedStyle = m.speedStyle || strings.Trim(w.text, directionLetters+directionArrows) == ""
		m.list = append(m.list, slices.Repeat([]move{{direction: w.direction}}, count)...)
	}
	return nil
}

func notRepeats(text string) error {
	return fmt.Errorf("%s is not a number of repeats: write them like R2", quote(text))
}

func notAMove(text string) error {
	return fmt.Errorf("%s is not a move: write tile numbers, or U, D, L and R", quote(text))
}

// addTiles reads tile numbers, either all with a direction after them or none.
func (m *moves) addTiles(words []moveWord) error {
	m.numbered, m.directed = true, slices.ContainsFunc(words, moveWord.isDirection)
	step := 1
	if m.directed {
		step = 2
	}
	for written := range slices.Chunk(words, step) {
		first, last := written[0], written[len(written)-1]
		if first.isDirection() || last.isDirection() != m.directed {
			return errors.New("the moves mix tile numbers and directions: give one kind, or a direction after every tile")
		}
		tile, err := strconv.Atoi(first.text)
		if err != nil {
			tile = 1<<31 - 1 // a tile of no board, unless its digits are split
		}
		m.list = append(m.list, move{tile, last.direction})
		if !m.directed {
			m.digits = append(m.digits, first.text)
		}
	}
	return nil
}

// splitDigits reads "586" as three moves when every tile is one digit.
func (m moves) splitDigits(size solver.Size) moves {
	isSingle := func(digits string) bool { return len(digits) == 1 || digits[0] == '0' }
	if m.digits == nil || size.Cells() > 10 || isSingle(m.digits[0]) || slices.ContainsFunc(m.digits[:len(m.digits)-1], isSingle) {
		return m
	}
	m.list = nil
	for _, digit := range strings.Join(m.digits, "") {
		m.list = append(m.list, move{tile: int(digit - '0')})
	}
	return m
}

// dropJoiningArrows removes the arrows of "5 → 8 → 6" and "up → left".
func dropJoiningArrows(words []moveWord) []moveWord {
	for i, w := range words {
		if (w.text == "→") != (i%2 == 1) || len(words)%2 == 0 || i%2 == 0 && strings.Contains(directionArrows, w.text) {
			return words
		}
	}
	return slices.DeleteFunc(words, func(w moveWord) bool { return w.text == "→" })
}

func lexMoves(text string) ([]moveWord, error) {
	var words []moveWord
	for text != "" {
		r := firstRune(text)
		length := len(string(r))
		switch {
		case isDigit(r):
			length = span(text, isDigit)
			words = append(words, moveWord{text: text[:length]})
		case isLetter(r):
			length = span(text, isLetter)
			directions, ok := directionsIn(text[:length])
			if !ok {
				return nil, notAMove(text[:length])
			}
			words = append(words, directions...)
		case oneOf(directionArrows, r):
			words = append(words, moveWord{string(r), solver.Direction(slices.Index([]rune(directionArrows), r))})
		case r == blankSign || r == '^':
			return nil, notAMove(string(r))
		}
		text = text[length:]
	}
	return words, nil
}

// directionsIn reads a direction word, or letters or words that are run together.
func directionsIn(text string) (words []moveWord, ok bool) {
	lower := strings.ToLower(text)
	if direction, ok := directionNamed(lower); ok {
		return []moveWord{{text, direction}}, true
	}
	if listed(moveFillers, lower) {
		return nil, true
	}
	parts := strings.Split(text, "")
	if strings.Trim(lower, "udlr上下左右") != "" {
		parts = strings.Fields(camelHump.ReplaceAllString(text, "$1 $2"))
	}
	for _, part := range parts {
		direction, ok := directionNamed(strings.ToLower(part))
		if !ok {
			return nil, false
		}
		words = append(words, moveWord{part, direction})
	}
	return words, true
}

func directionNamed(name string) (solver.Direction, bool) {
	switch name {
	case "u", "up", "north", "arriba", "cima", "haut", "oben", "hoch", "вверх", "上":
		return solver.Up, true
	case "d", "down", "south", "abajo", "baixo", "bas", "unten", "runter", "вниз", "下":
		return solver.Down, true
	case "l", "left", "west", "izquierda", "esquerda", "gauche", "links", "влево", "左":
		return solver.Left, true
	case "r", "right", "east", "derecha", "direita", "droite", "rechts", "вправо", "右":
		return solver.Right, true
	}
	return 0, false
}
