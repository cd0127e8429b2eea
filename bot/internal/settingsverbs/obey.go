package settingsverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

// Obey runs a verb under the community's settings. An answer about a board says
// when its goal was the community's, or when that could not be found out.
func Obey(ctx context.Context, q *question.Question, run question.Func, takesBoard bool) (chat.Reply, error) {
	reply, err := run(ctx, q)
	var note string
	switch size, oneSize := q.Goal.Size(); {
	case !takesBoard || q.Payload != "":
	case oneSize && reply.Outcome == chat.Refused && !q.BoardRead: // perhaps for a board of another size
		q.DropGoal()
		if other, otherErr := run(ctx, q); other.Outcome != chat.Refused || q.BoardRead {
			reply, err = other, otherErr
			note = q.Say("The goal set here fits only %s boards, so I used the standard one.", size)
		}
	case q.Settings.Unknown:
		note = q.Say(`I can't load this server's settings just now, so I used the standard goal. For another, add "to" and the goal.`)
	case q.Settings.Goal != "":
		note = q.Say(`The goal set here is %s. For another, add "to" and the goal.`, goalName(q.Settings))
	}
	if note != "" && reply.Outcome != chat.Refused && q.MayHaveAssumedGoal() {
		reply = reply.Note(note)
	}
	// A button may be under a private answer, whose board its own must not give away.
	command, boardButton := q.Payload == "" && !q.Exposed && !q.Quoted, q.Payload != "" && takesBoard && !reply.Replace
	// On Slack, a command in a direct message may be typed in one with another person.
	alone := q.Direct && (q.Authority == nil || !command)
	if q.Settings.PrivateAnswers && !alone && (command || boardButton) {
		reply = reply.Privately()
	}
	return reply, err
}

func goalName(in settings.Effective) phrase.Phrase {
	goal := in.DefaultGoal()
	if _, isBoard := goal.Size(); isBoard {
		return phrase.New("%s", in.Goal)
	}
	board, _ := goal.For(daily.Size()) // a name fits any size
	return words.GoalName(board)
}
