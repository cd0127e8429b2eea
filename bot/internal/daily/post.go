package daily

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
)

const (
	postTimeout = time.Minute
	// A claim to a post outlasts a try at it. Once the post is made, the claim
	// is extended beyond its day, and that is what a restart finds.
	claimWhilePosting = 90 * time.Second
	claimOncePosted   = 7 * 24 * time.Hour
	// postGrace lets a post that is under way at shutdown be recorded.
	postGrace = 3 * time.Second
)

// A Channel is named as in a Request.
type Channel struct {
	Platform, ID string
}

func (c Channel) postKey(day store.Day) string {
	return c.Platform + ":" + c.ID + ":" + Date(day).Format(time.DateOnly)
}

// postTask is in claims that earlier releases made: never change it.
func (c Channel) postTask(day store.Day) string { return "post " + c.postKey(day) }

func (c Channel) resultsTask(day store.Day) string { return "results " + c.postKey(day) }

func (g *Games) logOf(c Channel) *slog.Logger {
	return g.Log.With("platform", c.Platform, "channel", c.ID)
}

// A post is a message that is made once, by whichever process claims its task.
type post struct {
	games        *Games
	task, holder string
	// sent says that this process has made it. If it may not have arrived, doubt is why.
	sent  bool
	doubt error
	// made and message are its time and ID, once this process or another has made it.
	made    time.Time
	message string
	retry
}

// A sendFunc makes a post as of a time, and returns its ID.
type sendFunc func(ctx context.Context, at time.Time) (id string, err error)

func (g *Games) newPost(task string, tries retry) *post {
	return &post{games: g, task: task, holder: rand.Text(), retry: tries}
}

// run tries the post once, and sets when to look at it again.
func (p *post) run(ctx context.Context, send sendFunc) error {
	claim, err := p.try(ctx, send)
	if err != nil {
		p.failed(ctx, p.games.Now(), err)
		return err
	}
	p.due = claim.Until
	if claim.Message != "" {
		p.made, p.message = claim.Until.Add(-claimOncePosted), claim.Message
	}
	return nil
}

// try makes the post unless another holds the claim to it, and returns the claim in force.
func (p *post) try(parent context.Context, send sendFunc) (store.Claim, error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	defer cancel()
	stopWatching := context.AfterFunc(parent, func() { time.AfterFunc(postGrace, cancel) })
	defer stopWatching()

	if !p.sent {
		now := p.games.Now()
		claim, err := p.claim(ctx, now.Add(claimWhilePosting))
		if err != nil || claim.Holder != p.holder {
			return claim, err
		}
		sending, stop := context.WithTimeout(ctx, postTimeout)
		defer stop()
		id, err := send(sending, now)
		if chat.CauseOf(err) == chat.Unconfirmed {
			p.doubt = err
		} else if err != nil {
			_, _ = p.claim(ctx, now) // it lapses soon even if it cannot be given up
			return store.Claim{}, err
		}
		p.sent, p.made, p.message = true, now, id
	}
	return p.claim(ctx, p.made.Add(claimOncePosted))
}

func (p *post) claim(ctx context.Context, until time.Time) (store.Claim, error) {
	claim := store.Claim{Holder: p.holder, Until: until, Message: p.message}
	return p.games.Store.Claim(ctx, p.task, claim, p.games.Now())
}

// A retry spaces out the tries at something, and logs each new cause of failure.
type retry struct {
	log       *slog.Logger
	warning   string
	due       time.Time
	lastError string
	delays    *backoff.ExponentialBackOff
}

func newRetry(log *slog.Logger, what string, slowest time.Duration) retry {
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval = time.Second
	delays.MaxInterval = slowest
	return retry{log: log, warning: what + " failed, and will be tried again", delays: delays}
}

func (r *retry) ready(now time.Time) bool { return !now.Before(r.due) }

func (r *retry) failed(ctx context.Context, now time.Time, err error) {
	if err.Error() != r.lastError && ctx.Err() == nil {
		r.log.Warn(r.warning, "cause", err)
	}
	r.due = now.Add(r.delays.NextBackOff())
	r.lastError = err.Error()
}
