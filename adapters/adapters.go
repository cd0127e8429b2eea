// Package adapters holds what the chat platforms' adapters have in common.
// Each adapter, and the store, is a package beneath it.
package adapters

import (
	"context"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"

	"puzzlebot/bot"
)

// A Handler answers requests, as (*bot.Bot).Handle does.
type Handler func(context.Context, bot.Request) (bot.Reply, error)

// A Host is what the program lends to an adapter.
type Host struct {
	Handle Handler
	Log    *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// State is how an adapter stands with its platform.
type State string

// An adapter is Connecting until its first connection and between connections.
const (
	Connecting State = "connecting"
	Connected  State = "connected"
	Stopped    State = "stopped"
)

// A Finding is one line of a diagnosis for the operator.
type Finding struct {
	// Fact is what was checked and found.
	Fact string
	// Remedy is what to do about it, and empty when all is well.
	Remedy string
}
