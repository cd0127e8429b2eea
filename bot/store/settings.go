package store

// A Community is a server or workspace, named as in a Request.
type Community struct {
	Platform, ID string
}

// Settings are one community's choices. A zero field means the host's default.
type Settings struct {
	// PostChannel gets the daily post, in place of any that the host has named.
	PostChannel string
	// PostMinute is the time of the post, in minutes after midnight.
	PostMinute int
	// PostOff stops the post in every channel.
	PostOff bool
	// PostFewest adds the fewest-moves round to the post.
	PostFewest bool
	// Zone is a name from the time zone database.
	Zone string
	// Language is a tag, such as "ko".
	Language string
	// Goal is for a board that names none. It is a goal's name, or a board.
	Goal string
	// PrivateAnswers shows the answer to a slash command only to the asker.
	PrivateAnswers bool
	// Account is the bot account that was first known to be in the community, if any.
	Account string
}

// Default reports whether the community has chosen nothing.
func (s Settings) Default() bool { return s == Settings{Account: s.Account} }
