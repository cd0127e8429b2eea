// Package bot turns a Request into a Reply and knows no platform.
package bot

import (
	"context"
	"time"

	"puzzlebot/solver"
)

// Options are the settings of a Bot. The zero value of each is usable.
type Options struct {
	// SearchLimit ends a search for a large board. It is 30 s by default.
	SearchLimit time.Duration
}

// A Bot answers requests. It is safe for concurrent use.
type Bot struct{}

// New returns a Bot that answers with s.
func New(s *solver.Solver, options Options) *Bot { return &Bot{} }

// Handle answers one request.
func (b *Bot) Handle(ctx context.Context, request Request) (Reply, error) { return Reply{}, nil }
