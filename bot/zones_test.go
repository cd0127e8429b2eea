package bot_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/store"
)

// announceOn is announceWith the default options, and waits for the bot to start.
func (w *world) announceOn(chosen []*channel, hosted ...*channel) {
	w.announceWith(bot.Options{}, chosen, hosted...)
	synctest.Wait()
}

func TestAServerChoosesItsPostsChannelTimeZoneAndLanguage(t *testing.T) {
	inBubble(t, func(w *world) { // 09:00 in Seoul
		home, general := &channel{name: "home"}, &channel{name: "general"}
		w.announceOn([]*channel{general}, home)
		w.posted(home, "Sat 00:00")
		p := w.admin()
		p.Locale = "en"
		w.expect(p.say("settings"), "Settings", "at 00:00 in #home", "Next post: Sunday 2 January at 00:00")
		w.shows(p.set("daily here 10:30 Asia/Seoul language ko"),
			"at 10:30 in this channel", "Next post: Saturday 1 January at 10:30, in 1 h 30 min")
		time.Sleep(26 * time.Hour)
		w.posted(general, "Sat 01:30", "Sun 01:30")
		w.shows(general.posts[0], "1월 1일", "자정(Asia/Seoul)", "13시간 30분")

		w.shows(p.set("time 18:00"), "Next post: Monday 3 January at 18:00")
		p.set("daily off")
		time.Sleep(32 * time.Hour)
		w.posted(home, "Sat 00:00")
		w.shows(p.set("reset"), "comes in a moment", "Next post: Tuesday 4 January at 00:00")
		time.Sleep(time.Minute)
		w.posted(home, "Sat 00:00", "Mon 10:00")
		w.posted(general, "Sat 01:30", "Sun 01:30")
	})
}

func TestTheDailyPostIsNotSetWhereItCannotGo(t *testing.T) {
	inBubble(t, func(w *world) {
		general := &channel{name: "general", before: func(context.Context, string) error { return errors.New("gone") }}
		w.announceOn([]*channel{general})
		p := w.admin()
		p.Channel = "locked"
		refusal := p.say("settings daily here Seoul")
		w.expect(refusal, "I can't post in this channel, so I changed nothing", "Send Messages")
		p.Direct = true
		w.expect(p.say("settings daily here"), "The daily post needs a channel")
		w.expect(p.say("settings"), "Settings", "once a channel is chosen", "UTC")

		w.admin().set("daily here")
		time.Sleep(time.Minute)
		w.expect(w.admin().say("settings"), "Settings", "posting in this channel failed")
	})
}

func TestChangingTheZoneRepeatsNoPost(t *testing.T) {
	inBubble(t, func(w *world) {
		general := &channel{name: "general"}
		w.announceOn([]*channel{general})
		w.admin().set("daily here Honolulu")
		time.Sleep(time.Hour)
		w.admin().set("zone Seoul")
		time.Sleep(time.Hour)
		w.shows(w.admin().set("zone Honolulu"), "Next post: Sunday 2 January at 00:00")
		time.Sleep(33 * time.Hour)
		w.posted(general, "Sat 00:00", "Sat 01:00", "Sun 10:00")
		for i, date := range []string{"31 December", "1 January", "2 January"} {
			w.shows(general.posts[i], date)
		}
	})
}

func TestAPostClaimedByAnEarlierReleaseIsNotRepeated(t *testing.T) {
	inBubble(t, func(w *world) {
		claim := store.Claim{Holder: "old", Until: time.Now().Add(7 * aDay)}
		if _, err := w.store.Claim(w.Context(), "post discord:home:2000-01-01", claim, time.Now()); err != nil {
			t.Fatal(err)
		}
		home := &channel{name: "home"}
		w.announce(bot.Options{}, home)
		time.Sleep(time.Hour)
		w.posted(home)
	})
}

