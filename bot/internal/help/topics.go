package help

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

type topic struct {
	name, alias string
	label       phrase.Phrase
	show        func(*question.Question, Manual) chat.Reply
}

// topics are numbered in buttons already posted: add new ones at the end.
func topics() []topic {
	return []topic{
		{"boards", "screenshot", phrase.New("Boards"), boards},
		{"goals", "goal", phrase.New("Goals"), goals},
		{"checking", "check", phrase.New("Checking"), checking},
		{"daily", "par", phrase.New("Daily puzzle"), dailyPuzzle},
		{"commands", "all", phrase.New("All commands"), commands},
	}
}

func boards(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Send a board as you have it"),
		Block:    chat.Lines(question.SampleBoard, "103425786", "[[1,0,3],[4,2,5],[7,8,6]]"),
		Text: chat.Lines(
			q.Say("Rows, lists, code, tables and screenshots all work, from 2x2 to 10x10. The blank is 0, _ or x."),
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
	return chat.Reply{
		Headline: q.Say("Choose the goal"),
		Block: words.Table([][]string{
			{"standard", "blank-first", "snail"},
			{"1 2 3", "0 1 2", "1 2 3"},
			{"4 5 6", "3 4 5", "8 0 4"},
			{"7 8 0", "6 7 8", "7 6 5"},
		}),
		Text: chat.Lines(
			q.Say(`After a board, add "to snail", "to blank-first", or "to" and any other board.`),
			q.Say("If my answer differs from your solver's, the goal is the likely cause.")),
	}
}

func checking(q *question.Question, _ Manual) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Check your own solution"),
		Block:    "check 123456078: 7 8",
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
		Block:    "daily",
		Text: chat.Lines(
			q.Say("You get one attempt. The fewest moves win, and then the fastest time. Par is the fewest moves possible."),
			q.Say("Help from me marks the attempt as assisted."),
			q.Say(`Send "leaderboard" for the ranking, "stats" for your streak, or "forget me" to delete your record.`),
			q.Say(`An admin can have it posted each day: send "settings".`)),
	}
}

func commands(q *question.Question, m Manual) chat.Reply {
	reply := chat.Reply{Headline: q.Say("What you can ask for")}
	for _, entry := range m {
		reply = reply.Note("• " + entry.describe(q))
	}
	return reply.Note(q.Say(`For an example, send "help" and the word.`))
}
