package chat

import (
	"context"

	"puzzlebot/solver"
)

// A Reply is the bot's answer, in parts that adapters show in the order of the
// fields. All of it is plain text that may quote a user, for the adapter to escape.
type Reply struct {
	// Headline is one line, shown in bold. A reply without one is Silent.
	Headline string
	// Block is shown in a monospaced font.
	Block string
	// Text is a few lines of prose. With Headline and Block it comes to at
	// most MaxLength characters.
	Text string
	// Spoiler is shown only to those who uncover it, and counts towards MaxLength.
	// An adapter that cannot cover text leaves it out, for a button gives it too.
	Spoiler string
	// Channels are the IDs that Text writes after a #, for the adapter to link.
	Channels []string
	// Image is extra: the reply makes sense without it.
	Image *Image
	// File holds what is too long for Text, which says so. A reply that has
	// one has no Image and no Later. An adapter that cannot send it says why.
	File *File
	// Buttons are at most five rows of at most five, with distinct payloads.
	Buttons [][]Button

	// Form answers a press by opening a box to type in. Where that cannot be
	// done, the rest of the reply is shown instead.
	Form *Form

	// Private asks that only the asker see a new message.
	Private bool
	// Replace puts the reply in place of the message whose button was pressed.
	Replace bool

	// Later is set while a search goes on. The adapter shows this reply, calls
	// Later, and puts the result, which has no Later, in its place with the
	// same visibility. Ending ctx stops the search and still yields a reply.
	Later func(ctx context.Context) (Reply, error)

	// Verb and Outcome label the request in logs and metrics. Verb is from a
	// fixed set and never the user's own text.
	Verb    string
	Outcome Outcome
	// About is the puzzle to which the asker's follow-ups apply, if the reply has
	// moved on from the request's. Adapters have no use for it.
	About *solver.Puzzle
	// Hinted is the first move that a hint names, from which the next hint goes on.
	Hinted solver.Tile
}

// MaxLength bounds the characters in a Reply. It leaves room under Discord's
// 2,000 for markup and an adapter's own remark.
const MaxLength = 1700

// Silent reports whether there is nothing to show, as when a tile that cannot
// move is pressed. The adapter acknowledges the press and changes nothing.
func (r Reply) Silent() bool { return r.Headline == "" }

// A Button comes back as Request.Payload when it is pressed.
type Button struct {
	// Label is what is written on a tile, BlankLabel, or a word or two.
	Label string
	// Cell says that the button is one of those that lay out a board. Their labels may repeat.
	Cell bool
	// Payload is at most 100 URL-safe ASCII characters.
	Payload string
	// Accent sets the button off from the others, as for a tile in its place.
	Accent bool
	// PicksChannel makes it a menu of the community's channels, with Label as
	// its prompt. It has a row to itself.
	PicksChannel bool
}

// BlankLabel is on the button for the blank, since neither platform takes an empty label.
const BlankLabel = "·"

// A Form is a box of several lines, which comes back as Request.Text.
type Form struct {
	Text string // what the box holds at first
	// These replace the captions that ask for a board. Title and Submit have at most 24 characters.
	Title, Label, Hint, Submit string
}

// An Image is a PNG or GIF file.
type Image struct {
	Name      string // a safe file name with its extension
	MediaType string
	Alt       string // at most 1,000 characters
	Data      []byte
}

// A File is plain text in UTF-8, of at most a megabyte.
type File struct {
	Name string // a safe file name that ends in .txt
	Text string
}

// An Outcome says how a request ended.
type Outcome string

// The outcomes of Handle. Adapters count their own failures beside these.
const (
	Answered    Outcome = "answered"
	Refused     Outcome = "refused"     // the input could not be used
	Unfinished  Outcome = "unfinished"  // a search ended without an answer
	Busy        Outcome = "busy"        // there was no room for the work
	Unavailable Outcome = "unavailable" // the store cannot be reached
)
