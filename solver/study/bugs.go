package study

import (
	"context"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// An Answer is what a program made of a case.
type Answer struct {
	Case
	Got int
	// Missing says that it gave no count, as when it crashed.
	Missing bool
}

// Right reports whether the program passed the case.
func (a Answer) Right() bool { return !a.Missing && a.Got == a.Moves }

// A Bug is a cause of wrong answers.
type Bug struct {
	// Code is a fixed name, such as "row-wrap".
	Code string
	// Name is the Code in English, and a description in other languages.
	Name phrase.Phrase
	// Advice says what to look for.
	Advice phrase.Phrase
}

// Diagnose returns each known bug that accounts for all of a program's answers,
// the right ones too. Few answers may fit several bugs. Missing answers are
// looked at only if no count is wrong.
func (s Suite) Diagnose(ctx context.Context, answers []Answer) (bugs []Bug, err error) {
	e := evidence{Suite: s, ctx: ctx}
	miscounts := slices.ContainsFunc(answers, func(a Answer) bool { return !a.Missing && !a.Right() })
	for _, a := range answers {
		if a.Right() {
			e.right = append(e.right, a)
		} else if !a.Missing || !miscounts {
			e.wrong = append(e.wrong, a)
		}
	}
	if len(e.wrong) == 0 {
		return nil, nil
	}
	for _, m := range models() {
		applies := miscounts || m.withoutCounts
		if applies && m.fits(e) {
			bugs = append(bugs, Bug{Code: m.name.String(), Name: m.name, Advice: m.advice})
		}
	}
	return bugs, ctx.Err()
}

type model struct {
	name phrase.Phrase
	fits func(evidence) bool
	// withoutCounts is set if it needs only to know which cases failed.
	withoutCounts bool
	advice        phrase.Phrase
}

func models() []model {
	return []model{{
		name: phrase.New("blank-first-goal"), fits: solvesFor(solver.BlankFirst),
		advice: phrase.New("The program aims at a goal with the blank first: 0 1 2 and so on. Check the goal that it compares with, and the one in its heuristic."),
	}, {
		name: phrase.New("snail-goal"), fits: solvesFor(solver.Snail),
		advice: phrase.New("The program aims at the snail goal, whose tiles spiral inwards as in 1 2 3/8 0 4/7 6 5. Check the goal that it compares with."),
	}, {
		name: phrase.New("unknown"), fits: solvesFor(solver.Standard), // no bug, if that is the goal of their problem
		advice: phrase.New("The answers are right for the standard goal, with the blank last, but another goal was asked for."),
	}, {
		name: phrase.New("row-wrap"), fits: evidence.wrapsRows,
		advice: phrase.New("The blank steps between the end of one row and the start of the next. Before adding or subtracting 1 from its index, check its column."),
	}, {
		name: phrase.New("off-by-one"), fits: evidence.isOffByOne,
		advice: phrase.New("The count is out by one. Count moves, not boards: the start is at depth 0, and a goal found among the successors is one deeper than their parent."),
	}, {
		name: phrase.New("solved-board"), fits: failsOnlyAt(0), withoutCounts: true,
		advice: phrase.New("A board that is already solved takes 0 moves. Test the start for the goal, not only its successors."),
	}, {
		name: phrase.New("unsolvable-board"), fits: failsOnlyAt(solver.Unsolvable), withoutCounts: true,
		advice: phrase.New("An unsolvable board must give -1. Print that when the queue runs empty, or test the parity of the inversions first: IDA* never ends without that test."),
	}, {
		name: phrase.New("unsolvable-board"), fits: evidence.misjudgesParity,
		advice: phrase.New("The test for solvability rejects solvable boards. Leave the blank out of the inversions, and add its row only if the width is even."),
	}, {
		name: phrase.New("leading-zero"), fits: evidence.dropsZeroOnReading, withoutCounts: true,
		advice: phrase.New("Only boards that begin with the blank fail. A board that is read as an integer loses its leading 0: keep it as a string, or pad it again."),
	}, {
		name: phrase.New("leading-zero"), fits: evidence.dropsZeroInSearch,
		advice: phrase.New("The search never gets past a board that begins with the blank. A board that is kept as an integer loses its leading 0: pad it again, or write the blank as 9."),
	}, {
		name: phrase.New("goal-never-matched"), fits: evidence.neverArrives,
		advice: phrase.New("Even a board one move from the goal is called unsolvable. Check that the goal has the type and the blank that the boards have: a string never equals a list, nor 0 a 9. If there is a parity test, check that it is not the wrong way round."),
	}, {
		name: phrase.New("depth-limit"), fits: evidence.stopsAtADepth,
		advice: phrase.New("The search gives up on deep boards. Look for a limit on the depth, the steps or the size of the queue: a 3x3 board can need 31 moves."),
	}, {
		name: phrase.New("not-shortest"), fits: evidence.givesBoundWithBlank,
		advice: phrase.New("The answers are the bounds of an IDA* whose heuristic counts the blank, and so overestimates. Leave the blank out of the Manhattan distance."),
	}, {
		name: phrase.New("not-shortest"), fits: evidence.takesDetours,
		advice: phrase.New("The path is not the shortest. Look for depth-first search, a heuristic that overestimates (as one that counts the blank does, on a few boards), or A* that closes a board when it is pushed rather than popped."),
	}}
}
