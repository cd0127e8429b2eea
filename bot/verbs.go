package bot

import (
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

// A Verb is a row of the table from which requests are dispatched, help is
// written, and adapters make their commands.
type Verb struct {
	// Name is what is typed, in every language.
	Name    string
	Summary phrase.Phrase
	// TakesBoard says that a board may follow the name.
	TakesBoard bool
	// Command is set for a verb that deserves a slash command of its own.
	Command *Command

	// Words are the ways to ask for it, in all languages.
	Words []string

	handler
	example string
	// covers lists the verbs that add nothing beside this one, as in "animate the solution".
	covers []string
	// labelsBoard is set for a word that is only a label when a board comes with it.
	labelsBoard bool
	// only, if it is set, lists all that may follow the name.
	only []string
}

// accepts guards a verb that has no arguments: "daily off" must not start the
// day's one attempt, nor "stats @friend" show the asker's own.
func (v Verb) accepts(q *question.Question) bool {
	return v.only == nil || slices.Contains(v.only, q.Rest) && len(q.Mentions) == 0
}

func (v Verb) helpEntry() help.Entry {
	return help.Entry{Name: v.Name, Summary: v.Summary, Example: v.example}
}

// A Command offers a verb with named options. It stands for the verb's name
// followed by the options' values, in order, with a colon between two.
type Command struct {
	Description phrase.Phrase
	Options     []Option
}

// An Option is one argument of a Command. It must be given, because Discord's
// client drops what is pasted after a command whose options are all optional.
type Option struct {
	Name        string
	Description phrase.Phrase
	// Choices, if there are any, are the only values.
	Choices []string
}

// Verbs returns every verb.
func Verbs() []Verb {
	verbs := New(nil, Options{}).verbs
	for i, v := range verbs {
		for _, l := range words.Languages() {
			verbs[i].Words = append(verbs[i].Words, l.Vocabulary.Verbs[v.Name]...)
		}
	}
	return verbs
}

// verb returns the zero Verb for a name that is none.
func (b *Bot) verb(name string) Verb {
	if i := slices.IndexFunc(b.verbs, func(v Verb) bool { return v.Name == name }); i >= 0 {
		return b.verbs[i]
	}
	return Verb{}
}

func (b *Bot) verbTable() []Verb {
	verbs := slices.Concat(b.boardVerbs(), b.otherVerbs())
	for i, v := range verbs {
		verbs[i].name = v.Name
		verbs[i].TakesBoard = v.needs != resolve.Nothing && v.needs != resolve.NewBoard
	}
	return verbs
}

func (b *Bot) boardVerbs() []Verb {
	const sample = question.SampleBoard
	boards := b.boards
	board := Option{Name: "board", Description: phrase.New("A board, such as 1 0 3/4 2 5/7 8 6")}
	return []Verb{{
		Name: "solve", Summary: phrase.New("the fewest moves"), example: sample + " to blank-first",
		handler: handler{
			needs: resolve.Board, run: boards.Solve, action: buttons.Solve,
			showsMoves: whenGrading, offer: boardverbs.OfferNothing,
		},
	}, {
		Name: "path", Summary: phrase.New("a shortest solution"), example: sample,
		handler: handler{
			needs: resolve.Board, run: boards.Path, action: buttons.Path,
			showsMoves: unlessSolved, offer: boardverbs.OfferPath,
		},
	}, {
		Name: "hint", Summary: phrase.New("the best next move"), example: sample,
		Command: &Command{phrase.New("Get the best next move, privately"), []Option{board}},
		handler: handler{
			needs: resolve.Board, run: boards.Hint, action: buttons.Hint,
			privacy: mustBePrivate, showsMoves: unlessSolved, offer: boards.OfferHint,
		},
	}, {
		Name: "check", Summary: phrase.New("grades your solution"), example: sample + ": 2 5 6",
		covers: []string{"path"},
		Command: &Command{phrase.New("Check your solution"), []Option{
			board, {Name: "moves", Description: phrase.New("Tile numbers, or letters such as R2DLU")},
		}},
		handler: handler{
			needs: resolve.BoardAndMoves, run: boards.Check, unresolved: boardverbs.Uncheckable,
			showsMoves: whenGrading, offer: boardverbs.OfferNothing,
		},
	}, {
		Name: "explain", Summary: phrase.New("inversions and heuristics"), example: sample,
		handler: handler{needs: resolve.Board, run: boards.Explain, action: buttons.Explain},
	}, {
		Name: "compare", Summary: phrase.New("BFS, A* and IDA* in a table"), example: sample,
		handler: handler{needs: resolve.Board, run: boards.Compare, action: buttons.Compare},
	}, {
		Name: "cases", Summary: phrase.New("tests your own solver"), example: "to snail",
		labelsBoard: true,
		handler:     handler{run: boards.Study.Cases},
	}, {
		Name: "teach", Summary: phrase.New("solves it as people do"), example: "8 6 7 / 2 5 4 / 3 0 1",
		covers: []string{"path"},
		handler: handler{
			needs: resolve.Board, run: boards.Teach, action: buttons.Teach,
			privacy: privateIfPossible, showsMoves: unlessSolved, offer: boardverbs.OfferToTeach,
		},
	}, {
		Name: "mtm", Summary: phrase.New("counts multi-tile moves"), example: "1 4 7 / 2 0 8 / 3 6 5",
		covers: []string{"path"},
		handler: handler{
			needs: resolve.Board, run: boards.MultiTile, action: buttons.MultiTile,
			showsMoves: unlessSolved, offer: boardverbs.OfferPath,
		},
	}, {
		Name: "scramble", Summary: phrase.New("deals a new board"), example: "hard 4x4",
		labelsBoard: true,
		handler:     handler{needs: resolve.NewBoard, run: boardverbs.Scramble},
	}, {
		Name: "play", Summary: phrase.New("a game on buttons"), example: "easy",
		covers: []string{"scramble"},
		Command: &Command{phrase.New("Play a sliding puzzle on buttons"), []Option{
			{Name: "board", Description: phrase.New("A board, or easy, medium, hard or 4x4")},
		}},
		handler: handler{needs: resolve.BoardOrNew, run: boards.Play, action: buttons.OpenGame},
	}, {
		Name: "picture", Summary: phrase.New("draws the board"), example: sample,
		handler: handler{needs: resolve.Board, run: boards.Picture, action: buttons.Picture},
	}, {
		Name: "animate", Summary: phrase.New("draws the solution"), example: sample,
		covers: []string{"path", "picture"},
		handler: handler{
			needs: resolve.Board, run: boards.Animate, action: buttons.Animate,
			showsMoves: unlessSolved, offer: boardverbs.OfferAnimation,
		},
	}}
}

func (b *Bot) otherVerbs() []Verb {
	stored := b.daily.WithStore
	personal := func(run, offer question.Func) handler {
		return handler{run: stored(run), privacy: mustBePrivate, offer: stored(offer)}
	}
	nothing := []string{""}
	return []Verb{{
		Name: "daily", Summary: phrase.New("today's scored puzzle"),
		covers: []string{"play"}, labelsBoard: true, only: []string{"", "today"},
		Command: &Command{Description: phrase.New("Play today's puzzle")},
		handler: personal(b.daily.Daily, dailyverbs.OfferDaily),
	}, {
		Name: "leaderboard", Summary: phrase.New("the best players here"), example: "week",
		covers: []string{"daily"},
		Command: &Command{phrase.New("Rank this server's daily players"), []Option{
			{
				Name: "period", Description: phrase.New("Which games to count"),
				Choices: []string{"today", "week", "all"},
			},
		}},
		handler: handler{run: stored(b.daily.Leaderboard)},
	}, {
		Name: "stats", Summary: phrase.New("your record and streak"),
		covers: []string{"daily"}, labelsBoard: true, only: nothing,
		handler: personal(b.daily.Stats, dailyverbs.OfferStats),
	}, {
		Name: "forget me", Summary: phrase.New("deletes your record"), only: nothing,
		handler: personal(dailyverbs.AskToForget, dailyverbs.OfferToForget),
	}, {
		Name: "settings", Summary: phrase.New("sets up this server"), example: "daily here 09:00 Asia/Seoul",
		covers:  []string{"daily"},
		handler: handler{run: b.setup.Settings, privacy: mustBePrivate, offer: b.setup.Offer},
	}, {
		Name: "cancel", Summary: phrase.New("stops your long search"), only: nothing,
		handler: handler{run: b.boards.Cancel, privacy: privateIfPossible},
	}, {
		Name: "help", Summary: phrase.New("how to ask"), example: "goals",
		handler: handler{run: b.help, privacy: privateIfPossible},
	}}
}

func (b *Bot) help(_ context.Context, q *question.Question) (chat.Reply, error) {
	return b.manual.Help(q), nil
}
