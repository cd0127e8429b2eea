package daily

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"puzzlebot/bot/chat"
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
	// editsPerPoll keeps the edits of posts to an eighth of Discord's 40 calls a second.
	editsPerPoll = 25
	// Chosen channels are many, and Discord bans a bot that is refused too often.
	slowestHostRetry   = 5 * time.Minute
	slowestChosenRetry = 30 * time.Minute
)

// A Poster makes one platform's daily posts and their results, once between all the processes that share the store.
type Poster struct {
	Games    *Games
	Platform string
	Sender   chat.Sender
	// HostChannels are those that the host has named.
	HostChannels []string
	// WritePost words a day's post, and WriteResults what goes under it, which is
	// Silent if nobody played. Their errors are the store's.
	WritePost    func(context.Context, Notice) (chat.Reply, error)
	WriteResults func(context.Context, store.Community, store.Day) (chat.Reply, error)
}

// A Notice is what a day's post says.
type Notice struct {
	Community store.Community
	Day       store.Day
	// Left is the time from the post to the end of its day.
	Left time.Duration
	Status
}

// A Status is the part of a Notice that is kept up to date.
type Status struct {
	Solvers int
	// Fewest adds the fewest-moves round.
	Fewest bool
}

// Run posts until ctx ends.
func (p Poster) Run(ctx context.Context) {
	var lookups sync.WaitGroup
	defer lookups.Wait()
	added := make(chan struct{}, len(p.HostChannels))
	for _, channel := range p.HostChannels {
		lookups.Go(func() {
			p.addHostChannel(ctx, channel)
			added <- struct{}{}
		})
	}

	var running errgroup.Group
	running.SetLimit(postsAtOnce)
	defer running.Wait() //nolint:errcheck // each post logs its own failure
	var feeds map[Channel]*feed
	solvers := &tally{games: p.Games, platform: p.Platform}
	for maxAge := time.Duration(0); ctx.Err() == nil; maxAge = settings.MaxAge {
		// Old settings might name a channel that has been turned off.
		if p.Games.Settings.Await(ctx, maxAge) == nil {
			feeds = p.startDue(ctx, &running, feeds, solvers)
		}
		nextPoll := time.Now().Truncate(pollInterval).Add(pollInterval)
		select {
		case <-ctx.Done():
		case <-added:
		case <-time.After(time.Until(nextPoll)):
		}
	}
}

// addHostChannel makes a channel its community's default, once the platform has said whose it is.
func (p Poster) addHostChannel(ctx context.Context, channel string) {
	g := p.Games
	tries := newRetry(g.logOf(Channel{p.Platform, channel}), "the daily post", slowestHostRetry)
	for {
		asking, stop := context.WithTimeout(ctx, postTimeout)
		id, err := p.Sender.Community(asking, channel)
		stop()
		if err == nil {
			g.Settings.AddHostChannel(store.Community{Platform: p.Platform, ID: id}, channel)
			return
		}
		tries.failed(ctx, g.Now(), err)
		if !sleep(ctx, tries.due.Sub(g.Now())) {
			return
		}
	}
}

// startDue starts the work that is due in each channel as soon as there is room
// for it. It takes and returns each channel's feed.
func (p Poster) startDue(
	ctx context.Context, running *errgroup.Group, earlier map[Channel]*feed, solvers *tally,
) map[Channel]*feed {
	g := p.Games
	feeds := make(map[Channel]*feed, len(earlier))
	edits := 0
	solvers.expire()
	for _, community := range g.Settings.Posting(p.Platform) {
		in := g.Settings.Of(community)
		now := g.Now()
		day := dayAt(now, in.Location)
		for _, id := range in.PostChannels() {
			channel := Channel{p.Platform, id}
			f := earlier[channel]
			if f == nil || f.day != day {
				f = p.newFeed(community, channel, day, slowestRetry(in))
			}
			feeds[channel] = f
			if f.busy.Load() {
				continue
			}
			count, counted := solvers.of(ctx, community, day)
			status := Status{Solvers: count, Fewest: in.PostFewest}
			work := f.duePosts(now, in, status)
			if counted && edits < editsPerPoll && f.needsEdit(now, status) {
				edits++
				work = append(work, func(ctx context.Context) { f.edit(ctx, status) })
			}
			f.start(ctx, running, work)
		}
	}
	return feeds
}

func slowestRetry(in settings.Effective) time.Duration {
	if in.PostChannel == "" {
		return slowestHostRetry
	}
	return slowestChosenRetry
}

// sleep reports false if ctx has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// PostFailure returns why the latest try at a post in a channel failed, or nil.
// An error that is no *chat.PostError is the store's.
func (g *Games) PostFailure(channel Channel) error {
	stored, _ := g.failing.Load(channel)
	err, _ := stored.(error)
	return err
}

// NextPost returns the time of a channel's next post that is not due yet, and
// whether today's is due and still to be made.
func (g *Games) NextPost(ctx context.Context, channel Channel, in settings.Effective,
) (at time.Time, overdue bool, err error) {
	now := g.Now()
	for day := dayAt(now, in.Location); ; day++ {
		claim, err := g.Store.Claimed(ctx, channel.postTask(day), now)
		if err != nil {
			return time.Time{}, false, err
		}
		if claim.Holder != "" {
			continue
		}
		at = postTime(now, day, in.Location, in.PostMinute)
		if at.After(now) {
			return at.In(in.Location), overdue, nil
		}
		overdue = true
	}
}
