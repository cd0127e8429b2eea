// Package fakechat is what the fake Discord and the fake Slack have in common,
// so that one conversation can be tested on both.
package fakechat

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// A Platform is a chat service as its users see it. Its methods are safe for
// concurrent use. Those that wait end with an error when ctx does.
type Platform interface {
	// Env lists the NAME=value settings that point the program at the fake.
	Env() []string
	// AwaitConnected waits until a bot is ready to receive events.
	AwaitConnected(ctx context.Context) error
	// Reconnect asks the bot to reconnect, as the service does every few hours,
	// and waits until it has.
	Reconnect(ctx context.Context) error

	// Command, Mention, Direct and Shortcut each put text before the bot in one
	// way, and wait for the first message in answer. A deferral is not a message.
	Command(ctx context.Context, from Person, text string) (Message, error)
	Mention(ctx context.Context, from Person, text string) (Message, error)
	Direct(ctx context.Context, from Person, text string) (Message, error)
	Shortcut(ctx context.Context, from Person, text string) (Message, error)
	// ShortcutOnAnswer is Shortcut on a message of the bot's, as it is now.
	ShortcutOnAnswer(ctx context.Context, from Person, on Message) (Message, error)
	// Form sends the command that opens a form, and submits it.
	Form(ctx context.Context, from Person, text string) (Message, error)
	// Submit fills in the form that a press was answered with.
	Submit(ctx context.Context, from Person, form Message, text string) (Message, error)
	// Upload is Mention with an image.
	Upload(ctx context.Context, from Person, text string, image []byte) (Message, error)
	// UploadFile is Mention with a file, which the service labels by its name or bytes.
	UploadFile(ctx context.Context, from Person, text, name string, data []byte) (Message, error)
	// Reply is Mention in reply to a message of the bot's, or in its thread.
	Reply(ctx context.Context, from Person, to Message, text string) (Message, error)
	// Edit rewords the question that got an answer, and waits for the answer to change.
	Edit(ctx context.Context, from Person, answer Message, text string) (Message, error)

	// Press presses the labelled button of a message as it was then, and waits
	// for a new message or for the pressed one to change.
	Press(ctx context.Context, from Person, on Message, label string) (Message, error)
	// Pick is Press for a message's menu of channels.
	Pick(ctx context.Context, from Person, on Message, channel string) (Message, error)
	// PressIdle is Press for a button that should change nothing. It waits for
	// the acknowledgement, and the test fails if anything is shown later.
	PressIdle(ctx context.Context, from Person, on Message, label string) error
	// AwaitEdit waits for a later version of a message.
	AwaitEdit(ctx context.Context, of Message) (Message, error)
	// AwaitPost waits for the next message that the bot posts unasked in a channel.
	AwaitPost(ctx context.Context, channel string) (Message, error)
	// History returns every version of all that the bot has shown a person in their
	// channel, or in direct messages if they have no Community.
	History(of Person) []Message

	// Remove takes the bot out of a community, and tells it so.
	Remove(ctx context.Context, community string) error
}

// A Person is a user in a channel. The IDs are digits, to which a fake adds
// whatever prefix its service has.
type Person struct {
	ID, Name           string
	Community, Channel string
	// Locale is the language of their client, such as "ko". Empty is English.
	Locale string
	// Admin has Manage Server on Discord, and is an admin of their Community on Slack.
	Admin bool
}

// A Message is one version of something the bot has shown.
type Message struct {
	// ID stays the same through edits, each of which raises Version.
	ID      string
	Version int
	// Text is all the visible words, with the service's markup and escapes
	// removed. The headline is its first line.
	Text string
	// Covered is what Discord hides of Text until it is clicked, and Uncovered the rest. Slack sets neither.
	Covered, Uncovered string
	Private            bool
	Buttons            [][]Button
	// Image is the attached picture, if any, and Alt its description.
	Image []byte
	Alt   string
	// File is the text file that is attached or, on Slack, was shared just before.
	File string
}

// A Button is a label with the payload that a press sends back.
type Button struct {
	Label, Payload string
	// PicksChannel says that it is a menu of channels.
	PicksChannel bool
}

// Picker returns a message's menu of channels, if it has one.
func (m Message) Picker() (picker Button, ok bool) {
	for _, button := range slices.Concat(m.Buttons...) {
		if button.PicksChannel {
			return button, true
		}
	}
	return Button{}, false
}

var channelName, personName = regexp.MustCompile(`#room-(\d+)`), regexp.MustCompile(`@user-(\d+)`)

// Autocomplete makes mentions, in a service's formats, of names such as #room-3001
// and @user-1001, which hold the ID. Any other name stays text, as a pasted one does.
func Autocomplete(text, channelFormat, personFormat string) string {
	if !strings.ContainsAny(text, "#@") {
		return text
	}
	return personName.ReplaceAllString(channelName.ReplaceAllString(text, channelFormat), personFormat)
}
