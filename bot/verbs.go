package bot

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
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

	example string
	run     question.Func
	// action is that of a button that does the verb to one puzzle.
	action payload.Action
	// covers lists the verbs that add nothing beside this one, as in "animate the solution".
	covers []string
	// labelsBoard is set for a word that is only a label when a board comes with it.
	labelsBoard bool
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

func (b *Bot) verbTable() []Verb {
	const sample = question.SampleBoard
	boards, stored := b.boards, b.daily.WithStore
	board := Option{Name: "board", Description: phrase.New("A board, such as 1 0 3/4 2 5/7 8 6")}
	return []Verb{{
		Name: "solve", Summary: phrase.New("the fewest moves"), TakesBoard: true,
		example: sample + " to blank-first", run: boards.OnPuzzle(boards.Solve), action: buttons.Solve,
	}, {
		Name: "path", Summary: phrase.New("a shortest solution"), TakesBoard: true,
		example: sample, run: boards.OnPuzzle(boards.Path), action: buttons.Path,
	}, {
		Name: "hint", Summary: phrase.New("the best next move"), TakesBoard: true,
		Command: &Command{phrase.New("Get the best next move, privately"), []Option{board}},
		example: sample, run: boards.OnPuzzle(boards.Hint), action: buttons.Hint,
	}, {
		Name: "check", Summary: phrase.New("grades your solution"), TakesBoard: true,
		Command: &Command{phrase.New("Check your solution"), []Option{
			board, {Name: "moves", Description: phrase.New("Tile numbers, or letters such as R2DLU")},
		}},
		example: sample + ": 2 5 6", run: boards.OnAttempt, covers: []string{"path"},
	}, {
		Name: "explain", Summary: phrase.New("inversions and heuristics"), TakesBoard: true,
		example: sample, run: boards.OnPuzzle(boards.Explain), action: buttons.Explain,
	}, {
		Name: "compare", Summary: phrase.New("BFS, A* and IDA* in a table"), TakesBoard: true,
		example: sample, run: boards.OnPuzzle(boards.Compare), action: buttons.Compare,
	}, {
		Name: "cases", Summary: phrase.New("tests your own solver"),
		example: "to snail", run: boards.Study.Cases, labelsBoard: true,
	}, {
		Name: "teach", Summary: phrase.New("solves it as people do"), TakesBoard: true,
		example: "8 6 7 / 2 5 4 / 3 0 1", run: boards.OnPuzzle(boards.Teach), action: buttons.Teach, covers: []string{"path"},
	}, {
		Name: "mtm", Summary: phrase.New("counts multi-tile moves"), TakesBoard: true,
		example: "1 4 7 / 2 0 8 / 3 6 5", run: boards.OnPuzzle(boards.MultiTile), action: buttons.MultiTile, covers: []string{"path"},
	}, {
		Name: "scramble", Summary: phrase.New("deals a new board"),
		example: "hard 4x4", run: boards.Scramble, action: buttons.Solve, labelsBoard: true,
	}, {
		Name: "play", Summary: phrase.New("a game on buttons"), TakesBoard: true,
		Command: &Command{phrase.New("Play a sliding puzzle on buttons"), []Option{
			{Name: "board", Description: phrase.New("A board, or easy, medium, hard or 4x4")},
		}},
		example: "easy", run: boards.Play, action: buttons.OpenGame, covers: []string{"scramble"},
	}, {
		Name: "picture", Summary: phrase.New("draws the board"), TakesBoard: true,
		example: sample, run: boards.OnPuzzle(boards.Picture), action: buttons.Picture,
	}, {
		Name: "animate", Summary: phrase.New("draws the solution"), TakesBoard: true,
		example: sample, run: boards.OnPuzzle(boards.Animate), action: buttons.Animate, covers: []string{"path", "picture"},
	}, {
		Name: "daily", Summary: phrase.New("today's scored puzzle"),
		Command: &Command{Description: phrase.New("Play today's puzzle")},
		run:     alone("daily", stored(b.daily.Daily), "today"), covers: []string{"play"}, labelsBoard: true,
	}, {
		Name: "leaderboard", Summary: phrase.New("the best players here"),
		Command: &Command{phrase.New("Rank this server's daily players"), []Option{
			{Name: "period", Description: phrase.New("Which games to count"), Choices: []string{"today", "week", "all"}},
		}},
		example: "week", run: stored(b.daily.Leaderboard), covers: []string{"daily"},
	}, {
		Name: "stats", Summary: phrase.New("your record and streak"),
		run: alone("stats", stored(b.daily.Stats)), covers: []string{"daily"}, labelsBoard: true,
	}, {
		Name: "forget me", Summary: phrase.New("deletes your record"),
		run: alone("forget me", stored(dailyverbs.AskToForget)),
	}, {
		Name: "settings", Summary: phrase.New("sets up this server"),
		example: "daily here 09:00 Asia/Seoul", run: b.setup.Settings, covers: []string{"daily"},
	}, {
		Name: "cancel", Summary: phrase.New("stops your long search"),
		run: alone("cancel", boards.Cancel),
	}, {
		Name: "help", Summary: phrase.New("how to ask"),
		example: "goals", run: b.help,
	}}
}

func (b *Bot) help(ctx context.Context, q *question.Question) (chat.Reply, error) {
	return b.manual.Help(ctx, q)
}
