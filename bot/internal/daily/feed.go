package daily

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/store"
)

const (
	// lateResults is for how many days results are still posted, as after a weekend's outage.
	lateResults = 3
	// editTimeout keeps an edit from holding a place that a post needs.
	editTimeout = 10 * time.Second
)

// A feed is what one channel is owed on one day: the results of the days that
// have closed, the day's post, and the edits that keep that post true.
type feed struct {
	Poster
	community store.Community
	channel   Channel
	day       store.Day

	busy atomic.Bool // work is under way, and owns the fields below
	// results are those of the days before day, oldest first.
	results [lateResults]*post
	post    *post
	// shown is the post's Status, as far as this process knows.
	shown Status
	edits retry
}

// A job logs its own failure.
type job func(context.Context)

func (p Poster) newFeed(community store.Community, channel Channel, day store.Day, slowest time.Duration) *feed {
	g := p.Games
	log := g.logOf(channel)
	f := &feed{
		Poster: p, community: community, channel: channel, day: day,
		post:  g.newPost(channel.postTask(day), newRetry(log, "the daily post", slowest)),
		edits: newRetry(log, "editing the daily post", slowest),
	}
	for i := range f.results {
		f.results[i] = g.newPost(channel.resultsTask(f.closedDay(i)), newRetry(log, "posting the results", slowest))
	}
	return f
}

func (f *feed) closedDay(i int) store.Day { return f.day - lateResults + store.Day(i) }

// duePosts puts results first, so that the new board is the last thing in the channel.
func (f *feed) duePosts(now time.Time, in settings.Effective, status Status) (work []job) {
	for i, results := range f.results {
		if results.ready(now) {
			work = append(work, func(ctx context.Context) { f.postResults(ctx, results, f.closedDay(i)) })
		}
	}
	if f.post.ready(now) && postIsDue(now, in.Location, in.PostMinute) {
		work = append(work, func(ctx context.Context) { f.postBoard(ctx, status) })
	}
	return work
}

func (f *feed) start(ctx context.Context, running *errgroup.Group, work []job) {
	if len(work) == 0 {
		return
	}
	f.busy.Store(true)
	running.Go(func() error {
		defer f.busy.Store(false)
		for _, run := range work {
			if ctx.Err() == nil {
				run(ctx)
			}
		}
		return nil
	})
}

func (f *feed) postBoard(ctx context.Context, status Status) {
	err := f.post.run(ctx, func(ctx context.Context, at time.Time) (string, error) {
		reply, err := f.WritePost(ctx, f.notice(at, status))
		if err != nil {
			return "", err
		}
		f.shown = status
		return f.Sender.Post(ctx, chat.Destination{Channel: f.channel.ID, Key: f.channel.postKey(f.day)}, reply)
	})
	if f.post.sent {
		if err == nil && f.post.doubt == nil {
			f.post.log.Info("posted the daily puzzle")
		}
		err = f.post.doubt // one that is still to be recorded has not failed
	}
	if err != nil {
		f.Games.failing.Store(f.channel, err)
	} else {
		f.Games.failing.Delete(f.channel)
	}
}

func (f *feed) notice(made time.Time, status Status) Notice {
	now := f.Games.Now().Truncate(time.Second)
	closes := now.Add(dayLeft(now, f.Games.Settings.Of(f.community).Location))
	return Notice{Community: f.community, Day: f.day, Left: closes.Sub(made), Status: status}
}

// postResults needs the day to have had a post in the channel. Where that post's ID is not
// known, only yesterday's results are posted, or an upgrade would bring those of several days.
func (f *feed) postResults(ctx context.Context, results *post, day store.Day) {
	now := f.Games.Now()
	board, err := f.Games.Store.Claimed(ctx, f.channel.postTask(day), now)
	if err != nil {
		results.failed(ctx, now, err)
		return
	}
	if board.Holder == "" || board.Message == "" && day != f.day-1 {
		results.due = now.Add(claimOncePosted)
		return
	}
	err = results.run(ctx, func(ctx context.Context, _ time.Time) (string, error) {
		reply, err := f.WriteResults(ctx, f.community, day)
		if err != nil || reply.Silent() {
			return "", err
		}
		to := chat.Destination{Channel: f.channel.ID, Key: results.task, Under: board.Message}
		return f.Sender.Post(ctx, to, reply)
	})
	if err == nil && results.sent && results.message != "" {
		results.log.Info("posted the results")
	}
}

func (f *feed) needsEdit(now time.Time, status Status) bool {
	return f.post.message != "" && status != f.shown && f.edits.ready(now)
}

func (f *feed) edit(ctx context.Context, status Status) {
	limited, cancel := context.WithTimeout(ctx, editTimeout)
	defer cancel()
	reply, err := f.WritePost(limited, f.notice(f.post.made, status))
	if err == nil {
		err = f.Sender.Edit(limited, f.channel.ID, f.post.message, reply)
	}
	now := f.Games.Now()
	switch cause := chat.CauseOf(err); {
	case err == nil:
		f.shown = status
		f.edits.delays.Reset()
	case cause == chat.MessageGone:
		f.edits.due = now.Add(claimOncePosted)
	case cause == chat.RateLimited: // that is to be expected, and no fault
		f.edits.due = now.Add(time.Minute)
	default:
		f.edits.failed(ctx, now, err)
	}
}
