package slack

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebot/bot"
)

// The payloads are read into small structs of our own. slack-go's reject a whole
// payload for one block element or field that they do not know.

// A question is a request and where it came from.
type question struct {
	origin
	request bot.Request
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
	// open says that even a private reply is an ordinary message, as it is for
	// mentions and direct messages.
	open bool
	// pressed is the message whose button was pressed, if one was.
	pressed *target
}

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
	c := decode[struct {
		Text        string `json:"text"`
		Team        string `json:"team_id"`
		Channel     string `json:"channel_id"`
		User        string `json:"user_id"`
		UserName    string `json:"user_name"`
		ResponseURL string `json:"response_url"`
	}](payload)
	return question{
		origin{channel: c.Channel, user: c.User, responseURL: c.ResponseURL},
		bot.Request{Community: c.Team, UserName: c.UserName, Text: plainText(c.Text)},
	}
}

type event struct {
	Type        string `json:"type"`
	Subtype     string `json:"subtype"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channel_type"`
	User        string `json:"user"`
	Bot         string `json:"bot_id"`
	Text        string `json:"text"`
	TS          string `json:"ts"`
	Thread      string `json:"thread_ts"`
	Edited      struct {
		TS string `json:"ts"`
	} `json:"edited"`
	Profile struct {
		DisplayName string `json:"display_name"`
		Name        string `json:"name"`
	} `json:"user_profile"`
}

// fresh reports whether a person has just written the message. An edit raises a
// mention again, perhaps long after the first has been forgotten.
func (e event) fresh() bool {
	return e.User != "" && e.User != "USLACKBOT" && e.Bot == "" && e.Edited.TS == "" &&
		slices.Contains([]string{"", "file_share", "thread_broadcast"}, e.Subtype)
}

// readEvent finds a mention or a direct message. The key is the same for every
// copy of one message, even when they come as events of different types.
func readEvent(payload []byte) (q question, key string, ok bool) {
	callback := decode[struct {
		ID    string `json:"event_id"`
		Team  string `json:"team_id"`
		Event event  `json:"event"`
	}](payload)
	e := callback.Event
	direct := e.ChannelType == "im" || isDirect(e.Channel)
	addressed := e.Type == "app_mention" || e.Type == "message" && direct
	if !addressed || !e.fresh() || e.Channel == "" {
		return question{}, "", false
	}
	q.origin = origin{channel: e.Channel, user: e.User, thread: e.Thread, open: true}
	if !direct && e.Thread == "" {
		q.thread, q.startsThread = e.TS, true
	}
	q.request = bot.Request{
		Community: callback.Team, UserName: cmp.Or(e.Profile.DisplayName, e.Profile.Name),
		Text: plainText(e.Text), Exposed: !direct,
	}
	return q, e.Channel + " " + cmp.Or(e.TS, callback.ID), true
}

type interaction struct {
	Type        string `json:"type"`
	ResponseURL string `json:"response_url"`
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
		Thread    string `json:"thread_ts"`
		Ephemeral bool   `json:"is_ephemeral"`
	} `json:"container"`
	// Message is absent when it is ephemeral.
	Message struct {
		Text   string `json:"text"`
		TS     string `json:"ts"`
		Thread string `json:"thread_ts"`
	} `json:"message"`
	Actions []struct {
		Value string `json:"value"`
	} `json:"actions"`
}

// readInteraction finds the press of a button or the use of the message shortcut.
func readInteraction(payload []byte) (q question, ok bool) {
	i := decode[interaction](payload)
	q.origin = origin{
		channel: cmp.Or(i.Channel.ID, i.Container.Channel), user: i.User.ID,
		thread: cmp.Or(i.Container.Thread, i.Message.Thread), responseURL: i.ResponseURL,
	}
	q.request = bot.Request{Community: i.Team.ID, UserName: cmp.Or(i.User.UserName, i.User.Name)}
	switch {
	case i.Type == "message_action":
		q.request.Text, q.request.Quoted = plainText(i.Message.Text), true
	case i.Type == "block_actions" && len(i.Actions) > 0 && i.Actions[0].Value != "":
		q.request.Payload, q.pressed = i.Actions[0].Value, &target{ephemeral: true}
		if i.Message.TS != "" && !i.Container.Ephemeral {
			q.pressed = &target{ts: i.Message.TS}
		}
	default:
		return question{}, false
	}
	return q, true
}
