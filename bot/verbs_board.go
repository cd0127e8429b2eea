package bot

import (
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/solver/phrase"
)

func sizeAndGoal() []string { return []string{intent.Size, "standard", "snail", "blank-first"} }

// orderTerms say what kind of board is to be dealt.
func orderTerms() []string {
	return append(sizeAndGoal(), "easy", "medium", "hard", "unsolvable", intent.Number, intent.Batch, "moves")
}

// onMoveList makes a verb that rewrites moves. It answers privately, since they may solve today's puzzle.
func onMoveList(name string, summary phrase.Phrase, example string, run question.Func) Verb {
	return Verb{
		Name: name, Summary: summary, example: example,
		terms: []string{"tile", "blank", "up", "down", "left", "right", "moves"}, covers: []string{"path"},
		handler: handler{needs: resolve.MoveList, run: run, privacy: privateIfPossible},
	}
}

func boardVerbs(boards *boardverbs.Verbs) verbList {
	const sample = question.SampleBoard
	board := Option{Name: "board", Description: phrase.New("A board, such as 1 0 3/4 2 5/7 8 6")}
	return append(verbList{{
		Name: "solve", Summary: phrase.New("the fewest moves"), example: sample + " to blank-first",
		button: phrase.New("Fewest moves"), covers: []string{"solvable"},
		handler: handler{
			needs: resolve.BoardAndAnyMoves, run: boards.Solve, action: buttons.Solve,
			offer: boardverbs.OfferNothing,
		},
	}, {
		Name: "path", Summary: phrase.New("a shortest solution"), example: sample,
		button: phrase.New("Path"), covers: []string{"solve", "solvable"},
		terms: []string{"all", "as-boards", "in-words", "in-letters", "in-numbers", "in-arrows", "blank", "tile"},
		handler: handler{
			needs: resolve.Board, run: boards.Path, action: buttons.Path,
			showsMoves: true, offer: boardverbs.OfferPath,
		},
	}, {
		Name: "hint", Summary: phrase.New("the best next move"), example: sample,
		button: phrase.New("Hint"), covers: []string{"solvable"},
		Command: &Command{phrase.New("Get the best next move, privately"), []Option{board}},
		handler: handler{
			needs: resolve.Board, run: boards.Hint, action: buttons.Hint,
			privacy: mustBePrivate, showsMoves: true, offer: boards.OfferHint,
		},
	}, {
		Name: "check", Summary: phrase.New("grades your solution"), example: sample + ": 2 5 6",
		terms:  []string{"tile", "blank", "up", "down", "left", "right", "moves"},
		covers: []string{"solve", "solvable", "path"},
		Command: &Command{phrase.New("Check your solution"), []Option{
			board, {Name: "moves", Description: phrase.New("Tile numbers, or letters such as R2DLU")},
		}},
		handler: handler{
			needs: resolve.BoardAndMoves, run: boards.Check, unresolved: boardverbs.Uncheckable,
			offer: boardverbs.OfferNothing,
		},
	}, {
		Name: "explain", Summary: phrase.New("inversions and heuristics"), example: sample,
		button: phrase.New("Explain"), covers: []string{"solve", "solvable", "why"},
		handler: handler{needs: resolve.Board, run: boards.Explain, action: buttons.Explain},
	}, {
		Name: "moves", Summary: phrase.New("the legal moves, with g, h and f"), example: sample,
		button: phrase.New("Legal moves"), terms: []string{"hamming"},
		covers:  []string{"manhattan", "hamming", "explain"},
		handler: handler{needs: resolve.Board, run: boardverbs.Successors, action: buttons.Successors},
	}, {
		Name: "compare", Summary: phrase.New("textbook searches in a table"), example: sample,
		button:  phrase.New("Compare searches"),
		terms:   []string{"bfs", "dfs", "greedy", "a*", "ida*", "hamming", "manhattan", "conflict"},
		covers:  []string{"solve"},
		handler: handler{needs: resolve.Board, run: boards.Compare, action: buttons.Compare},
	}, {
		Name: "cases", Summary: phrase.New("tests your own solver"), example: "to snail",
		button: phrase.New("Test cases"), terms: sizeAndGoal(), labelsBoard: true,
		handler: handler{run: boards.Study.Cases, action: buttons.Cases},
	}, {
		Name: "teach", Summary: phrase.New("solves it as people do"), example: "8 6 7 / 2 5 4 / 3 0 1",
		button: phrase.New("Teach me"), covers: []string{"solve", "path"},
		handler: handler{
			needs: resolve.Board, run: boards.Teach, action: buttons.Teach,
			privacy: privateIfPossible, showsMoves: true, offer: boardverbs.OfferToTeach,
		},
	}, {
		Name: "mtm", Summary: phrase.New("counts multi-tile moves"), example: "1 4 7 / 2 0 8 / 3 6 5",
		button: phrase.New("Multi-tile"), covers: []string{"solve", "path"},
		handler: handler{
			needs: resolve.Board, run: boards.MultiTile, action: buttons.MultiTile,
			showsMoves: true, offer: boardverbs.OfferPath,
		},
	}, {
		Name: "scramble", Summary: phrase.New("deals a new board"), example: "hard 4x4",
		button: phrase.New("New board"), terms: orderTerms(), labelsBoard: true,
		handler: handler{needs: resolve.NewBoard, run: boardverbs.Scramble, action: buttons.Scramble},
	}, {
		Name: "play", Summary: phrase.New("a game on buttons"), example: "easy",
		button: phrase.New("Play"), terms: orderTerms(), covers: []string{"scramble"},
		Command: &Command{phrase.New("Play a sliding puzzle on buttons"), []Option{
			{Name: "board", Description: phrase.New("A board, or easy, medium, hard or 4x4")},
		}},
		handler: handler{
			needs: resolve.BoardOrNew, run: boards.Play, action: buttons.OpenGame,
			showsMoves: true, offer: boardverbs.OfferGame,
		},
	}, {
		Name: "picture", Summary: phrase.New("draws the board"), example: sample, button: phrase.New("Picture"),
		handler: handler{needs: resolve.Board, run: boards.Picture, action: buttons.Picture},
	}, {
		Name: "animate", Summary: phrase.New("draws the solution"), example: sample,
		button: phrase.New("Animate"), terms: []string{"slow"}, covers: []string{"solve", "path", "picture"},
		handler: handler{
			needs: resolve.Board, run: boards.Animate, action: buttons.Animate,
			showsMoves: true, offer: boardverbs.OfferAnimation,
		},
	}}, moveListVerbs()...)
}

func moveListVerbs() verbList {
	return verbList{
		onMoveList("simplify", phrase.New("tidies a list of moves"), "RRDULLLU", boardverbs.Simplify),
		onMoveList("reverse", phrase.New("takes moves back"), "R2DLU", boardverbs.Reverse),
		onMoveList("flip", phrase.New("tile directions to blank, or back"), "R2DLU", boardverbs.Flip),
	}
}
