package dispatch

import (
	"cmp"
	"fmt"

	"puzzlebot/bot"
)

// The outcomes that the bot itself never sees.
const (
	limited     bot.Outcome = "limited"
	failed      bot.Outcome = "failed"
	undelivered bot.Outcome = "undelivered"
)

// noVerb labels a request that was not read.
const noVerb = "none"

func slowDownReply(rate int) bot.Reply {
	return bot.Reply{
		Headline: "Slow down a little",
		Text:     fmt.Sprintf("I answer %d requests a second for each person, and skip the rest without saying so again.", rate),
		Private:  true, Verb: noVerb, Outcome: limited,
	}
}

func busyReply() bot.Reply {
	return bot.Reply{
		Headline: "I'm busy right now",
		Text:     "Please try again in a moment.",
		Private:  true, Verb: noVerb, Outcome: bot.Busy,
	}
}

func apology(verb string) bot.Reply {
	return bot.Reply{
		Headline: "Sorry, something went wrong on my side",
		Text:     "The cause is in the log for whoever hosts me. Please try again.",
		Private:  true, Verb: cmp.Or(verb, noVerb), Outcome: failed,
	}
}
