package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"puzzlebot/adapters/internal/redact"
)

// A scope is how much of the store a fault takes away.
type scope int

const (
	allAccess  scope = iota
	writesOnly       // reads may go on, so only a write shows that it is over
)

// A fault is a failure worded for the operator, and free of secrets.
type fault struct {
	scope  scope
	remedy string
	cause  error
}

func (f *fault) Error() string { return f.cause.Error() }
func (f *fault) Unwrap() error { return f.cause }

const ownDatabaseRemedy = "Give puzzlebot a database or a schema of its own."

func (s *Store) explain(err error) *fault {
	var f fault
	f.scope, f.remedy = s.engine.classify(err)
	switch {
	case errors.Is(err, errNewer):
		f.scope = allAccess
		f.remedy = "Run the newer release again, or restore a backup made before the upgrade."
	case errors.Is(err, errNameTaken):
		f.scope = allAccess
		f.remedy = ownDatabaseRemedy
	case errors.Is(err, errVanished):
		f.scope = allAccess
		f.remedy = "Restore a backup, or else the daily puzzle starts afresh."
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("no answer within %s: %w", s.timeout, err)
	}
	f.cause = redact.Error(fmt.Errorf("%s: %w", s.engine, err), s.engine.secrets()...)
	return &f
}

// health logs a fault when it begins and when it ends, however many requests
// meet it in between.
type health struct {
	log *slog.Logger

	mu    sync.Mutex
	fault *fault
}

func (h *health) failed(f *fault) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fault == nil || h.fault.remedy != f.remedy {
		h.log.Error("the daily puzzle's store is unavailable", "cause", f.Error(), "remedy", f.remedy)
	}
	h.fault = f
}

// answered ends any fault but those under which reading goes on.
func (h *health) answered() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fault != nil && h.fault.scope == allAccess {
		h.recovered()
	}
}

func (h *health) wrote() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fault != nil {
		h.recovered()
	}
}

func (h *health) recovered() {
	h.fault = nil
	h.log.Info("the daily puzzle's store is available again")
}
