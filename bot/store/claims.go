package store

import (
	"context"
	"time"
)

// Claims are the part of a Store by which its processes do each task once between them.
type Claims interface {
	// Claim stores claim unless another holder's claim to the task lasts
	// beyond now, and returns the claim in force.
	Claim(ctx context.Context, task string, claim Claim, now time.Time) (Claim, error)
	// Claimed returns the claim in force, or the zero Claim.
	Claimed(ctx context.Context, task string, now time.Time) (Claim, error)
}

// A Claim keeps other processes from a task for a time.
type Claim struct {
	Holder string
	Until  time.Time
	// Message is the ID of what the holder has posted, if any.
	Message string
}
