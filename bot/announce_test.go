package bot_test

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
)

// A channel keeps what is posted to it. Its bubble's clock starts at midnight
// UTC on Saturday, 1 January 2000.
type channel struct {
	name string
	// before is called at each try, and may fail it.
	before func(ctx context.Context, key string) error

	mu        sync.Mutex
	posts     []chat.Reply
	times     []string
	results   []note
	edits     int // tried
	editFault error
}

// A note is a post that is not the day's board.
type note struct {
	chat.Reply
	under, at string
}

func clockTime() string { return time.Now().UTC().Format("Mon 15:04") }

// post returns the time for the ID of a day's board.
func (c *channel) post(ctx context.Context, to chat.Destination, reply chat.Reply) (string, error) {
	if c.before != nil {
		if err := c.before(ctx, to.Key); err != nil {
			return "", err
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if reply.Verb != "daily" {
		c.results = append(c.results, note{reply, to.Under, clockTime()})
		return "results", nil
	}
	c.posts = append(c.posts, reply)
	c.times = append(c.times, clockTime())
	return clockTime(), nil
}

func (c *channel) edit(id string, reply chat.Reply) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.edits++
	if c.editFault != nil {
		return c.editFault
	}
	c.posts[slices.Index(c.times, id)] = reply
	return nil
}

// A platform has channels, each of which belongs to a community of its own name,
// but for a direct message.
type platform []*channel

func (platform) Community(_ context.Context, channel string) (string, error) {
	if channel == "direct" {
		return "", nil
	}
	return channel, nil
}

func (p platform) index(name string) int {
	return slices.IndexFunc(p, func(c *channel) bool { return c.name == name })
}

func (p platform) Post(ctx context.Context, to chat.Destination, reply chat.Reply) (string, error) {
	i := p.index(to.Channel)
	switch {
	case i < 0:
		return "", failure(chat.Forbidden)
	case reply.Verb == "settings":
		return "notice", nil
	default:
		return p[i].post(ctx, to, reply)
	}
}

func (p platform) Edit(_ context.Context, name, id string, reply chat.Reply) error {
	return p[p.index(name)].edit(id, reply)
}

// announce runs a new bot on the bubble's clock until stop is called. The host names the channels.
func (w *world) announce(options bot.Options, hosted ...*channel) (stop func()) {
	return w.announceWith(options, nil, hosted...)
}

// announceWith is announce on a platform that has other channels too.
func (w *world) announceWith(options bot.Options, others []*channel, hosted ...*channel) (stop func()) {
	w.settings = cmp.Or(w.settings, &memorySettings{})
	w.restart(options)
	var names []string
	for _, c := range hosted {
		names = append(names, c.name)
	}
	ctx, cancel := context.WithCancel(w.Context())
	var running sync.WaitGroup
	b := w.bot
	running.Go(func() { b.Announce(ctx, "discord", platform(slices.Concat(hosted, others)), names) })
	stop = func() {
		cancel()
		running.Wait()
	}
	w.Cleanup(stop)
	return stop
}

func (w *world) posted(c *channel, times ...string) {
	w.Helper()
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Equal(c.times, times) {
		w.Fatalf("%s had posts at %q, want %q", c.name, c.times, times)
	}
}

func TestAnnouncePostsTheBoardAndYesterdaysBestOfThatCommunity(t *testing.T) {
	inBubble(t, func(w *world) {
		home, away := &channel{name: "home"}, &channel{name: "away"}
		w.announce(bot.Options{Zone: time.FixedZone("", -90*60)}, home, away)
		w.posted(home, "Sat 00:00")
		for i, name := range []string{"First", "Second", "Third", "Fourth"} {
			w.person(name).finish(2*i, 0)
		}
		time.Sleep(2 * time.Hour)
		w.posted(home, "Sat 00:00", "Sat 01:30")
		w.posted(away, "Sat 00:00", "Sat 01:30")

		post := home.posts[1]
		w.shows(post, "Saturday 1 January: par 22", "First: on par in 0:00\n• Second: 2 over par", "Third")
		w.hides(post, "Fourth")
		w.hides(away.posts[1], "Yesterday", "First")
		game := w.person("Ada").press(post, "Play")
		isPostedBoard := w.puzzleIn(game) == w.read(post.Block)
		w.require(game, "a private game of the posted board", game.Private && !game.Replace && isPostedBoard)
		w.shows(w.person("Ada").press(home.posts[0], "Play (4 solved)"), "is closed")
	})
}

func TestTheHostMayNameAChannelOutsideAnyCommunity(t *testing.T) {
	inBubble(t, func(w *world) {
		direct := &channel{name: "direct"}
		w.announce(bot.Options{}, direct)
		w.posted(direct, "Sat 00:00")
	})
}

func TestAnnounceNeitherRepeatsNorSkipsAcrossRestarts(t *testing.T) {
	inBubble(t, func(w *world) {
		home := &channel{name: "home"}
		for range 3 {
			stop := w.announce(bot.Options{}, home)
			time.Sleep(7 * time.Hour)
			stop()
		}
		time.Sleep(5 * time.Hour) // down over midnight
		w.announce(bot.Options{}, home)
		w.posted(home, "Sat 00:00", "Sun 02:00")

		w.announce(bot.Options{}, home, home) // a second process, with the channel named twice
		time.Sleep(aDay)
		w.posted(home, "Sat 00:00", "Sun 02:00", "Mon 00:00")
	})
}

func TestAnnounceRecordsAPostThatIsUnderWayAtShutdown(t *testing.T) {
	inBubble(t, func(w *world) {
		home := &channel{name: "home", before: func(ctx context.Context, _ string) error {
			time.Sleep(time.Second)
			return ctx.Err()
		}}
		stop := w.announce(bot.Options{}, home)
		synctest.Wait()
		stop()
		w.posted(home, "Sat 00:00")
		w.announce(bot.Options{}, home)
		time.Sleep(time.Hour)
		w.posted(home, "Sat 00:00")
	})
}

func TestAnnounceRetriesWithOneKeyAndHoldsUpNoOtherChannel(t *testing.T) {
	inBubble(t, func(w *world) {
		var keys []string
		var log strings.Builder
		failing := &channel{name: "failing", before: func(_ context.Context, key string) error {
			keys = append(keys, key)
			if len(keys) <= 3 {
				return failure(chat.Forbidden)
			}
			return nil
		}}
		hung := &channel{name: "hung", before: func(ctx context.Context, _ string) error {
			<-ctx.Done()
			return ctx.Err()
		}}
		home := &channel{name: "home"}
		logger := slog.New(slog.NewTextHandler(&log, nil))
		stop := w.announce(bot.Options{Log: logger}, hung, failing, home)
		w.posted(home, "Sat 00:00")
		time.Sleep(time.Hour)
		w.posted(failing, "Sat 00:00")

		began := time.Now()
		stop()
		if took := time.Since(began); took > 3*time.Second {
			w.Errorf("stopping took %s", took)
		}
		if len(keys) != 4 || len(slices.Compact(keys)) != 1 || strings.Count(log.String(), "raw words") != 1 {
			w.Errorf("want four tries with one key, logged once; got %q and:\n%s", keys, &log)
		}
	})
}

func TestAnnounceOutlastsTheStore(t *testing.T) {
	inBubble(t, func(w *world) {
		home := &channel{name: "home"}
		home.before = func(context.Context, string) error {
			w.store.down.Store(true) // between the post and its record
			return nil
		}
		stop := w.announce(bot.Options{}, home)
		time.Sleep(time.Hour)
		w.store.down.Store(false)
		time.Sleep(time.Hour)
		stop()

		home.before = nil
		w.announce(bot.Options{}, home)
		w.posted(home, "Sat 00:00")
		w.store.down.Store(true)
		time.Sleep(23 * time.Hour) // over midnight
		w.posted(home, "Sat 00:00")
		w.store.down.Store(false)
		time.Sleep(time.Hour)
		synctest.Wait()
		if len(home.times) != 2 || !strings.HasPrefix(home.times[1], "Sun 01:0") {
			w.Errorf("posts at %q, want the second soon after 01:00", home.times)
		}
	})
}
