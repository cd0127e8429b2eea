// Package settings holds what each server or workspace has chosen: a cache of
// the records, and the reading of a typed change.
package settings

import (
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
	"puzzlebot/solver/notation"
)

// Owner returns the community whose settings apply to a request. It has no ID if there is none.
func Owner(r chat.Request) store.Community {
	if r.Local {
		return store.Community{}
	}
	return store.Community{Platform: r.Platform, ID: r.Community}
}

// Effective are a community's settings with the host's defaults filled in.
type Effective struct {
	store.Settings
	Location *time.Location
	// Tag is that of the community's language, or else of the host's.
	Tag string
	// Unknown says that the store has not answered yet, so these are the defaults.
	Unknown bool

	// hostChannels are those of the community's that the host has named.
	hostChannels []string
}

// DefaultGoal is the goal of a board that names none.
func (e Effective) DefaultGoal() (goal notation.Goal) {
	if e.Goal != "" {
		goal, _ = notation.ReadGoal(e.Goal) // it was read before it was stored
	}
	return goal
}

// PostChannels returns those that get the daily post.
func (e Effective) PostChannels() []string {
	switch {
	case e.PostOff:
		return nil
	case e.PostChannel != "":
		return []string{e.PostChannel}
	default:
		return e.hostChannels
	}
}
