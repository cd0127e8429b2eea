// Package help answers those who ask for help, and those whom the bot does not understand.
package help

import (
	"slices"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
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
	all := topics()
	asked := askedAbout(q, all)
	topic := slices.IndexFunc(all, func(t topic) bool { return asked == t.name || asked == t.alias })
	entry, isVerb := m.find(asked)
	var reply chat.Reply
	switch {
	case topic >= 0:
		reply = all[topic].show(q, m)
	case isVerb:
		return chat.Reply{Headline: entry.describe(q), Block: entry.sample()}
	default:
		reply = overview(q)
	}
	var row []chat.Button
	for i, t := range all {
		if i != topic {
			row = append(row, buttons.New(q.Tell(t.label), buttons.Help, i))
		}
	}
	buttons.Add(&reply, row...)
	return reply
}

// askedAbout returns the word for the topic or verb on which help is wanted.
func askedAbout(q *question.Question, all []topic) string {
	verb := slices.IndexFunc(q.Verbs, func(name string) bool { return name != "help" })
	rest := strings.ToLower(strings.Trim(q.Rest, ".!?"))
	switch {
	case q.Payload != "":
		return all[min(q.Press.ID, len(all)-1)].name
	case verb >= 0:
		return q.Verbs[verb]
	case rest == "" && strings.Contains(strings.ToLower(q.Arguments), "board"):
		return "boards" // alone, the word is filler
	default:
		return rest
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

// Otherwise answers a message that has neither a verb nor a board.
func (m Manual) Otherwise(q *question.Question) chat.Reply {
	reply := chat.Reply{
		Headline: q.Say("I didn't understand that"),
		Text:     chat.Lines(q.Say("Try a board: %s", question.SampleBoard), q.Say(`Or send "help".`)),
		Verb:     "help",
	}
	meant, isTypo := m.find(q.Typo)
	switch {
	case q.Thanks:
		reply.Headline = q.Say("You're welcome!")
		reply.Text = ""
	case q.Greets, strings.TrimSpace(q.Arguments) == "":
		reply.Headline = q.Say("Hello! I solve sliding puzzles")
	case isTypo:
		reply.Headline = q.Say(`Did you mean "%s"?`, meant.Name)
		reply.Text = chat.Lines(q.Say("Try: %s", meant.sample()), q.Say(`Or send "help".`))
		reply.Outcome = chat.Refused
	}
	return reply
}

func (m Manual) find(name string) (Entry, bool) {
	i := slices.IndexFunc(m, func(e Entry) bool { return e.Name == name })
	if i < 0 {
		return Entry{}, false
	}
	return m[i], true
}

func (e Entry) describe(q *question.Question) string { return e.Name + ": " + q.Tell(e.Summary) }
func (e Entry) sample() string                       { return strings.TrimSpace(e.Name + " " + e.Example) }
