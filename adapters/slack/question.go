package slack

import (
	"cmp"
	"strings"

	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/bot/chat"
)

// The payloads are read into small structs of our own. slack-go's reject a whole
// payload for one block element or field that they do not know.

// A question is a request and where it came from.
type question struct {
	origin
	request chat.Request
	// files came with the asker's own text.
	files []file
	// quoted is the message that a shortcut is used on, or what a message forwards.
	quoted *view
}

// An origin is what it takes to answer a question in the right place.
type origin struct {
	channel, user string
	// thread is the timestamp of the thread to answer in, if any, and
	// startsThread says that the answer will be its first reply.
	thread       string
	startsThread bool
	// responseURL comes with commands, presses and shortcuts, and is a secret.
	responseURL string
	// alwaysPublic says that even a private reply is an ordinary message, as it
	// is for mentions and direct messages.
	alwaysPublic bool
	// pressed is the message whose button was pressed, if one was.
	pressed *target
	// trigger comes with commands and presses, and can open a form.
	trigger string
	// wantsForm marks a command with nothing after it.
	wantsForm bool
}

// fromPrivate reports whether the question is a press on an ephemeral message.
func (o origin) fromPrivate() bool { return o.pressed != nil && o.pressed.ephemeral }

// A target is a message that can be edited.
type target struct {
	// ts is its timestamp. An ephemeral message is beyond chat.update, and has none.
	ts        string
	ephemeral bool
}

func isDirect(channel string) bool { return strings.HasPrefix(channel, "D") }

// readCommand takes a command of any name, so that a host can rename it in the
// manifest when another app has /puzzle.
func readCommand(payload []byte) question {
	c := lenient.Decode[struct {
		Text        string `json:"text"`
		Team        string `json:"team_id"`
		Channel     string `json:"channel_id"`
		User        string `json:"user_id"`
		UserName    string `json:"user_name"`
		ResponseURL string `json:"response_url"`
		Trigger     string `json:"trigger_id"`
	}](payload)
	return question{
		origin: origin{
			channel: c.Channel, user: c.User, responseURL: c.ResponseURL,
			trigger: c.Trigger, wantsForm: strings.TrimSpace(c.Text) == "",
		},
		request: chat.Request{
			Community: c.Team, UserName: c.UserName,
			Text: plainText(c.Text), Mentions: mentionsIn(c.Text),
		},
	}
}

type interaction struct {
	Type        string `json:"type"`
	ResponseURL string `json:"response_url"`
	Trigger     string `json:"trigger_id"`
	Team        struct {
		ID string `json:"id"`
	} `json:"team"`
	Channel struct {
		ID string `json:"id"`
	} `json:"channel"`
	User struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		UserName string `json:"username"`
	} `json:"user"`
	Container struct {
		Channel   string `json:"channel_id"`
		TS        string `json:"message_ts"`
		Thread    string `json:"thread_ts"`
		Ephemeral bool   `json:"is_ephemeral"`
	} `json:"container"`
	// Message is absent when it is ephemeral.
	Message posting    `json:"message"`
	View    submission `json:"view"`
	Actions []action   `json:"actions"`
}

// An action is the press of a button, or a choice in a menu of channels.
type action struct {
	ID     string `json:"action_id"`
	Value  string `json:"value"`
	Picked string `json:"selected_conversation"`
}

// payload is in a menu's ID, since it has no value.
func (a action) payload() string {
	if a.Picked != "" {
		return a.ID
	}
	return a.Value
}

// readInteraction finds the press of a button, the use of the message shortcut or
// the submission of a form.
func readInteraction(payload []byte) (q question, ok bool) {
	i := lenient.Decode[interaction](payload)
	q.origin = origin{
		channel: cmp.Or(i.Channel.ID, i.Container.Channel), user: i.User.ID, responseURL: i.ResponseURL,
		thread: threadOf(cmp.Or(i.Message.TS, i.Container.TS), cmp.Or(i.Container.Thread, i.Message.Thread)),
	}
	q.request = chat.Request{Community: i.Team.ID, UserName: cmp.Or(i.User.UserName, i.User.Name)}
	switch {
	case i.Type == "message_action":
		q.quoted = i.Message.whole()
		q.request.Quoted = true
	case i.Type == "view_submission":
		ok = q.readSubmission(i.View)
		return q, ok
	case i.Type == "block_actions" && len(i.Actions) > 0 && i.Actions[0].payload() != "":
		q.readPress(i)
	default:
		return question{}, false
	}
	return q, true
}

func (q *question) readPress(i interaction) {
	q.trigger = i.Trigger
	q.pressed = &target{ts: i.Message.TS}
	if i.Container.Ephemeral || i.Message.TS == "" {
		q.pressed = &target{ephemeral: true}
	}
	q.request.FromPrivate = q.fromPrivate()
	pressed := i.Actions[0]
	q.request.Payload = pressed.payload()
	if pressed.Picked != "" {
		q.request.Mentions = []chat.Mention{{Kind: chat.MentionsChannel, ID: pressed.Picked}}
	}
}
