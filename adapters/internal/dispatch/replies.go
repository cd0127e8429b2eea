package dispatch

import (
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// The outcomes that the bot itself never sees.
const (
	limited     chat.Outcome = "limited"
	failed      chat.Outcome = "failed"
	undelivered chat.Outcome = "undelivered"
	superseded  chat.Outcome = "superseded"
)

// noVerb labels a request that was not read.
const noVerb = "none"

// ownReply is the dispatcher's reply for a request that is limited, busy or failed.
func (j *job) ownReply(verb string, outcome chat.Outcome) chat.Reply {
	var headline, text phrase.Phrase
	switch outcome {
	case limited:
		headline = phrase.New("Slow down a little")
		text = phrase.New("I answer %d requests a second for each person, and skip the rest without saying so again.", j.limits.UserRate)
	case chat.Busy:
		headline = phrase.New("I'm busy right now")
		text = phrase.New("Please try again in a moment.")
	default:
		headline = phrase.New("Sorry, something went wrong on my side")
		text = phrase.New("The cause is in the log for whoever hosts me. Please try again.")
	}
	return chat.Reply{
		Headline: j.host.Say(j.request, headline), Text: j.host.Say(j.request, text),
		Private: true, Verb: verb, Outcome: outcome,
	}
}
