package dailyverbs

import (
	"context"
	"crypto/rand"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

const podiumPlaces = 3

// errNoSender means that the program makes no posts on a platform.
var errNoSender = errors.New("nothing posts on this platform")

// Announce makes a platform's daily posts until ctx ends.
func (v *Verbs) Announce(ctx context.Context, platform string, sender chat.Sender, hostChannels []string) {
	v.senders.Store(platform, sender)
	send := func(ctx context.Context, community store.Community, channel string, day store.Day, key string) error {
		reply, err := v.writePost(ctx, community, day)
		if err != nil {
			return err
		}
		_, err = sender.Post(ctx, chat.Destination{Channel: channel, Key: key}, reply)
		return err
	}
	daily.Poster{
		Games: v.Games, Platform: platform, HostChannels: hostChannels, CommunityOf: sender.Community, Send: send,
	}.Run(ctx)
}

// TryChannel tells a channel that it has been chosen, and so finds out whether the bot can post there.
func (v *Verbs) TryChannel(ctx context.Context, channel daily.Channel, l *words.Language) error {
	stored, _ := v.senders.Load(channel.Platform)
	sender, ok := stored.(chat.Sender)
	if !ok {
		return errNoSender
	}
	_, err := sender.Post(ctx, chat.Destination{Channel: channel.ID, Key: rand.Text()}, chat.Reply{
		Headline: l.Say("The daily puzzle will be posted in this channel"),
		Verb:     "settings",
		Outcome:  chat.Answered,
	})
	return err
}

func (v *Verbs) writePost(ctx context.Context, community store.Community, day store.Day) (chat.Reply, error) {
	in := v.Games.Settings.Of(community)
	l := words.Choose(in.Tag)
	board, err := v.Games.Board(ctx, store.Daily.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	yesterday, err := v.Games.Ranking(ctx, community.Platform, community.ID, store.Days{First: day - 1, Last: day - 1})
	zone := settings.ZoneName(in.Location, v.Games.Now())
	left := words.Countdown(v.Games.Left(in.Location))
	text := []string{
		l.Say("You get one attempt, and every move counts."),
		l.Say("It closes at midnight (%s), %s after this post.", zone, left),
	}
	if len(yesterday) > 0 {
		text = append(text, l.Say("Yesterday's best:"))
	}
	for _, s := range yesterday[:min(len(yesterday), podiumPlaces)] {
		line := phrase.New("%s: %s in %s", shownName(l, s.Name), againstPar(s.OverPar), words.Stopwatch(s.Time))
		text = append(text, "• "+l.Tell(markAssisted(line, s.Unassisted == 0)))
	}
	return chat.Reply{
		Headline: l.Tell(title(day, board)),
		Block:    l.Draw(daily.Puzzle(board)),
		Text:     chat.Lines(text...),
		Buttons:  playDayButton(l, day),
		Verb:     "daily",
		Outcome:  chat.Answered,
	}, err
}
