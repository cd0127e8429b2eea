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

// A PostFunc shows a reply in one of a platform's channels.
type PostFunc = func(ctx context.Context, channel, key string, reply chat.Reply) error

// ErrNoOutlet means that the program posts in no chosen channels on a platform.
var ErrNoOutlet = errors.New("nothing posts on this platform")

// AnnounceOn posts in the channels that a platform's communities have chosen.
func (v *Verbs) AnnounceOn(ctx context.Context, platform string, post PostFunc) {
	v.outlets.Store(platform, post)
	v.Games.PostInChosen(ctx, platform, v.Sender(post))
}

// TryChannel tells a channel that it has been chosen, and so finds out whether the bot can post there.
func (v *Verbs) TryChannel(ctx context.Context, channel daily.Channel, l *words.Language) error {
	outlet, _ := v.outlets.Load(channel.Platform)
	post, ok := outlet.(PostFunc)
	if !ok {
		return ErrNoOutlet
	}
	notice := chat.Reply{Headline: l.Say("The daily puzzle will be posted in this channel"), Verb: "settings", Outcome: chat.Answered}
	return post(ctx, channel.ID, rand.Text(), notice)
}

// Sender writes each day's post and hands it to post.
func (v *Verbs) Sender(post PostFunc) daily.SendFunc {
	return func(ctx context.Context, community store.Community, channel string, day store.Day, key string) error {
		reply, err := v.writePost(ctx, community, day)
		if err != nil {
			return err
		}
		return post(ctx, channel, key, reply)
	}
}

func (v *Verbs) writePost(ctx context.Context, community store.Community, day store.Day) (chat.Reply, error) {
	in := v.Games.Settings.Of(community)
	l := words.Choose(in.Tag)
	board, err := v.Games.Board(ctx, day)
	if err != nil {
		return chat.Reply{}, err
	}
	yesterday, err := v.Games.Ranking(ctx, community.Platform, community.ID, store.Days{First: day - 1, Last: day - 1})
	text := []string{
		l.Say("You get one attempt, and every move counts."),
		l.Say("It closes at midnight (%s), %s after this post.", settings.ZoneName(in.Location, v.Games.Now()), words.Countdown(v.Games.Left(in.Location))),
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
