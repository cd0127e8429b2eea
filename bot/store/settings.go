package store

import "context"

// A SettingsStore keeps every community's settings. Its methods are safe for concurrent
// use, also by several processes. Any error means that it is unavailable.
type SettingsStore interface {
	// AllSettings returns a new map of all Settings that are not Default. It is
	// called for a bot that only solves, so it should set nothing up.
	AllSettings(ctx context.Context) (map[Community]Settings, error)
	// UpdateSettings applies change to a community's settings, with nothing in
	// between, and returns the outcome. It may call change more than once. It
	// keeps no record of a community whose Settings are Default.
	UpdateSettings(ctx context.Context, community Community, change func(*Settings)) (Settings, error)
}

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
