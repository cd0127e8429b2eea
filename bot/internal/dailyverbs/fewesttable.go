package dailyverbs

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/notation"
)

// longestFile bounds the bytes of a round's solutions, which have to fit in a chat.File.
const longestFile = 512 << 10

// A fewestTable is how a community did in one fewest-moves round.
type fewestTable struct {
	board   store.DailyBoard
	entries []store.Entry // best first
	places  []int
	// hiddenFor is the time until the moves may be shown.
	hiddenFor time.Duration
}

// readFewest deals no board for a round that nobody has entered.
func (v *Verbs) readFewest(ctx context.Context, c store.Community, day store.Day) (t fewestTable, err error) {
	t.entries, err = v.Games.Solutions(ctx, c, day)
	if err != nil || len(t.entries) == 0 {
		return t, err
	}
	t.places = places(t.entries, daily.CompareSolutions)
	t.hiddenFor = v.Games.Reveal(day)
	t.board, err = v.Games.Board(ctx, store.FewestMoves.On(day))
	return t, err
}

// FewestSolutions is the leaderboard of the round whose results have the button.
func (v *Verbs) FewestSolutions(ctx context.Context, q *question.Question) (chat.Reply, error) {
	return v.fewestLeaderboard(ctx, q, store.Day(q.Press.Day))
}

// fewestLeaderboard shows lengths, and moves too once the round has closed everywhere.
func (v *Verbs) fewestLeaderboard(ctx context.Context, q *question.Question, day store.Day) (chat.Reply, error) {
	t, err := v.readFewest(ctx, community(q), day)
	reply := chat.Reply{Headline: q.Say("Fewest-moves leaderboard for %s", date(day))}
	open := day >= v.today(q)
	if open {
		reply.Buttons = buttons.Row(buttons.New(q.Say("Fewest-moves round"), buttons.FewestMovesOfDay, int(day)))
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case len(t.entries) == 0 && open:
		return reply.Note(q.Say("Nobody here has sent a solution yet.")), nil
	case len(t.entries) == 0:
		return reply.Note(q.Say("Nobody here sent a solution.")), nil
	case t.hiddenFor == 0:
		return t.withSolutions(q, reply), nil
	}
	table, footnote := t.lengths(q.Language, q.User)
	reply.Block = table
	return reply.Note(t.summary(q.Language), footnote,
		q.Say("The moves stay hidden until the round has closed everywhere, in %s.", words.Countdown(t.hiddenFor))), nil
}

func (t fewestTable) summary(l *words.Language) string {
	if t.board.Par == 0 {
		return l.Say("%s. The optimal length is not known yet.", players(len(t.entries)))
	}
	return l.Say("%s. The optimal length is %d.", players(len(t.entries)), t.board.Par)
}

// lengths has the best players and the asker.
func (t fewestTable) lengths(l *words.Language, asker string) (table, footnote string) {
	rows := [][]string{{"#", l.Say("Moves"), l.Say("Player")}}
	for i, e := range t.entries {
		if i >= leaderboardRows && e.User != asker {
			continue
		}
		length := strconv.Itoa(len(e.Tiles))
		if t.board.Par > 0 {
			length += fmt.Sprintf(" (%+d)", len(e.Tiles)-t.board.Par)
		}
		if e.Assisted {
			length += "*"
			footnote = l.Say("* is assisted, which ranks below unassisted.")
		}
		rows = append(rows, []string{strconv.Itoa(t.places[i]), length, shownName(l, e.Name)})
	}
	return words.Table(rows), footnote
}

// line is one entry, with its moves unless they are hidden.
func (t fewestTable) line(l *words.Language, i int) string {
	e := t.entries[i]
	length := lengthAndGap(len(e.Tiles), t.board.Par)
	line := fmt.Sprintf("• %s: %s", shownName(l, e.Name), l.Tell(markAssisted(length, e.Assisted)))
	if t.hiddenFor > 0 {
		return line
	}
	return line + ": " + notation.WriteMoves(daily.Puzzle(t.board), e.Tiles, notation.TileLetters)
}

// addLines adds the best entries, as many as fit, and returns how many are left.
func (t fewestTable) addLines(l *words.Language, reply *chat.Reply) (left int) {
	for i := range t.entries {
		line := t.line(l, i)
		if i == leaderboardRows || !reply.Fits(line) {
			return len(t.entries) - i
		}
		*reply = reply.Note(line)
	}
	return 0
}

func (t fewestTable) withSolutions(q *question.Question, reply chat.Reply) chat.Reply {
	puzzle := daily.Puzzle(t.board)
	legend := q.Say("In the moves, U means that a tile moves up.")
	reply.Block = q.Draw(puzzle)
	reply = reply.Note(t.summary(q.Language), legend)
	left := t.addLines(q.Language, &reply)
	if left == 0 {
		return reply
	}
	lines := []string{puzzle.Board.String(), legend}
	for i, size := 0, 0; i < len(t.entries); i++ {
		if size > longestFile {
			lines = append(lines, more(q.Language, len(t.entries)-i))
			break
		}
		lines = append(lines, t.line(q.Language, i))
		size += len(lines[len(lines)-1])
	}
	reply.File = &chat.File{Name: "solutions.txt", Text: chat.Lines(lines...) + "\n"}
	return reply.Note(more(q.Language, left), q.Say("The full list is in the file."))
}

func (t fewestTable) addToResults(l *words.Language, reply chat.Reply) chat.Reply {
	reply.Text = chat.Paragraphs(reply.Text, l.Say("Fewest-moves round: %s", t.summary(l)))
	if left := t.addLines(l, &reply); left > 0 {
		reply = reply.Note(more(l, left))
	}
	if t.hiddenFor > 0 {
		return reply.Note(l.Say("The round is still open in another time zone. The button shows its moves from %s after this post.",
			words.Countdown(t.hiddenFor)))
	}
	return reply.Note(l.Say("In the moves, U means that a tile moves up."))
}

func more(l *words.Language, players int) string { return "• " + l.Say("%d more", players) }
