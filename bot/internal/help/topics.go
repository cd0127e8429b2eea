package help

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
	"slices"
	"strings"
)

type topic struct {
	name, alias string
	// label is that of its button, if it has one.
	label phrase.Phrase
	show  func(*question.Question, Manual) chat.Reply
}

// topics are numbered in buttons already posted: add new ones at the end.
func topics() []topic {
	return []topic{
		{"boards", "screenshot", phrase.New("Boards"), boards},
		{"goals", "goal", phrase.New("Goals"), goals},
		{"checking", "check", phrase.New("Checking"), checking},
		{"daily", "par", phrase.New("Daily puzzle"), dailyPuzzle},
		{"commands", "all", phrase.New("All commands"), commands},
		{"rules", "rule", phrase.New("Rules"), rules},
		{"notation", "letters", phrase.New("Notation"), moveNotation},
		{"settings", "admin", phrase.New("Settings"), serverSettings},
		{name: "speed", alias: "spoiler", show: speedSliding},
	}
}

func boards(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Write the tiles row by row, with 0 for the blank"),
		Block:    chat.Lines(question.SampleBoard, "103425786", "[[1,0,3],[4,2,5],[7,8,6]]"),
		Text: chat.Lines(
			q.Say("Rows, lists, code, tables and screenshots all work, from 2x2 to 10x10. The blank may be _ or x too."),
			q.Say("For a picture puzzle, send its screenshot, and the solved picture too if you have it."),
			q.Say(`Tiles may have letters, as in "A B C/D _ F/G E H". If they spell words, add "to" and the solved board.`),
			q.Say("Paste a solver's steps and I check them. Paste several boards and I answer each."),
			otherWaysIn(q)),
	}
}

func otherWaysIn(q *question.Question) string {
	if q.Platform == "discord" {
		return q.Say("/puzzle-image takes a screenshot or a text file, and /puzzle-form opens a box that keeps line breaks.")
	}
	return q.Say("/puzzle on its own opens a box that keeps line breaks.")
}

func goals(q *question.Question, _ Manual) chat.Reply {
	size := solver.Size{Rows: 3, Cols: 3}
	return chat.Reply{
		Headline: q.Say(`To name a goal, add "to snail" or "to blank-first" after the board`),
		Block: chat.Paragraphs(
			q.DrawNamed(solver.Standard(size)), q.DrawNamed(solver.BlankFirst(size)), q.DrawNamed(solver.Snail(size))),
		Text: chat.Lines(
			q.Say(`Any board can be the goal, as in "to 1 4 7/2 5 8/3 6 0".`),
			q.Say(`A goal that you name holds for your next boards, until you send "forget the goal".`),
			q.Say("If my answer differs from your solver's, the goal is the likely cause.")),
	}
}

func checking(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Check your own solution"),
		Block:    q.Tell(words.Command("check 123456078: 7 8")),
		Text: chat.Lines(
			q.Say("Write the moves in any of these ways:"),
			"• "+q.Say("7 8: the tiles that slide"),
			"• "+q.Say("LL or L2: the way each tile goes"),
			"• "+q.Say("rr, or right right: the way the blank goes"),
			"• "+q.Say("each board in turn"),
			q.Say(`I take the reading that solves the board. Start with "tile" or "blank" to choose.`),
			q.Say("To check only a count, give that number instead.")),
	}
}

func dailyPuzzle(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("One board a day, for everyone"),
		Block:    q.Tell(words.VerbName("daily")),
		Text: chat.Lines(
			q.Say("You get one attempt. The fewest moves win, and then the fastest time. Par is the fewest moves possible."),
			q.Say("Help from me marks the attempt as assisted."),
			q.Say(`"review" shows where you lost ground, and "daily yesterday" is unscored practice.`),
			howToEnter(q),
			q.Say(`Send "leaderboard" for the ranking, "stats" for your streak, or "forget me" to delete your record.`),
			q.Say(`An admin can have it posted each day: send "settings".`)),
	}
}

