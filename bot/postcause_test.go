package bot_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
)

func failure(cause chat.Cause) error {
	return &chat.PostError{Cause: cause, Err: errors.New("raw words")}
}

// tryPosts has each try at a post in the admin's channel call before, and returns the settings a minute later.
func (w *world) tryPosts(before func() error) chat.Reply {
	w.announceOn([]*channel{{name: "general", before: func(context.Context, string) error { return before() }}})
	w.admin().set("daily here")
	time.Sleep(time.Minute + time.Second) // between two tries
	return w.admin().say("settings")
}

func TestSettingsNameTheCauseOfAFailedPost(t *testing.T) {
	for cause, words := range map[chat.Cause]string{
		chat.Forbidden:       "Send Messages",
		chat.ChannelGone:     "no longer exists",
		chat.ChannelArchived: "archived",
		chat.WrongChannel:    "Choose a text channel",
		chat.RateLimited:     "passes by itself",
		chat.Unreachable:     "did not answer",
		chat.UnknownCause:    "can't tell why",
	} {
		inBubble(t, func(w *world) {
			reply := w.tryPosts(func() error { return failure(cause) })
			w.shows(reply, "posting in this channel failed", words, "keep trying")
			w.hides(reply, "raw words", "database")
			if cause != chat.Forbidden {
				w.hides(reply, "permissions")
			}
		})
	}
}

func TestSettingsNameTheDatabase(t *testing.T) {
	inBubble(t, func(w *world) {
		reply := w.tryPosts(func() error {
			w.store.down.Store(true)
			return failure(chat.Forbidden)
		})
		w.shows(reply, "posting in this channel failed", "My database is not working", "Next post: not known")
		w.hides(reply, "permissions")

		w.settings.faults.down.Store(true)
		time.Sleep(time.Minute)
		w.expect(w.admin().say("settings"), "The settings are unavailable", "My database is not working")
	})
}

func TestAPostThatIsNotYetRecordedHasNotFailed(t *testing.T) {
	inBubble(t, func(w *world) {
		reply := w.tryPosts(func() error {
			w.store.down.Store(true)
			return nil
		})
		w.hides(reply, "failed")
	})
}

func TestAnUnconfirmedPostIsToldOfAndNotRepeated(t *testing.T) {
	inBubble(t, func(w *world) {
		var tries atomic.Int32
		reply := w.tryPosts(func() error {
			tries.Add(1)
			return failure(chat.Unconfirmed)
		})
		w.shows(reply, "was not confirmed")
		w.hides(reply, "failed", "keep trying")
		if tries.Load() != 1 {
			w.Errorf("%d tries", tries.Load())
		}
	})
}

// refusingPlatform fails every post for one cause.
type refusingPlatform struct {
	platform
	cause chat.Cause
}

func (p refusingPlatform) Post(context.Context, chat.Destination, chat.Reply) (string, error) {
	return "", failure(p.cause)
}

func TestChoosingAChannelInAnOutageBlamesNoPermission(t *testing.T) {
	inBubble(t, func(w *world) {
		w.settings = &memorySettings{}
		w.restart(bot.Options{})
		go w.bot.Announce(w.Context(), "discord", refusingPlatform{cause: chat.Unreachable}, nil)
		synctest.Wait()
		refusal := w.admin().say("settings daily here")
		w.expect(refusal, "I can't post in this channel, so I changed nothing", "did not answer")
		w.hides(refusal, "permissions", "raw words")
	})
}
