package bot

import (
	"context"
	"errors"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// These rows have no command, so only a sentence asks for them. Rows whose
// handlers have one name give answers of one kind.

func boardQuestions(boards *boardverbs.Verbs) verbList {
	figure := func(name string, run question.Func) Verb {
		h := handler{name: "explain", needs: resolve.Board, run: run, action: buttons.Explain}
		return Verb{Name: name, handler: h}
	}
	onAttempt := func(name, kind string, needs resolve.Need, run question.Func) Verb {
		h := handler{name: kind, needs: needs, run: run, offer: boardverbs.OfferNothing}
		return Verb{Name: name, covers: []string{"solve", "solvable", "path"}, handler: h}
	}
	return verbList{
		{
			Name: "solvable", button: phrase.New("Can it be solved?"),
			handler: handler{needs: resolve.Board, run: boards.Solvable, action: buttons.Solvable},
		}, {
			Name: "why", button: phrase.New("Why?"), covers: []string{"solve", "solvable", "inversions"},
			handler: handler{needs: resolve.Board, run: boards.Why, action: buttons.Why, repeat: "solve"},
		}, {
			Name:    "blank",
			handler: handler{needs: resolve.Board, run: boardverbs.Blank},
		}, {
			Name: "position", covers: []string{"path"},
			handler: handler{
				needs: resolve.BoardAndStep, run: boards.Position, showsMoves: true, offer: boardverbs.OfferNothing,
			},
		}, {
			Name: "hardest", terms: sizeAndGoal(), covers: []string{"cases"},
			handler: handler{run: boards.Hardest},
		},
		figure("manhattan", boardverbs.Manhattan),
		figure("hamming", boardverbs.Hamming),
		figure("inversions", boardverbs.Inversions),
		figure("conflict", boardverbs.LinearConflict),
		onAttempt("claim", "check", resolve.BoardAndClaim, boards.Claim),
		onAttempt("rate", "check", resolve.BoardAndMoves, boardverbs.WithMoves(boards.Rate)),
		onAttempt("apply", "position", resolve.BoardAndMoves, boardverbs.WithMoves(boards.Position)),
	}
}

// changes have nothing to run. They change the board or the goal, and repeat a verb.
func changes() verbList {
	verbs := verbList{
		{Name: "same"},
		{Name: "next", handler: handler{name: "hint", change: resolve.AfterHint, repeat: "hint"}},
		{Name: "moved", handler: handler{name: "position", change: resolve.AfterMoves}},
		{Name: "correction", handler: handler{change: resolve.Correction}},
		{Name: "goal", handler: handler{change: resolve.NewGoal}},
		{Name: "forget goal", handler: handler{name: "goal", change: resolve.UsualGoal}},
	}
	for i := range verbs {
		verbs[i].TakesBoard = true
	}
	return verbs
}

func smallTalk(manual func() help.Manual) verbList {
	talk := func(name string, run question.Func) Verb {
		return Verb{Name: name, isChatter: true, handler: handler{name: "help", run: run, privacy: privateIfPossible}}
	}
	verbs := verbList{talk("greeting", help.Greet), talk("thanks", help.Thanked), talk("ok", help.Acknowledge)}
	for _, topic := range []string{"rules", "boards", "notation", "goals", "daily"} {
		verb := talk("help "+topic, func(_ context.Context, q *question.Question) (chat.Reply, error) {
			return manual().Topic(q, topic), nil
		})
		verb.isChatter = false
		verbs = append(verbs, verb)
	}
	return verbs
}

// chatter solves a board that the message points at. Its own would have made it "solve".
func chatter(boards *boardverbs.Verbs) Verb {
	otherwise := func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		err := q.Subject.Err
		noBoard := errors.Is(err, notation.ErrNoBoard)
		switch {
		case !noBoard || errors.Is(err, resolve.ErrParentHidden):
			return boardverbs.Unreadable(ctx, q)
		case q.HasDenial():
			return help.Acknowledge(ctx, q)
		case strings.TrimSpace(q.Arguments) == "":
			return help.Greet(ctx, q)
		default:
			return help.NotUnderstood(q), nil
		}
	}
	return Verb{Name: "chatter", isChatter: true, handler: handler{
		name: "solve", needs: resolve.OwnBoard, run: boards.Solve, unresolved: otherwise,
		action: buttons.Solve, offer: boardverbs.OfferNothing,
	}}
}

// unsupported is the name under which refusals are counted.
const unsupported = "unsupported"

// refusals say in one line what the bot cannot do, in place of a count that would be wrong for the asker.
func refusals() (verbs verbList) {
	for _, r := range []struct {
		name string
		line phrase.Phrase
	}{
		{"cannot code", phrase.New(`I can't write or read code, but "cases" tests your program`)},
		{"cannot rules", phrase.New(
			"I only solve the usual puzzle, where any tile beside the one blank slides into it for one move")},
		{"cannot equal", phrase.New(
			`To make tiles equal, give them the same label and add the goal, as in "AAB/B_A to ABA/BA_"`)},
		{"cannot goal", phrase.New("I only count the fewest moves to one whole goal")},
		{"cannot measure", phrase.New(`I can't work that out, but "explain" gives the figures that I have`)},
		{"cannot puzzle", phrase.New("I only solve sliding puzzles, whose tiles have numbers, letters or a picture")},
		{"cannot other", phrase.New(`I can't do that, but "help" says what I can do`)},
	} {
		refuse := func(_ context.Context, q *question.Question) (chat.Reply, error) {
			return chat.Refusal(q.Tell(r.line), ""), nil
		}
		h := handler{name: unsupported, needs: resolve.AnyBoard, run: refuse}
		verbs = append(verbs, Verb{Name: r.name, handler: h})
	}
	return verbs
}
