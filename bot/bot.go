// Package bot turns a Request into a Reply. It knows no platform, and keeps no
// conversation: a button carries its own state, and only the daily puzzle is stored.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlebot/solver"
)

const (
	maxMessageBytes    = 8 << 10
	defaultSearchLimit = 30 * time.Second
	// An animation takes megabytes while it is drawn.
	drawingsAtOnce = 2
)

// Options are the settings of a Bot. The zero value of each is usable.
type Options struct {
	// SearchLimit ends a search for a large board. It is 30 s by default.
	SearchLimit time.Duration
	// Store keeps the daily puzzle, which is unavailable without one.
	Store Store
	// Zone is where the day turns. It is UTC by default.
	Zone *time.Location
	// Now is the daily puzzle's clock. It is time.Now by default.
	Now func() time.Time
	// Log hears of trouble that no request returns. It is silent by default.
	Log *slog.Logger
}

// A Bot answers requests. It is safe for concurrent use.
type Bot struct {
	verbs    []verb
	solver   *solver.Solver
	searches *searches
	drawings *semaphore.Weighted

	store  Store
	zone   *time.Location
	now    func() time.Time
	log    *slog.Logger
	helped helpLog
}

// New returns a Bot that answers with s.
func New(s *solver.Solver, options Options) *Bot {
	if options.Now == nil {
		options.Now = time.Now
	}
	b := &Bot{
		solver:   s,
		searches: newSearches(cmp.Or(options.SearchLimit, defaultSearchLimit)),
		drawings: semaphore.NewWeighted(drawingsAtOnce),
		store:    options.Store,
		zone:     cmp.Or(options.Zone, time.UTC),
		now:      options.Now,
		log:      cmp.Or(options.Log, slog.New(slog.DiscardHandler)),
	}
	b.verbs = b.verbTable()
	return b
}

// Handle answers one request. Bad input gets a reply. An error is for the
// operator, and comes with a Reply that holds only the Verb.
func (b *Bot) Handle(ctx context.Context, request Request) (Reply, error) {
	name, reply, err := b.route(ctx, request)
	if err != nil {
		return Reply{Verb: name}, fmt.Errorf("%s: %w", name, err)
	}
	return reply.amended(func(r *Reply) {
		r.Verb, r.Outcome = name, cmp.Or(r.Outcome, Answered)
		r.trimToLength()
	}), nil
}

func (b *Bot) route(ctx context.Context, request Request) (verbName string, reply Reply, err error) {
	switch {
	case request.Payload != "":
		return b.press(ctx, request)
	case len(request.Text) > maxMessageBytes:
		advice := fmt.Sprintf("I read at most %d KiB at a time. Send just the board.", maxMessageBytes>>10)
		return "solve", refusal("That message is too long", advice), nil
	default:
		return b.obey(ctx, request)
	}
}
