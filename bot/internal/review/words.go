package review

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// A Speller writes the moves that slide tiles in turn from a board.
type Speller func(from solver.Board, tiles ...solver.Tile) string

// AddTo adds what has been found so far to a reply. A list of stretches that is too long for
// it goes on in a file, once Find has finished: a reply that will be replaced can have none.
func (r *Review) AddTo(reply chat.Reply, l *words.Language, spell Speller) chat.Reply {
	var lines []string
	for _, s := range r.shortcuts.stretches() {
		lines = append(lines, r.describe(l, spell, s))
	}
	rest := r.describeRest(l, spell)
	if lines == nil {
		return reply.Note(rest)
	}
	heading := l.Tell(phrase.Count(len(lines), "%d stretch lost %s:", "%d stretches lost %s in all:",
		words.Moves(r.shortcuts.saves())))
	shown := min(len(lines), listed)
	for shown > 0 && !reply.Fits(chat.Lines(heading, chat.Lines(lines[:shown]...), rest)) {
		shown--
	}
	reply = reply.Note(heading, chat.Lines(lines[:shown]...))
	if shown == len(lines) {
		return reply.Note(rest)
	}
	reply = reply.Note(l.Say("• and %d more", len(lines)-shown), rest)
	if r.finished {
		reply.File = &chat.File{Name: "review.txt", Text: chat.Lines(heading, chat.Lines(lines...), rest) + "\n"}
		reply = reply.Note(l.Say("The full list is in the file."))
	}
	return reply
}

func (r *Review) describe(l *words.Language, spell Speller, s stretch) string {
	board := r.walk.At(s.from).Board
	made := spell(board, r.walk.Tiles[s.from:min(s.to, s.from+longestStretch)]...)
	if s.to-s.from > longestStretch {
		made += "…"
	}
	if len(s.better) == 0 {
		return l.Say("• Moves %d–%d: %s, better left out (saves %d)", s.from+1, s.to, made, s.saves())
	}
	return l.Say("• Moves %d–%d: %s, better %s (saves %d)", s.from+1, s.to, made, spell(board, s.better...), s.saves())
}

// describeRest accounts for the loss that the shortcuts do not.
func (r *Review) describeRest(l *words.Language, spell Speller) string {
	switch {
	case len(r.shortcuts) > 1 && len(r.shortcuts) <= len(r.walk.Tiles):
		return l.Say("I had time to look for shortcuts only up to move %d.", len(r.shortcuts)-1)
	case r.Fewest == Unknown:
		return ""
	case r.route != nil:
		return l.Say("To save all %d, replace moves %d–%d with: %s", r.Lost(), r.route.from+1, r.route.to,
			spell(r.walk.At(r.route.from).Board, r.route.better...))
	case r.Left > 0 && r.Lost() == 0 && len(r.walk.Tiles) > 0:
		return l.Say("Every move up to there was a best one.")
	case r.Left != Unknown && r.Lost() == r.shortcuts.saves():
		return ""
	case r.mistakes == nil:
		return l.Say("The search ended before I could grade each move.")
	default:
		return r.listMistakes(l, spell)
	}
}

func (r *Review) listMistakes(l *words.Language, spell Speller) string {
	wrong := r.Lost() / 2
	lines := []string{l.Tell(phrase.Count(wrong,
		"%d move went the wrong way, which costs 2:", "%d moves went the wrong way, and each costs 2:"))}
	for _, m := range r.mistakes {
		board := r.walk.At(m.from).Board
		made := spell(board, r.walk.Tiles[m.from])
		if len(m.better) == 0 {
			lines = append(lines, l.Say("• Move %d: %s, but it was already solved", m.to, made))
		} else {
			lines = append(lines, l.Say("• Move %d: %s, better %s", m.to, made, spell(board, m.better...)))
		}
	}
	more := wrong - len(r.mistakes)
	switch {
	case more > 0 && len(r.mistakes) < listed:
		lines = append(lines, l.Say("• %d that I had no time to find", more))
	case more > 0:
		lines = append(lines, l.Say("• and %d more", more))
	}
	return chat.Lines(lines...)
}
