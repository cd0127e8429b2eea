package bot

// A Request is one thing a person typed or pressed. Mentions, entities, links
// and all other platform markup are gone before it is made.
type Request struct {
	// Platform is the adapter's name, such as "discord". The IDs below mean
	// something only within it.
	Platform string
	// Community is the ID of the server or workspace, if there is one.
	Community string
	// Channel is the ID of the channel, if there is one.
	Channel string
	// User is the asker's ID, and UserName their display name where known.
	User, UserName string

	// Text is what was typed: a board, or a verb and its arguments.
	Text string
	// Quoted marks Text as somebody's message picked for solving, so that its
	// first word is never obeyed as a verb.
	Quoted bool
	// Payload is that of the Button that was pressed. It replaces Text.
	Payload string

	// Exposed says that others will see the reply even if it is Private, as
	// with a mention in a channel. The bot then puts anything that is for one
	// person behind a button.
	Exposed bool
}