func TestManyPostsFallDueTogetherAndFewRunAtOnce(t *testing.T) {
	inBubble(t, func(w *world) {
		settings := &memorySettings{all: map[store.Community]store.Settings{}}
		var channels []*channel
		var running, most atomic.Int64
		for i := range 40 {
			c := &channel{name: fmt.Sprint(i), before: func(context.Context, string) error {
				most.Store(max(most.Load(), running.Add(1)))
				time.Sleep(time.Second)
				running.Add(-1)
				return nil
			}}
			channels = append(channels, c)
			community := store.Community{Platform: "discord", ID: c.name}
			settings.all[community] = store.Settings{PostChannel: c.name, PostMinute: 1}
		}
		w.settings = settings
		w.announceOn(channels)
		time.Sleep(5 * time.Minute)
		for _, c := range channels {
			w.posted(c, "Sat 00:01")
		}
		if most.Load() > 16 {
			t.Errorf("%d posts at once", most.Load())
		}
	})
}

// newSplitWorld has Tuesday open in the server "east" while it is Monday elsewhere.
func newSplitWorld(t *testing.T) *world {
	w := newWorld(t)
	w.admin().in("east").set("zone Pacific/Auckland")
	return w
}

func TestADateHasOneBoardAndOneAttemptInEveryZone(t *testing.T) {
	w := newSplitWorld(t)
	ada := w.person("Ada")
	early := ada.in("east").say("daily")
	w.shows(early, "Tuesday 6 January")
	w.shows(ada.slide(early, w.bestMoves(early)[0]), "is not open here yet")
	direct := ada.in("east")
	direct.Direct = true
	w.shows(direct.say("daily"), "Monday 5 January")

	ada.in("east").finish(2, 0)
	w.expect(ada.say("stats"), "Your streak: 1 day", "Today: 0 moves so far")
	w.shows(ada.finish(0, 0), "Streak: 2 days")
	w.expect(ada.say("stats"), "Your streak: 2 days", "Today: 12 moves")
	w.shows(ada.in("east").say("leaderboard"), "Tuesday", "+2")
	w.shows(ada.say("leaderboard"), "Monday", "+0")

	w.admin().set("zone Pacific/Kiritimati")
	w.expect(ada.say("daily"), "Solved in 16 moves")
	w.admin().set("reset")
	w.expect(ada.say("daily"), "Solved in 12 moves")
	w.wait(aDay)
	w.expect(ada.say("daily"), "Solved in 16 moves")
	if later := w.person("Bo").say("daily"); w.boardIn(later) != w.boardIn(early) {
		t.Errorf("Tuesday had %s and %s", w.boardIn(early), w.boardIn(later))
	}
}

func TestASolutionIsPrivateAndHelpCountsWhileItsDateIsOpenAnywhere(t *testing.T) {
	w := newSplitWorld(t)
	monday := w.boardIn(w.person("Cy").say("daily"))
	tuesday := w.boardIn(w.person("Cy").in("east").say("daily"))
	ada, bo := w.person("Ada"), w.person("Bo").in("east")
	for asker, board := range map[*person]string{&ada: tuesday, &bo: monday} {
		path := asker.say("path " + board)
		w.require(path, "a private solution", path.Private)
		w.shows(path, "open in another time zone")
	}
	w.shows(bo.in("home").say("daily"), "assisted")
	w.hides(bo.say("daily"), "assisted")
	w.wait(12 * time.Hour)
	w.shows(ada.say("daily"), "Tuesday", "assisted")
	path := bo.say("path " + monday)
	w.require(path, "a public solution", !path.Private)
}

func TestADateThatOpensAgainIsAssistedOnlyIfItsMovesWereShown(t *testing.T) {
	w := newWorld(t)
	w.wait(13 * time.Hour) // it is still Monday in Honolulu
	w.admin().in("west").set("zone Pacific/Honolulu")
	w.hides(w.person("Ada").in("west").say("daily"), "assisted")

	w = newWorld(t)
	w.wait(13 * time.Hour)
	w.shows(w.person("Bo").say("daily yesterday"), "Practice", "Monday")
	w.admin().in("west").set("zone Pacific/Honolulu")
	w.shows(w.person("Bo").in("west").say("daily"), "Monday", "assisted")
	w.hides(w.person("Bo").say("daily"), "assisted")
}
