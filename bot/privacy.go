package bot

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
)

// privacyOf decides who sees a reply. Until the verb has run, it has no outcome.
func privacyOf(q *question.Question, h handler, outcome chat.Outcome) privacy {
	switch {
	case q.Subject.Err != nil, isFailure(outcome) && !q.Subject.Unsure:
		return privateIfPossible
	case h.privacy == mustBePrivate, q.Subject.Spoiler:
		return mustBePrivate
	case h.privacy == shared:
		return public
	case q.Subject.Private, communityWantsPrivate(q, h):
		return privateIfPossible
	default:
		return h.privacy
	}
}

func isFailure(outcome chat.Outcome) bool {
	return outcome == chat.Refused || outcome == chat.Busy || outcome == chat.Unavailable
}

// communityWantsPrivate applies "settings answers private", which is for slash
// commands, the form, and buttons that give a new answer about a board.
func communityWantsPrivate(q *question.Question, h handler) bool {
	switch {
	case !q.Settings.PrivateAnswers:
		return false
	case q.Payload != "":
		return h.needs != resolve.Nothing && !q.Direct
	default:
		// On Slack, a command may be typed in a direct message with another person.
		withTheBotAlone := q.Direct && q.Authority == nil
		return !q.Exposed && !q.Quoted && !withTheBotAlone
	}
}
