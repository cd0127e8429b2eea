package game

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// An Order is the kind of board that someone wants dealt.
type Order struct {
	Goal solver.Board
	// GoalGiven is set if the order names the goal.
	GoalGiven bool
	// Boards is how many are wanted.
	Boards int
	// distance is nil unless one was asked for. It is given the greatest on offer.
	distance func(farthest int) int
}

// MaxBatch is the most boards in one Order.
const MaxBatch = 100

// A difficulty is so many quarters of the way to the farthest board.
const (
	easy = iota + 1
	medium
	hard
)

func quartersOfTheWay(quarters int) func(int) int {
	return func(farthest int) int { return (farthest*quarters + 3) / 4 }
}

// The faults of an order, beside those of its goal.
var (
	ErrNoOrder = errors.New("not an order for a board")
	ErrSize    = errors.New("no board has that size")
	ErrBatch   = phrase.Errorf("I deal from 1 to %d boards at a time", MaxBatch)
	ErrLabels  = phrase.Errorf("the boards that I make have tiles numbered from 1, so the goal needs those too")
)

var (
	goalClause = regexp.MustCompile(`(?is)(?:^|\s)(?:to\b|goal\b:?|->|→)(.*)$`)
	sizeWord   = regexp.MustCompile(`^(\d{1,3})[x×](\d{1,3})$`)
	batchWord  = regexp.MustCompile(`^x-?\d+$`)
	// Six to ten digits may be a board written without spaces.
	distanceWord = regexp.MustCompile(`^-?(?:\d{1,5}|\d{11,})$`)
)

// ReadOrder reads a distance, a size, a batch such as "x12" and a goal's name in any order,
// or "to GOAL" last. It returns ErrNoOrder for text that may be a board instead.
func ReadOrder(text string, usual notation.Goal) (Order, error) {
	head, goalText := text, ""
	if found := goalClause.FindStringSubmatch(text); found != nil {
		head = strings.TrimSuffix(text, found[0])
		goalText = found[1]
	}
	order := Order{Boards: 1}
	var size *solver.Size
	for word := range strings.FieldsSeq(strings.ToLower(head)) {
		word = strings.TrimRight(word, ",.!?")
		distance := readDistance(word)
		sides := sizeWord.FindStringSubmatch(word)
		switch {
		case distance != nil && order.distance == nil:
			order.distance = distance
		case batchWord.MatchString(word):
			order.Boards = digits(word[1:])
		case sides != nil && size == nil:
			size = &solver.Size{Rows: digits(sides[1]), Cols: digits(sides[2])}
		case goalText == "" && (word == "snail" || word == "blank-first" || word == "standard"):
			goalText = word
		case word != "moves" && word != "move" && word != "goals" && word != "in":
			return Order{}, ErrNoOrder
		}
	}
	if order.Boards < 1 || order.Boards > MaxBatch {
		return Order{}, ErrBatch
	}
	order.GoalGiven = goalText != ""
	var err error
	order.Goal, err = readGoalOfSize(goalText, usual, size)
	return order, err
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
// The usual goal serves where none is given and it fits the size, and has numbered tiles.
func readGoalOfSize(text string, usual notation.Goal, size *solver.Size) (_ solver.Board, err error) {
	goal := usual
	if own, literal := usual.Size(); literal && size != nil && *size != own || !usual.Labels().Numbered() {
		goal = notation.Goal{}
	}
	if text != "" {
		if goal, err = notation.ReadGoal(text); err != nil {
			return solver.Board{}, err
		}
	}
	if !goal.Labels().Numbered() {
		return solver.Board{}, ErrLabels
	}
	if size == nil {
		size = &solver.Size{Rows: 3, Cols: 3}
		if own, literal := goal.Size(); literal {
			size = &own
		}
	}
	if !size.Valid() {
		return solver.Board{}, ErrSize
	}
	return goal.For(*size)
}

// digits converts what a pattern has shown to be a number, clamping one that is too large.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
