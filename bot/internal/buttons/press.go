// Package buttons writes and reads the state of every button, so that any verb
// can offer any of them.
package buttons

import (
	"math"
	"unicode/utf8"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// These numbers are in buttons already posted: never change or reuse one.
const (
	Solve       payload.Action = 1
	Hint        payload.Action = 2
	OpenSteps   payload.Action = 3
	Step        payload.Action = 4
	OpenGame    payload.Action = 5
	GameTile    payload.Action = 6
	GameUndo    payload.Action = 7
	GameRestart payload.Action = 8
	Cancel      payload.Action = 9

	Daily        payload.Action = 10
	DailyOfDay   payload.Action = 11
	DailyTile    payload.Action = 12
	DailyShare   payload.Action = 13
	Stats        payload.Action = 14
	ForgetAsk    payload.Action = 15
	Forget       payload.Action = 16
	ForgetCancel payload.Action = 17

	Path    payload.Action = 18
	Animate payload.Action = 19
	Explain payload.Action = 20
	Picture payload.Action = 21
	Edit    payload.Action = 22
	Help    payload.Action = 23

	keptInMemory  payload.Action = 24 // no longer written
	bareTryHarder payload.Action = 25 // no longer written
	Teach         payload.Action = 26
	TeachStage    payload.Action = 27
	AnimateSlowly payload.Action = 28
	MultiTile     payload.Action = 29
	stored        payload.Action = 30
	TryHarder     payload.Action = 31
	SolveInSteps  payload.Action = 32

	PathAs      payload.Action = 33
	OtherGoals  payload.Action = 34
	Solvable    payload.Action = 35
	Why         payload.Action = 36
	Successors  payload.Action = 37
	Scramble    payload.Action = 38
	Cases       payload.Action = 39
	Compare     payload.Action = 40
	Leaderboard payload.Action = 41
	NewGame     payload.Action = 42

	Reveal          payload.Action = 43
	RevealMultiTile payload.Action = 44

	Settings           payload.Action = 50
	SettingsInPlace    payload.Action = 51
	SettingsForChannel payload.Action = 52

	BestSolution    payload.Action = 70
	FewestSolutions payload.Action = 71
	RemoveAsk       payload.Action = 72
	Remove          payload.Action = 73
	RemoveCancel    payload.Action = 74
	Restore         payload.Action = 75

	FewestMoves      payload.Action = 60
	FewestMovesOfDay payload.Action = 61
	SubmitSolution   payload.Action = 62
	Review           payload.Action = 63
	PastDaily        payload.Action = 64
	PastTile         payload.Action = 65
	PastUndo         payload.Action = 66
	PastRestart      payload.Action = 67
	PastReview       payload.Action = 68
	ReviewFewest     payload.Action = 69

	Confirm   payload.Action = 80
	NextGuess payload.Action = 81
	TypeOrder payload.Action = 82
	OnPicture payload.Action = 83 // wraps another
)

// A Press is a button's action, with the fields that Read sets for it.
type Press struct {
	Action payload.Action
	Puzzle solver.Puzzle
	// Shown is the solution under which the button stood, if it carries one.
	Shown solver.ShortSolution
	// Convention is how the solution is to be written, for PathAs and Reveal.
	Convention notation.Convention
	Game       game.Game
	Tile       solver.Tile
	Walk       game.Walk
	// Target is the position in Walk that the press leads to.
	Target int
	// ID is a search, a topic of help, the action that an edit or a Yes is for, an
	// effort, a stage, a view of a path, or the tag of the person who was asked to confirm.
	ID int
	// A daily keypad says which attempt it shows, and how far that had got.
	Day, Stamp, Moves int
	// Text is a change to the settings, as it would be typed, and Channel the ID
	// of the one that it names.
	Text, Channel string
	// Image is the ID under which the puzzle's image was remembered, and Pictured
	// says that its tiles have no numbers.
	Image    int
	Pictured bool
	// Person is the ID of the member whom an admin's button is about, if it names one.
	Person string
}

// GameAfter returns the game as a press on its keypad leaves it.
func (p Press) GameAfter() (g game.Game, changed bool) {
	switch p.Action {
	case GameUndo, PastUndo:
		return p.Game.Undo()
	case GameRestart, PastRestart:
		return p.Game.Restart()
	default:
		return p.Game.Slide(p.Tile)
	}
}

// OnPerson makes a button whose field is a person's ID, which is never stored.
func OnPerson(label string, action payload.Action, id string) chat.Button {
	return New(label, action, idNumbers(id)...)
}

// WithText makes a button whose fields are a text in the bot's own words, which
// may be stored, and perhaps a channel's ID, which never is.
func WithText(label string, action payload.Action, text string, channel ...string) chat.Button {
	var numbers []int
	for _, id := range channel {
		numbers = append(numbers, idNumbers(id)...)
	}
	return withState(label, action, newState().Numbers(textNumbers(text)...), numbers...)
}

func idNumbers(id string) []int {
	const longest = 40 // bytes; what is longer is nobody's, and stays so when it is cut
	return textNumbers(id[:min(len(id), longest)])
}

// textNumbers returns the length of a text, and a number for each character.
func textNumbers(text string) []int {
	numbers := []int{utf8.RuneCountInString(text)}
	for _, r := range text {
		numbers = append(numbers, int(r))
	}
	return numbers
}

func readText(fields *payload.Reader) string {
	const longest = 1000
	characters := make([]rune, fields.NumberUpTo(longest))
	for i := range characters {
		characters[i] = rune(fields.NumberUpTo(utf8.MaxRune))
	}
	return string(characters)
}

// decode returns payload.ErrDamaged for anything that no release has written.
func decode(action payload.Action, fields *payload.Reader) (Press, error) {
	p := Press{Action: action}
	switch action {
	case Solve, OpenGame, Animate, Explain, Picture, Teach, AnimateSlowly, MultiTile, Compare,
		OtherGoals, Solvable, Why, Successors, RevealMultiTile:
		p.Puzzle = fields.Puzzle()
	case SolveInSteps:
		p.Puzzle = fields.Puzzle()
		fields.Require(p.Puzzle.Solvable())
	case Hint, Path:
		p.Puzzle = fields.Puzzle()
		if fields.More() {
			p.Shown = readShown(fields, p.Puzzle)
		}
	case PathAs:
		p.Puzzle = fields.Puzzle()
		if !p.Puzzle.Board.Size().Tabled() {
			p.Shown = readShown(fields, p.Puzzle)
		}
		p.Convention = notation.Convention(fields.NumberUpTo(len(notation.Conventions()) - 1))
	case Reveal:
		p.Puzzle = fields.Puzzle()
		p.Convention = notation.Convention(fields.NumberUpTo(len(notation.Conventions()) - 1))
		p.ID = fields.NumberUpTo(math.MaxUint8)
	case TryHarder:
		p.Puzzle = fields.Puzzle()
		p.Shown = readShown(fields, p.Puzzle)
		p.ID = fields.NumberUpTo(math.MaxUint8)
	case bareTryHarder:
		p.Action = TryHarder
		fallthrough
	case Edit, TeachStage:
		p.Puzzle = fields.Puzzle()
		p.ID = fields.NumberUpTo(math.MaxUint8)
		fields.Require(action == Edit || p.Puzzle.Solvable())
	case Confirm:
		p.Puzzle = fields.Puzzle()
		p.ID = fields.NumberUpTo(math.MaxUint8)
		p.Image = fields.Number()
	case OpenSteps:
		p.Walk = readWalk(fields)
		p.Walk.Unproved = readUnproved(fields)
	case Step:
		p.Walk = readWalk(fields)
		p.Target = readTarget(fields, p.Walk)
		p.Walk.Unproved = readUnproved(fields)
	case GameUndo, GameRestart:
		p.Game = readGame(fields)
	case GameTile:
		p.Game = readGame(fields)
		p.Tile = readKey(fields, p.Game.Anchor.Size().Cells())
	case Cancel, Forget, Help:
		p.ID = fields.Number()
	case PastTile, PastUndo, PastRestart, PastReview:
		p.Game = readGame(fields)
		p.Day = fields.Number()
		p.Tile = readKey(fields, dailyCells)
		fields.Require(p.Game.Anchor.Size().Cells() == dailyCells && p.Game.Puzzle.Solvable())
	case DailyOfDay, DailyShare, FewestMovesOfDay, Review, ReviewFewest, PastDaily, BestSolution, FewestSolutions:
		p.Day = fields.Number()
	case DailyTile:
		p.Day = fields.Number()
		p.Stamp = fields.Number()
		p.Moves = fields.Number()
		p.Tile = readKey(fields, dailyCells)
	case Daily, Stats, ForgetAsk, ForgetCancel, Scramble, Cases, Leaderboard, NewGame,
		FewestMoves, SubmitSolution, NextGuess, TypeOrder:
	case Settings, SettingsInPlace:
		p.Text = readText(fields)
	case SettingsForChannel:
		p.Text = readText(fields)
		p.Channel = readText(fields)
	case RemoveAsk, Remove, RemoveCancel, Restore:
		p.Person = readText(fields)
	case keptInMemory:
		return Press{}, ErrExpired
	default:
		return Press{}, payload.ErrDamaged
	}
	return p, fields.Close()
}
