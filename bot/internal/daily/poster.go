package daily

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/store"
)

const (
	// postsAtOnce keeps up with Discord's 40 a second while a post takes up to
	// 0.4 s. More would only queue in the adapter, ahead of answers to mentions.
	postsAtOnce = 16
	// pollInterval is how often the posts are looked over. It is short because
	// timers know nothing of new settings, a clock that is set or a machine that sleeps.
	pollInterval = 5 * time.Second
	// Chosen channels are many, and Discord bans a bot that is refused too often.
	slowestHostedRetry = 5 * time.Minute
	slowestChosenRetry = 30 * time.Minute
)

// A SendFunc makes a day's post. The key is the same for every try at it.
type SendFunc func(ctx context.Context, community store.Community, channel string, day store.Day, key string) error

// A poster sends to some communities once a day, between all the processes that share the store.
type poster struct {
	games       *Games
	communities func() []store.Community
	// channel returns "" for a community that this poster is to leave alone.
	channel      func(store.Settings) string
	send         SendFunc
	slowestRetry time.Duration
}

// PostInChosen serves the channels that a platform's communities choose, until ctx ends.
func (g *Games) PostInChosen(ctx context.Context, platform string, send SendFunc) {
	poster{
		games: g, send: send, slowestRetry: slowestChosenRetry,
		communities: func() []store.Community { return g.Settings.Posting(platform) },
		channel:     func(s store.Settings) string { return s.PostChannel },
	}.run(ctx)
}

// PostInHosted serves a channel that the host has named until ctx ends, but not
// while its community has chosen another.
func (g *Games) PostInHosted(ctx context.Context, channel Channel, communityOf func(context.Context, string) (string, error), send SendFunc) {
	community, tries := store.Community{Platform: channel.Platform}, newRetry(slowestHostedRetry)
	for {
		asking, stop := context.WithTimeout(ctx, postTimeout)
		id, err := communityOf(asking, channel.ID)
		stop()
		if community.ID = id; err == nil {
			break
		}
		tries.failed(ctx, g.logOf(channel), g.Now(), err)
		if !sleep(ctx, tries.due.Sub(g.Now())) {
			return
		}
	}
	g.hosted.Store(channel, community)
	poster{
		games: g, send: send, slowestRetry: slowestHostedRetry,
		communities: func() []store.Community { return []store.Community{community} },
		channel: func(s store.Settings) string {
			if s.PostChannel != "" {
				return ""
			}
			return channel.ID
		},
	}.run(ctx)
}

func (p poster) run(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(postsAtOnce)
	defer running.Wait() //nolint:errcheck // each post logs its own failure
	var posts map[store.Community]*post
	for maxAge := time.Duration(0); ; maxAge = settings.MaxAge {
		// Old settings might name a channel that has been turned off.
		if p.games.Settings.Await(ctx, maxAge) == nil {
			posts = p.startDue(ctx, &running, posts)
		}
		if !sleep(ctx, time.Until(time.Now().Truncate(pollInterval).Add(pollInterval))) {
			return
		}
	}
}

// startDue starts each post that is due as soon as there is room for it. It
// takes and returns the latest post of each community.
func (p poster) startDue(ctx context.Context, running *errgroup.Group, earlier map[store.Community]*post) map[store.Community]*post {
	g, posts := p.games, make(map[store.Community]*post, len(earlier))
	for _, community := range p.communities() {
		in, now := g.Settings.Of(community), g.Now()
		channel, day := Channel{community.Platform, p.channel(in.Settings)}, dayAt(now, in.Location)
		next := earlier[community]
		if next == nil || next.channel != channel || next.day != day {
			next = g.newPost(channel, day, p.slowestRetry)
		}
		posts[community] = next
		wanted := channel.ID != "" && !in.PostOff && postIsDue(now, in.Location, in.PostMinute)
		if !wanted || next.busy.Load() || now.Before(next.due) || ctx.Err() != nil {
			continue
		}
		next.busy.Store(true)
		running.Go(func() error {
			defer next.busy.Store(false)
			if ctx.Err() == nil {
				next.run(ctx, func(ctx context.Context, key string) error { return p.send(ctx, community, channel.ID, day, key) })
			}
			return nil
		})
	}
	return posts
}

// sleep reports false if ctx has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// PostChannels returns those in which a community gets the post.
func (g *Games) PostChannels(community store.Community) (channels []string) {
	switch in := g.Settings.Of(community); {
	case in.PostOff:
		return nil
	case in.PostChannel != "":
		return []string{in.PostChannel}
	}
	for channel, owner := range g.hosted.Range {
		if channel, ok := channel.(Channel); ok && owner == community {
			channels = append(channels, channel.ID)
		}
	}
	slices.Sort(channels)
	return channels
}

// Failing reports whether the latest try at a post in a channel failed.
func (g *Games) Failing(channel Channel) bool {
	_, failing := g.failing.Load(channel)
	return failing
}

// NextPost returns the time of a channel's next post that is not due yet, and
// whether today's is due and still to be made.
func (g *Games) NextPost(ctx context.Context, channel Channel, in settings.InForce) (at time.Time, overdue bool, err error) {
	now := g.Now()
	// A claim that has lapsed already takes nothing, and finds any that is in force.
	lapsed := store.Claim{Holder: rand.Text(), Until: now.Add(-time.Hour)}
	for day := dayAt(now, in.Location); ; day++ {
		claim, err := g.Store.Claim(ctx, channel.postTask(day), lapsed, now)
		if err != nil {
			return time.Time{}, false, err
		}
		if claim.Holder != lapsed.Holder {
			continue
		}
		if at = postTime(now, day, in.Location, in.PostMinute); at.After(now) {
			return at.In(in.Location), overdue, nil
		}
		overdue = true
	}
}
