package slack

import (
	"cmp"
	"slices"
	"time"

	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot/chat"
)

// A posting is a message that somebody has posted.
type posting struct {
	content
	Subtype string `json:"subtype"`
	User    string `json:"user"`
	TS      string `json:"ts"`
	Thread  string `json:"thread_ts"`
	Edited  struct {
		TS string `json:"ts"`
	} `json:"edited"`
	Profile struct {
		DisplayName string `json:"display_name"`
		Name        string `json:"name"`
	} `json:"user_profile"`
}

func (p posting) byPerson() bool {
	isPerson := p.Bot == "" && !slices.Contains([]string{"", "USLACKBOT", "USLACK"}, p.User)
	isWritten := slices.Contains([]string{"", "file_share", "thread_broadcast"}, p.Subtype)
	return isPerson && isWritten
}

// threadOf returns the thread that a message is inside, if any. A thread's first
// message is not inside it, though it too has a thread_ts once it has a reply.
func threadOf(ts, threadTS string) string {
	if threadTS == ts {
		return ""
	}
	return threadTS
}

type event struct {
	posting
	Type        string `json:"type"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channel_type"`
	// A message_changed has the message as it is, and usually as it was.
	Message  posting  `json:"message"`
	Previous *content `json:"previous_message"`
	// A tokens_revoked lists the users whose tokens they were.
	Tokens struct {
		Bot []string `json:"bot"`
	} `json:"tokens"`
}

// latest returns the message that an event is about. Slack also reports a change
// for a link's preview, a reply or a deleted file; then ok is false.
func (e event) latest() (p posting, ok bool) {
	if e.Subtype != "message_changed" {
		return e.posting, true
	}
	p = e.Message
	if e.Previous == nil {
		return p, p.Edited.TS != ""
	}
	p.Edited.TS = e.TS // edited.ts is in whole seconds, and absent when a linked message is filled in
	return p, !p.asksTheSameAs(*e.Previous)
}

func (c content) asksTheSameAs(other content) bool {
	return c.typed() == other.typed() &&
		c.quoted().Main.Text == other.quoted().Main.Text &&
		slices.Equal(mentionsIn(c.Text), mentionsIn(other.Text))
}

// A callback wraps an event.
type callback struct {
	ID       string `json:"event_id"`
	Team     string `json:"team_id"`
	Installs []struct {
		Team string `json:"team_id"`
	} `json:"authorizations"`
	Event event `json:"event"`
}

// workspace is the one in which the app is installed. In a shared channel, Team may be another.
func (c callback) workspace() string {
	if len(c.Installs) > 0 {
		return cmp.Or(c.Installs[0].Team, c.Team)
	}
	return c.Team
}

// readEvent finds a mention or a direct message, new or edited. Its ID is the
// same for every copy of it, even when they come as events of different types.
func readEvent(callback callback) (q question, version dispatch.Message, ok bool) {
	e := callback.Event
	direct := e.ChannelType == "im" || isDirect(e.Channel)
	addressed := e.Type == "app_mention" || e.Type == "message" && direct
	p, changed := e.latest()
	if !addressed || !changed || !p.byPerson() || e.Channel == "" {
		return question{}, dispatch.Message{}, false
	}

	q.origin = origin{channel: e.Channel, user: p.User, thread: threadOf(p.TS, p.Thread), alwaysPublic: true}
	q.request = chat.Request{
		Community: callback.workspace(),
		Direct:    direct,
		UserName:  cmp.Or(p.Profile.DisplayName, p.Profile.Name),
		Text:      p.typed(),
		Mentions:  mentionsIn(p.Text),
		Exposed:   !direct,
	}
	q.files = p.Files
	q.quoted = p.quoted()
	if q.thread != "" {
		q.request.Parent = new(chat.Parent) // the thread's first message, to be looked up
	}
	if !direct && q.thread == "" {
		q.thread = p.TS
		q.startsThread = p.Thread == ""
	}
	version = dispatch.Message{
		ID:     e.Channel + " " + cmp.Or(p.TS, callback.ID),
		Sent:   timeOf(p.TS),
		Edited: timeOf(p.Edited.TS),
	}
	return q, version, true
}

// timeOf reads a timestamp such as "1700000000.000100", or returns the zero Time.
func timeOf(ts string) time.Time {
	seconds, err := time.ParseDuration(ts + "s")
	if err != nil {
		return time.Time{}
	}
	return time.Unix(0, 0).Add(seconds)
}