func howToEnter(q *question.Question) string {
	return q.Say(`"fmc" is a daily 4x4: send "fmc" and your shortest solution.`)
}

// commands keeps to one screen of a phone by giving only the names of the verbs for specialists.
func commands(q *question.Question, m Manual) chat.Reply {
	forStudents := []string{"explain", "moves", "compare", "cases"}
	forSpeed := []string{"mtm", "simplify", "reverse", "flip"}
	names := func(verbs []string) string {
		typed := make([]string, len(verbs))
		for i, verb := range verbs {
			typed[i] = q.Tell(words.VerbName(verb))
		}
		return strings.Join(typed, ", ")
	}
	reply := chat.Reply{Headline: q.Say("What you can ask for")}
	for _, entry := range m {
		if !slices.Contains(forStudents, entry.Name) && !slices.Contains(forSpeed, entry.Name) {
			reply = reply.Note("• " + entry.describe(q))
		}
	}
	return reply.Note(
		q.Say("For students: %s", names(forStudents)),
		q.Say(`For speed-sliders: %s, and more in "help speed"`, names(forSpeed)),
		q.Say(`For an example, send "help" and the word.`))
}

func rules(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Slide a tile into the gap, again and again, until the tiles are in order"),
		Block:    chat.Lines("1 2 3", "4 5 6", "7 8 0"),
		Text: chat.Lines(
			q.Say("That is the usual goal, with 0 for the gap."),
			q.Say("Only a tile above, below or beside the gap can move. Each slide is one move, and fewer is better."),
			q.Say(`Send "play" to start a game.`)),
	}
}

func moveNotation(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("U means that a tile slides up, D down, L left and R right"),
		Text: chat.Lines(
			"• "+q.Say("u, d, l, r: lower case is the way that the blank moves, so u is the same move as D"),
			"• "+q.Say("R2: a number after a letter repeats it, so this is RR"),
			"• "+q.Say("5←: tile 5 slides the way that the arrow points"),
			"• "+q.Say("7 8: numbers alone are the tiles to slide into the gap, in turn"),
			q.Say(`To have your own moves checked, see "help check".`),
			q.Say(`To tidy, reverse or flip them, see "help speed".`)),
	}
}

func serverSettings(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say(`To have the daily puzzle posted, an admin sends "settings daily here" in the channel`),
		Block:    q.Tell(words.Command("settings daily here 09:00 Asia/Seoul")),
		Text: chat.Lines(
			q.Say(`That form also sets the time of day and the time zone. "settings daily off" stops the post.`),
			q.Say(`Send "settings" alone for buttons that change these, the language, the goal and who sees answers.`),
			q.Say(`"settings fmc on" adds the fewest-moves round to the post, and "settings remove @person" takes someone off the leaderboards.`),
			q.Say("Only someone with Manage Server on Discord, or a Slack admin or owner, can change the settings.")),
	}
}

func speedSliding(q *question.Question, _ Manual) chat.Reply {
	const board = question.SampleBoard
	reply := chat.Reply{Headline: q.Say("For speed-sliders")}
	for _, use := range []struct{ command, result string }{
		{"simplify RRDULLLU", q.Say("without the moves that undo each other")},
		{"reverse R2DLU", q.Say("the moves that take them back")},
		{"flip R2DLU", q.Say("the blank's directions for the tiles', or back")},
		{"scramble 4x4 x12", q.Say("a batch, of up to %d boards", game.MaxBatch)},
		{"path all " + board, q.Say("every optimal solution")},
		{"path " + board + " spoiler", q.Say("a solution that is hidden until you uncover it")},
	} {
		reply = reply.Note("• " + q.Tell(words.Command(use.command)) + ": " + use.result)
	}
	return reply.Note(q.Say(`On a 4x4, "check" names each stretch that lost moves, and a better way through it.`))
}
