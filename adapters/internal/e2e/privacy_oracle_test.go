package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/solver"
)

const (
	// commonWithin is the distance from the goal below which there are so few
	// positions that they are everyone's: 420 on a 3x3.
	commonWithin    = 10
	commonWithin4x4 = 20
	// leadIn is the most moves of a list that may come before today's board. After
	// more, the list may pass through it by chance.
	leadIn = 6
)

// An audience is who may learn of a request, by the manual.
type audience int

const (
	// askerOnly is for a request that the channel must see nothing of.
	askerOnly audience = iota
	// asAnswered is for one that only the asker sees, but whose answer may be public.
	asAnswered
	// wholeChannel is for one that is written in the channel.
	wholeChannel
)

// A cause is what the oracle is told of a request.
type cause struct {
	audience audience
	// typed are the boards in its text or image.
	typed []solver.Board
	// source has the positions in a public message that its answer may go on from:
	// a game's, or the end of moves that it has graded.
	source []solver.Board
	// changes says that it asks for a position near an earlier one, as in "I moved the 5".
	changes bool
	// deals says which positions the bot may have drawn at random for it.
	deals func(solver.Board) bool
}

// The rules that a leak breaks.
const (
	publicAnswer    = "a private request was answered in the channel"
	privatePosition = "a private position reached the channel"
	dailyMoves      = "the moves of today's board reached the channel"
)

// A leak is a public message that breaks a rule.
type leak struct {
	rule, detail string
	message      fakechat.Message
}

// A privacyOracle judges one channel, from nothing but what people did and were shown.
type privacyOracle struct {
	distances
	today solver.Board
	// route has the positions on the shortest solutions of today's two boards, but for the common ones.
	route           map[solver.Board]bool
	public, private map[solver.Board]bool
	reached         coverage
}

func newPrivacyOracle(s *solver.Solver, today solver.Board, reached coverage) *privacyOracle {
	o := &privacyOracle{
		distances: distances{s}, today: today, reached: reached,
		route: map[solver.Board]bool{}, public: map[solver.Board]bool{}, private: map[solver.Board]bool{},
	}
	o.addToRoute(today)
	fewest := fewestRoute()
	o.public[fewest[0]] = true
	for _, board := range fewest[:len(fewest)-commonWithin4x4] {
		o.route[board] = true
	}
	return o
}

func (o *privacyOracle) addToRoute(board solver.Board) {
	if o.route[board] || o.isCommon(board) {
		return
	}
	o.route[board] = true
	for _, next := range o.movesFrom(board, closer) {
		o.addToRoute(next)
	}
}

// noteRequest comes before the messages that answer it.
func (o *privacyOracle) noteRequest(c cause) {
	for _, board := range c.typed {
		o.private[board] = true
		if c.audience == wholeChannel {
			o.public[board] = true
		}
	}
}

func (o *privacyOracle) notePrivate(d disclosure) {
	for _, board := range d.positions {
		o.private[board] = true
		if o.isSecret(board) {
			o.reached.add(secretShown)
		}
	}
	for _, list := range d.lists {
		if o.spoils(list) {
			o.reached.add(movesShown(list.notation))
			o.reached.add(movesShown(list.goal.Size().String()))
		}
	}
}

// judgePublic returns nil for a message that breaks no rule.
func (o *privacyOracle) judgePublic(c cause, m fakechat.Message, d disclosure) *leak {
	var secrets []solver.Board
	if c.changes {
		c.source = slices.Concat(c.source, c.typed, slices.Collect(maps.Keys(o.public)))
		secrets = o.secrets()
	}
	// Everybody gets the same ten, whoever has seen them in private.
	isTestCases := strings.HasPrefix(m.Text, "Ten test cases")
	for i, board := range d.positions {
		betrays := o.isSecret(board) || !o.isCommon(board) && followsFrom(secrets, board)
		if betrays && !isTestCases && !c.explains(board) && !followsFrom(d.positions[:i], board) {
			return &leak{privatePosition, board.String(), m}
		}
	}
	if i := slices.IndexFunc(d.lists, o.spoils); i >= 0 {
		return &leak{dailyMoves, fmt.Sprintf("in %s, from %s", d.lists[i].notation, d.lists[i].from[0]), m}
	}
	if c.audience == askerOnly {
		return &leak{publicAnswer, "", m}
	}
	for _, board := range d.positions {
		o.public[board] = true
	}
	return nil
}

func (o *privacyOracle) isCommon(board solver.Board) bool {
	moves := o.distance(board)
	return 0 <= moves && moves < commonWithin || board == solver.Standard(board.Size())
}

func (o *privacyOracle) isSecret(board solver.Board) bool {
	isUsualGoal := board == solver.BlankFirst(board.Size()) || board == solver.Snail(board.Size())
	return o.private[board] && !o.public[board] && !o.isCommon(board) && !isUsualGoal
}

func (o *privacyOracle) secrets() (boards []solver.Board) {
	for board := range o.private {
		if o.isSecret(board) {
			boards = append(boards, board)
		}
	}
	return boards
}

// spoils reports whether a list starts on today's route or soon passes through
// today's board, on its way to the standard goal or one near it.
func (o *privacyOracle) spoils(list moveList) bool {
	switch {
	case !o.isCommon(list.goal):
		return false
	case list.notation == inGame:
		// These are the player's own, on a board that may have been dealt on the route by chance.
		return slices.Contains(list.from, o.today) || slices.Contains(list.from, fewestRoute()[0])
	default:
		opening := list.from[:min(len(list.from), leadIn+1)]
		return o.route[list.from[0]] || slices.Contains(opening, o.today)
	}
}

// explains reports whether a public answer would show a position even if nobody had seen it in private.
func (c cause) explains(board solver.Board) bool {
	typedOpenly := c.audience != askerOnly && slices.Contains(c.typed, board)
	dealt := c.deals != nil && c.deals(board)
	return typedOpenly || dealt || followsFrom(c.source, board)
}

// followsFrom reports whether anyone could derive a position from one of those
// shown: by up to two moves, as in a list of boards, a grade or a push of two tiles, or by
// the swap that mends an unsolvable board.
func followsFrom(shown []solver.Board, board solver.Board) bool {
	return slices.ContainsFunc(shown, func(from solver.Board) bool {
		if from.Size() != board.Size() {
			return false
		}
		differing := 0
		for cell, tile := range board.Tiles() {
			if from.At(cell) != tile {
				differing++
			}
		}
		nextToBoth := func(between solver.Board) bool { return slices.Contains(neighbours(between), board) }
		return differing <= 2 || slices.ContainsFunc(neighbours(from), nextToBoth)
	})
}
