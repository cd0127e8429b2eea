package bot

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// An order is the kind of board that someone wants dealt.
type order struct {
	goal solver.Board
	// distance is nil unless one was asked for. It is given the greatest on offer.
	distance func(farthest int) int
}

// A difficulty is so many quarters of the way to the farthest board.
const (
	easy = iota + 1
	medium
	hard
)

func quartersOfTheWay(quarters int) func(int) int {
	return func(farthest int) int { return (farthest*quarters + 3) / 4 }
}

var (
	errNoOrder = errors.New(`ask for easy, medium, hard or a number of moves, then perhaps a size such as 2x4 and a goal such as "to snail"`)

	goalClause = regexp.MustCompile(`(?is)(?:^|\s)(?:(?:to\b|goal\b:?|->|→)(.*)|(snail|blank-first|standard)\s*)$`)
	sizeWord   = regexp.MustCompile(`^(\d{1,3})[x×](\d{1,3})$`)
	// Six to ten digits may be a board written without spaces.
	distanceWord = regexp.MustCompile(`^-?(?:\d{1,5}|\d{11,})$`)
)

// readOrder reads "[DISTANCE] [SIZE] [to GOAL]", the first two in either order.
// It returns errNoOrder for text that may be a board instead.
func readOrder(text string) (order, error) {
	head, goalText := text, "standard"
	if found := goalClause.FindStringSubmatch(text); found != nil {
		head, goalText = strings.TrimSuffix(text, found[0]), found[1]+found[2]
	}
	var wanted order
	var size *solver.Size
	for word := range strings.FieldsSeq(strings.ToLower(head)) {
		word = strings.TrimRight(word, ",.!?")
		distance, sides := readDistance(word), sizeWord.FindStringSubmatch(word)
		switch {
		case distance != nil && wanted.distance == nil:
			wanted.distance = distance
		case sides != nil && size == nil:
			size = &solver.Size{Rows: digits(sides[1]), Cols: digits(sides[2])}
		case word != "moves" && word != "move":
			return order{}, errNoOrder
		}
	}
	var err error
	wanted.goal, err = readGoalOfSize(goalText, size)
	return wanted, err
}

func readDistance(word string) func(int) int {
	switch {
	case word == "easy":
		return quartersOfTheWay(easy)
	case word == "medium":
		return quartersOfTheWay(medium)
	case word == "hard":
		return quartersOfTheWay(hard)
	case distanceWord.MatchString(word):
		return func(int) int { return digits(word) }
	default:
		return nil
	}
}

// readGoalOfSize takes a nil size from the goal if that is a board, or else as 3x3.
func readGoalOfSize(text string, size *solver.Size) (solver.Board, error) {
	goal, err := notation.ReadGoal(text)
	if err != nil {
		return solver.Board{}, err
	}
	if size == nil {
		size = &solver.Size{Rows: 3, Cols: 3}
		if own, literal := goal.Size(); literal {
			size = &own
		}
	}
	if !size.Valid() {
		return solver.Board{}, fmt.Errorf("a board is from %[1]dx%[1]d to %[2]dx%[2]d", solver.MinSide, solver.MaxSide)
	}
	return goal.For(*size)
}

// digits converts what a pattern has shown to be a number, clamping one that is too large.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
