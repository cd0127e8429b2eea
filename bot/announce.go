package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"puzzlebot/solver/notation"
)

// A Noticeboard is a channel that gets a post each day.
type Noticeboard struct {
	// Platform and Channel are named as in a Request.
	Platform, Channel string
	// Community returns the server or workspace that a channel belongs to.
	Community func(ctx context.Context, channel string) (string, error)
	// Post shows reply in a channel. The key is the same for every try at one
	// channel's day, for platforms that can refuse a duplicate.
	Post func(ctx context.Context, channel, key string, reply Reply) error
}

const (
	postLimit = time.Minute
	// A claim to a post outlasts a try at it. Once the post is made, the claim
	// is extended beyond its day, and that is what a restart finds.
	claimWhilePosting = 90 * time.Second
	claimOncePosted   = 7 * 24 * time.Hour
	// postGrace lets a post that is under way at shutdown be recorded.
	postGrace = 3 * time.Second
)

// Announce posts each day's board to each noticeboard: when the day turns, or
// as soon after as it can. Processes that share a store post once between
// them. It returns within three seconds of the end of ctx, or at once if there
// is no store or no noticeboard.
func (b *Bot) Announce(ctx context.Context, noticeboards ...Noticeboard) {
	if b.store == nil {
		return
	}
	var channels sync.WaitGroup
	for _, noticeboard := range noticeboards {
		channels.Go(func() {
			for ctx.Err() == nil {
				(&post{bot: b, Noticeboard: noticeboard, day: b.today(), holder: rand.Text()}).keep(ctx)
			}
		})
	}
	channels.Wait()
}

// A post is one day's notice in one channel.
type post struct {
	Noticeboard
	bot    *Bot
	day    Day
	holder string
	sent   bool
}

// keep sees to the post until its day or ctx ends.
func (p *post) keep(ctx context.Context) {
	log := p.bot.log.With("platform", p.Platform, "channel", p.Channel)
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval, delays.MaxInterval = 2*time.Second, 5*time.Minute
	var due time.Time
	var complaint string
	for ctx.Err() == nil && p.bot.today() == p.day {
		if !p.bot.now().Before(due) {
			var err error
			if due, err = p.try(ctx); err != nil {
				due = p.bot.now().Add(delays.NextBackOff())
				if err.Error() != complaint && ctx.Err() == nil {
					log.Warn("the daily post failed, and will be tried again", "cause", err)
				}
				complaint = err.Error()
			} else if p.sent {
				log.Info("posted the daily puzzle")
			}
		}
		// Timers know nothing of a clock that is set or a machine that sleeps.
		now := p.bot.now()
		select {
		case <-ctx.Done():
		case <-time.After(min(due.Sub(now), dayLeft(now, p.bot.zone), time.Minute)):
		}
	}
}

func (p *post) key() string {
	return p.Platform + ":" + p.Channel + ":" + p.day.date().Format(time.DateOnly)
}

// try makes the post unless another holds the claim to it, and returns when
// the claim in force ends.
func (p *post) try(parent context.Context) (time.Time, error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	defer cancel()
	defer context.AfterFunc(parent, func() { time.AfterFunc(postGrace, cancel) })()

	if !p.sent {
		claim, err := p.claim(ctx, claimWhilePosting)
		if err != nil || claim.Holder != p.holder {
			return claim.Until, err
		}
		if err := p.send(ctx); err != nil {
			_, _ = p.claim(ctx, 0) // it lapses soon even if it cannot be given up
			return time.Time{}, err
		}
		p.sent = true
	}
	claim, err := p.claim(ctx, claimOncePosted)
	return claim.Until, err
}

func (p *post) claim(ctx context.Context, length time.Duration) (Claim, error) {
	now := p.bot.now()
	return p.bot.store.Claim(ctx, "post "+p.key(), Claim{p.holder, now.Add(length)}, now)
}

func (p *post) send(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postLimit)
	defer cancel()
	community, err := p.Community(ctx, p.Channel)
	if err != nil {
		return err
	}
	board, err := p.bot.boardOf(ctx, p.day)
	if err != nil {
		return err
	}
	yesterday, err := p.bot.ranking(ctx, p.Platform, community, Days{p.day - 1, p.day - 1})
	if err != nil {
		return err
	}
	return p.Post(ctx, p.Channel, p.key(), Reply{
		Headline: board.title(p.day),
		Block:    notation.Draw(board.puzzle()),
		Text:     lines("You get one attempt, and every move counts.", podium(yesterday)),
		Buttons:  playDayButton(p.day),
		Verb:     "daily",
		Outcome:  Answered,
	})
}

func podium(ranked []Standing) string {
	const steps = 3
	if len(ranked) == 0 {
		return ""
	}
	text := []string{"Yesterday's best:"}
	for _, s := range ranked[:min(len(ranked), steps)] {
		line := fmt.Sprintf("• %s: %s in %s", cmp.Or(s.Name, anonymous), againstPar(s.OverPar), stopwatch(s.Time))
		if s.Unassisted == 0 {
			line += " (assisted)"
		}
		text = append(text, line)
	}
	return lines(text...)
}
