// Package help answers those who ask for help, and those whom the bot does not understand.
package help

import (
	"context"
	"slices"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

// An Entry describes a verb.
type Entry struct {
	Name    string
	Summary phrase.Phrase
	// Example is the arguments of a use that works.
	Example string
}

// A Manual describes the verbs, in the order that they are listed.
type Manual []Entry

// Help gives the first view, a topic, or an example of a verb.
func (m Manual) Help(q *question.Question) chat.Reply {
	if q.Payload != "" {
		all := topics()
		return m.Topic(q, all[min(q.Press.ID, len(all)-1)].name)
	}
	return m.Topic(q, strings.ToLower(strings.Trim(q.Rest, ".!?")))
}

// Topic gives the help on a topic or a verb, or else the first view.
func (m Manual) Topic(q *question.Question, asked string) chat.Reply {
	all := topics()
	topic := slices.IndexFunc(all, func(t topic) bool { return asked == t.name || asked == t.alias })
	entry := slices.IndexFunc(m, func(e Entry) bool { return e.Name == asked })
	var reply chat.Reply
	switch {
	case topic >= 0:
		reply = all[topic].show(q, m)
	case entry >= 0:
		reply = chat.Reply{Headline: m[entry].describe(q), Block: m[entry].sample(q)}
		if asked == "fmc" {
			reply.Text = howToEnter(q)
		}
		return reply
	default:
		reply = overview(q)
	}
	var row []chat.Button
	for i, t := range all {
		if i != topic && t.label.String() != "" {
			row = append(row, buttons.New(q.Tell(t.label), buttons.Help, i))
		}
	}
	buttons.Add(&reply, row...)
	return reply
}

// SettingsOr answers a sentence about the settings. If offer cannot make a button of it, it says how to ask.
func (m Manual) SettingsOr(offer question.Func) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		reply, err := offer(ctx, q)
		if reply.Outcome == chat.Refused {
			return m.Topic(q, "settings"), err
		}
		return reply, err
	}
}

func overview(q *question.Question) chat.Reply {
	return chat.Reply{
		Headline: q.Say("I solve sliding puzzles"),
		Block:    question.SampleBoard,
		Text: chat.Lines(
			q.Say("Send a board like that, with 0 for the blank, or a screenshot. I give the fewest moves."),
			q.Say("Ask with /puzzle, a mention or a DM."),
			q.Say(`Then try "hint", "steps" or "why?". For a game, send "play" or "daily".`)),
	}
}

func (e Entry) describe(q *question.Question) string {
	return q.Tell(words.VerbName(e.Name)) + ": " + q.Tell(e.Summary)
}

func (e Entry) sample(q *question.Question) string {
	return strings.TrimSpace(q.Tell(words.VerbName(e.Name)) + " " + q.Tell(words.Command(e.Example)))
}
