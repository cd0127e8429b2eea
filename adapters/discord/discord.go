// Package discord puts the bot on Discord.
package discord

import (
	"context"
	"errors"

	"puzzlebot/adapters"
	"puzzlebot/bot"
)

// Settings say which bot to be, and where Discord is.
type Settings struct{ Token, APIURL string }

// An Adapter is the bot's presence on Discord.
type Adapter struct{}

// New returns an Adapter that has not yet connected.
func New(Settings, adapters.Host) *Adapter { return &Adapter{} }

// Run answers requests until ctx ends.
func (a *Adapter) Run(context.Context) error { return errors.ErrUnsupported }

// State is safe to call at any time.
func (a *Adapter) State() adapters.State { return adapters.Stopped }

// Diagnose checks the settings against Discord.
func (a *Adapter) Diagnose(context.Context) []adapters.Finding { return nil }

// Community returns the ID of the channel's server.
func (a *Adapter) Community(context.Context, string) (string, error) {
	return "", errors.ErrUnsupported
}

// Post shows a reply in a channel unasked.
func (a *Adapter) Post(context.Context, string, string, bot.Reply) error {
	return errors.ErrUnsupported
}
