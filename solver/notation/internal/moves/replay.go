package moves

import (
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// A Replay is moves that were made on a board as far as they are legal.
type Replay struct {
	Style
	// Tiles slide in turn, and leave the board End.
	Tiles []solver.Tile
	End   solver.Board
	// Written counts all the moves. If Tiles has fewer, Fault says why.
	Written int
	Fault   phrase.Phrase
	// Impossible is set if a list of numbers has one that is no tile.
	Impossible bool
	// Claim is a count of moves that was given in place of any, or nil.
	Claim *int
	// Trace is set if the moves were worked out from a sequence of boards.
	Trace bool
	// Remarks say what was assumed or skipped, and Findings what was noticed.
	Remarks, Findings []phrase.Phrase
}

// Legal reports whether every move could be made.
func (r Replay) Legal() bool { return len(r.Tiles) == r.Written }

func (r Replay) reaches(goal solver.Board) bool { return r.Legal() && r.End == goal }

// Arrives reports whether the moves end at the puzzle's goal or a usual one.
// That is next to impossible by chance, so it confirms how they were read.
func (r Replay) Arrives(puzzle solver.Puzzle) bool {
	return r.reaches(puzzle.Goal) || r.Legal() && isUsualGoal(r.End) && r.End != puzzle.Board
}

func isUsualGoal(b solver.Board) bool {
	return b == solver.Standard(b.Size()) || b == solver.BlankFirst(b.Size()) || b == solver.Snail(b.Size())
}

// progress ranks the readings of one list.
func (r Replay) progress(puzzle solver.Puzzle) int {
	switch {
	case r.reaches(puzzle.Goal):
		return Max + 2
	case r.Arrives(puzzle):
		return Max + 1
	}
	return len(r.Tiles)
}

// play makes the moves in the list's own style.
func (l list) play(board solver.Board) Replay {
	r := Replay{Style: l.Style, End: board, Written: len(l.moves)}
	isNoTile := func(m move) bool { return m.tile == 0 || m.tile >= board.Size().Cells() }
	r.Impossible = !l.Directed && slices.ContainsFunc(l.moves, isNoTile)
	for _, m := range l.moves {
		tile, fault, ok := l.tileOf(m, r.End)
		if !ok {
			r.Fault = fault
			break
		}
		r.End, _ = r.End.Slide(tile)
		r.Tiles = append(r.Tiles, tile)
	}
	return r
}

func (s Style) tileOf(m move, board solver.Board) (tile solver.Tile, fault phrase.Phrase, ok bool) {
	if !s.Numbered {
		tile, ok = board.Mover(s.slide(m.direction))
		switch {
		case ok:
		case s.Blank:
			fault = phrase.New("the blank is at the edge and cannot move %s", name(m.direction))
		default:
			fault = phrase.New("no tile can slide %s into the blank", name(m.direction))
		}
		return tile, fault, ok
	}
	tile = solver.Tile(m.tile)
	d, adjacent := board.Direction(tile)
	switch {
	case m.tile == 0:
		fault = phrase.New("0 is the blank, not a tile")
	case m.tile >= board.Size().Cells():
		fault = phrase.New("there is no tile %d", m.tile)
	case !adjacent:
		fault = phrase.New("%d is not next to the blank", m.tile)
	case s.Directed && d != s.slide(m.direction):
		fault = phrase.New("%d can slide %s, not %s", m.tile, name(d), name(s.slide(m.direction)))
	default:
		ok = true
	}
	return tile, fault, ok
}

func name(d solver.Direction) phrase.Phrase {
	return [...]phrase.Phrase{
		solver.Up:    phrase.New("up"),
		solver.Down:  phrase.New("down"),
		solver.Left:  phrase.New("left"),
		solver.Right: phrase.New("right"),
	}[d]
}

// opposite returns the list with its directions meant the other way.
func (l list) opposite() list {
	l.Blank = !l.Blank
	return l
}

// best returns the list in the style that gets furthest.
func (l list) best(puzzle solver.Puzzle) list {
	l = l.eitherWay(puzzle)
	isTile := func(m move) bool { return m.tile != 0 }
	namesNoTiles := l.countsUp() || !slices.ContainsFunc(l.moves, isTile) // "1 up, 2 left" or "move 0 up"
	if l.Numbered && l.Directed && namesNoTiles && !l.play(puzzle.Board).Legal() {
		l.Numbered = false
		l.Blank = true
		l = l.eitherWay(puzzle)
	}
	return l
}

func (l list) eitherWay(puzzle solver.Puzzle) list {
	if !l.stated && l.opposite().play(puzzle.Board).progress(puzzle) > l.play(puzzle.Board).progress(puzzle) {
		return l.opposite()
	}
	return l
}

func (l list) arrives(puzzle solver.Puzzle) bool {
	return l.best(puzzle).play(puzzle.Board).Arrives(puzzle)
}

// replay plays the list in its best style, and says what else would explain it.
func (l list) replay(puzzle solver.Puzzle) Replay {
	l = l.best(puzzle)
	r := l.play(puzzle.Board)
	var findings []phrase.Phrase
	switch {
	case r.Arrives(puzzle), l.opposite().play(puzzle.Board).reaches(puzzle.Goal):
	case l.solvesInReverse(puzzle):
		findings = append(findings, phrase.New("These moves are in reverse order: from the last to the first, they solve the board."))
	case !l.Numbered && (l.Blank || !l.stated) && l.solvesByWrapping(puzzle):
		l.Blank = true
		r = l.play(puzzle.Board)
		findings = append(findings, phrase.New("These moves solve the board only if the blank can jump between the end of one row and the start of the next."))
	}
	if l.Numbered {
		r.Findings = []phrase.Phrase{phrase.New("I read the moves as tile numbers.")}
	} else {
		r.Remarks, r.Findings = l.compareWithOpposite(r, puzzle)
	}
	r.Findings = append(findings, r.Findings...)
	return r
}

func (l list) solvesInReverse(puzzle solver.Puzzle) bool {
	l.stated = false
	l.moves = slices.Clone(l.moves)
	slices.Reverse(l.moves)
	return l.best(puzzle).play(puzzle.Board).reaches(puzzle.Goal)
}

// solvesByWrapping makes the moves as a program does that keeps the board in
// one array and forgets that rows end.
func (l list) solvesByWrapping(puzzle solver.Puzzle) bool {
	board := puzzle.Board
	size := board.Size()
	stride := [...]int{solver.Up: -size.Cols, solver.Down: size.Cols, solver.Left: -1, solver.Right: 1}
	for _, m := range l.moves {
		from := board.Find(solver.Blank)
		to := from + stride[m.direction]
		if to < 0 || to >= size.Cells() {
			return false
		}
		board = board.Swap(from, to)
	}
	return board == puzzle.Goal
}

// compareWithOpposite says which way the directions of r were taken: in a
// remark if that was a guess, else in a finding.
func (l list) compareWithOpposite(r Replay, puzzle solver.Puzzle) (remarks, findings []phrase.Phrase) {
	other := l.opposite().play(puzzle.Board)
	up := l.sample.spell(solver.Up)
	guess := phrase.New(`I took each direction to be the way the tile moves; put "blank" before the moves for the opposite.`)
	sure := phrase.New("I read the moves as the way each tile goes (%s = the tile moves up).", up)
	otherWay := phrase.New("the way the blank goes")
	if l.Blank {
		guess = phrase.New(`I took each direction to be the way the blank moves; put "tile" before the moves for the opposite.`)
		sure = phrase.New("I read the moves as the way the blank goes (%s = the blank moves up).", up)
		otherWay = phrase.New("the way each tile goes")
	}
	isTie := other.progress(puzzle) == r.progress(puzzle)
	otherMayBeMeant := !r.Arrives(puzzle) && len(other.Tiles) > 0
	if !l.stated && (isTie || otherMayBeMeant) {
		remarks = append(remarks, guess)
	} else {
		findings = append(findings, sure)
	}
	switch {
	case other.reaches(puzzle.Goal) && !r.reaches(puzzle.Goal):
		findings = append(findings, phrase.New("Read as %s, they solve the board.", otherWay))
	case !r.Legal() && !other.Legal():
		failure := phrase.New("Read as %s, they fail at move %d: %s.", otherWay, len(other.Tiles)+1, other.Fault)
		findings = append(findings, failure)
	}
	return remarks, findings
}
