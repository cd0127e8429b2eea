// Package chat is what passes between the bot and an adapter.
package chat

import (
	"context"
	"errors"
)

// A Request is one thing a person typed or pressed. Mentions, entities, links
// and all other platform markup are gone before it is made.
type Request struct {
	// Platform is the adapter's name, such as "discord". The IDs below mean
	// something only within it.
	Platform string
	// Community is the ID of the server or workspace, if there is one.
	Community string
	// Local marks the terminal, whose Community has a leaderboard but no settings.
	Local bool
	// Channel is the ID of the channel, if there is one.
	Channel string
	// Direct says that the channel is a direct message. That matters where one
	// still has a Community, as in Slack.
	Direct bool
	// Thread is the ID of the thread that the answer will be in, on a platform
	// whose threads are not channels.
	Thread string
	// User is the asker's ID, and UserName their display name where known.
	User, UserName string
	// Locale is the asker's language tag, such as "ko" or "en-GB", where known.
	Locale string

	// Text is what was typed: a board, or a verb and its arguments.
	Text string
	// Quoted marks Text as somebody's message picked for solving, so that its
	// first word is never obeyed as a verb.
	Quoted bool
	// Payload is that of the Button that was pressed. It replaces Text.
	Payload string
	// Mentions are those that were taken out of Text, but for the bot's own. With
	// a Payload, there is one for the channel that was picked.
	Mentions []Mention
	// Attachments are the files and pictures that came with Text, in the order shown.
	Attachments []Attachment
	// Extra comes with Quoted text.
	Extra Extra
	// Parent is the message that this one replies to or forwards, or the first
	// of the thread that it is in. It is nil if there is none.
	Parent *Parent
	// Incidental marks a reply that reached the bot without naming it. Unless it
	// has a board or a verb, the answer is Silent.
	Incidental bool

	// Exposed says that the reply cannot be Private, as with a mention in a
	// channel. The bot then puts anything that is for one
	// person behind a button.
	Exposed bool
	// FromPrivate says that the button that was pressed, or that opened the form,
	// is on a message that only the asker sees.
	FromPrivate bool
	// Authority comes with a command, button or form in a community. A mention
	// has none, so it gets a button that carries its change to the settings.
	Authority *Authority
}

// Quoting returns r as a request to solve somebody's message.
func (r Request) Quoting(message Parent) Request {
	r.Text = message.Text
	r.Attachments = message.Attachments
	r.Extra = message.Extra
	r.Quoted = true
	return r
}

// A Mention is something that a message names by its ID. Anyone can type any ID.
type Mention struct {
	Kind MentionKind
	ID   string
}

// A MentionKind says what is mentioned.
type MentionKind int

// MentionsOther is for a role, a group, a command or a time, and has no ID.
const (
	MentionsOther MentionKind = iota
	MentionsPerson
	MentionsChannel
)

// An Authority is asked only when a setting is about to change. A *phrase.Error
// from it is shown to the asker, and any other is logged.
type Authority struct {
	// Account is the ID of the bot's own user, on a platform that has a Roster.
	Account string
	// Check reports whether the asker may manage the community now.
	Check func(ctx context.Context) (bool, error)
	// HasChannel reports whether a channel is one of the community's.
	HasChannel func(ctx context.Context, id string) (bool, error)
}

// A Parent is somebody's earlier message, which is read but never obeyed.
type Parent struct {
	Text        string
	Attachments []Attachment
	Extra       Extra
}

// Hidden reports whether the platform does not show the message to the bot.
func (p Parent) Hidden() bool { return p.Text == "" && len(p.Attachments) == 0 && p.Extra.Empty() }

// An Extra is what a message shows that is seldom its subject: the previews of
// its links, its thumbnails and its buttons. It is read only if the rest has no board.
type Extra struct {
	Text        string
	Attachments []Attachment
}

// Empty reports whether there is nothing to read.
func (e Extra) Empty() bool { return e.Text == "" && len(e.Attachments) == 0 }

// An Attachment is a file that has not been downloaded yet.
type Attachment struct {
	// MediaType is the platform's label, which may be missing or wrong.
	MediaType string
	// Size is in bytes, or 0 if unknown.
	Size int64
	// Open returns the file, or ErrTooLarge if it has more than limit bytes. A
	// *phrase.Error is shown to the asker. Any other is logged, so it must hold
	// no URL or token.
	Open func(ctx context.Context, limit int64) ([]byte, error)
}

// ErrTooLarge is the error for an Attachment that is over the limit given to Open.
var ErrTooLarge = errors.New("the file is too large")
