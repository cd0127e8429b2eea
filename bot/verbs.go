package bot

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A verb is a row of the table from which requests are dispatched and help is written.
type verb struct {
	name      string
	arguments string
	summary   string
	example   string
	run       verbFunc
}

type (
	verbFunc   func(ctx context.Context, request Request, arguments string) (Reply, error)
	puzzleFunc func(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error)
)

const sampleBoard = "1 0 3 / 4 2 5 / 7 8 6"

func (b *Bot) verbTable() []verb {
	return []verb{
		{"solve", "BOARD", "the fewest moves (the word is optional)", sampleBoard + " to blank-first", onBoard(b.solve)},
		{"path", "BOARD", "a shortest solution", sampleBoard, onBoard(b.path)},
		{"hint", "BOARD", "the best next move, for your eyes only", sampleBoard, onBoard(b.hint)},
		{"check", "BOARD: MOVES", "grades your solution", sampleBoard + ": 2 5 6", b.check},
		{"explain", "BOARD", "inversions and heuristic values", sampleBoard, onBoard(b.explain)},
		{"scramble", "[easy|medium|hard|N] [4x4]", "deals a board", "20 to snail", b.scramble},
		{"play", "[BOARD|easy|medium|hard|N] [4x4]", "a game with buttons", "easy", b.play},
		{"picture", "BOARD", "draws the board", sampleBoard, onBoard(b.picture)},
		{"animate", "BOARD", "draws the solution", sampleBoard, onBoard(b.animate)},
		{"daily", "", "one scored attempt at today's puzzle", "", b.personal(b.daily, dailyOffer())},
		{"leaderboard", "[today|week|all]", "the best daily players here", "week", b.leaderboard},
		{"stats", "", "your daily record and streak", "", b.personal(b.stats, statsOffer())},
		{"forget me", "", "deletes your daily record", "", b.personal(askToForget, forgetOffer())},
		{"cancel", "", "stops your long search", "", b.cancel},
		{"help", "[VERB]", "this list, or an example", "check", b.help},
	}
}

// obey answers typed text, which is a board to solve unless it starts with a verb.
func (b *Bot) obey(ctx context.Context, request Request) (verbName string, reply Reply, err error) {
	text := request.Text
	if request.Quoted {
		reply, err = onBoard(b.solve)(ctx, request, text)
		return "solve", reply, err
	}
	// The command arrives as plain text when it is pasted rather than picked.
	if rest, ok := cutWords(text, "/puzzle"); ok {
		text = rest
	}
	if v, arguments, ok := b.findVerb(text); ok {
		reply, err = v.run(ctx, request, arguments)
		return v.name, reply, err
	}

	reading, err := notation.Read(text, notation.Goal{})
	switch {
	case errors.Is(err, notation.ErrNoBoard):
		return "help", b.helpWithout(text), nil
	case err != nil:
		return "solve", unreadable(err), nil
	}
	reply, err = runOn(ctx, request, reading, b.solve)
	return "solve", reply.noting(b.suggestionBeside(text)), err
}

func (b *Bot) findVerb(text string) (v verb, arguments string, ok bool) {
	for _, v := range b.verbs {
		if arguments, ok := cutWords(text, v.name); ok {
			return v, arguments, true
		}
	}
	return verb{}, "", false
}

// cutWords removes the whole words of phrase, in any case, from the start of
// text. The rest keeps its indentation, which may place a board's blank.
func cutWords(text, phrase string) (rest string, ok bool) {
	for word := range strings.FieldsSeq(phrase) {
		text = strings.TrimLeftFunc(text, isSpaceOrInvisible)
		if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) || leadingWord(text[len(word):]) != "" {
			return "", false
		}
		text = text[len(word):]
	}
	return strings.TrimPrefix(strings.TrimPrefix(text, ":"), " "), true
}

func isSpaceOrInvisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func leadingWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

// onBoard makes a verb whose argument is a board with an optional goal.
func onBoard(run puzzleFunc) verbFunc {
	return func(ctx context.Context, request Request, arguments string) (Reply, error) {
		reading, err := notation.Read(arguments, notation.Goal{})
		if err != nil {
			return unreadable(err), nil
		}
		return runOn(ctx, request, reading, run)
	}
}

// runOn adds to the reply what was assumed in reading its puzzle.
func runOn(ctx context.Context, request Request, reading notation.Reading, run puzzleFunc) (Reply, error) {
	reply, err := run(ctx, request, reading.Puzzle)
	return reply.noting(reading.Notes...), err
}

func unreadable(err error) Reply {
	if !errors.Is(err, notation.ErrNoBoard) {
		return refusal("I can't read that board", sentence(err))
	}
	reply := refusal("I found no board there. One looks like this:", "0 is the blank. Send \"help\" for more.")
	reply.Block = sampleBoard
	return reply
}
