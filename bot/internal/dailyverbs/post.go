package dailyverbs

import (
	"context"
	"crypto/rand"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

const podiumPlaces = 3

// errNoSender means that the program makes no posts on a platform.
var errNoSender = errors.New("nothing posts on this platform")

// Announce makes a platform's daily posts and their results until ctx ends.
func (v *Verbs) Announce(ctx context.Context, platform string, sender chat.Sender, hostChannels []string) {
	v.senders.Store(platform, sender)
	daily.Poster{
		Games: v.Games, Platform: platform, Sender: sender, HostChannels: hostChannels,
		WritePost: v.writePost, WriteResults: v.writeResults,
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

func (v *Verbs) writePost(ctx context.Context, n daily.Notice) (chat.Reply, error) {
	in := v.Games.Settings.Of(n.Community)
	l := words.Choose(in.Tag)
	board, err := v.Games.Board(ctx, store.Daily.On(n.Day))
	if err != nil {
		return chat.Reply{}, err
	}
	yesterday, err := v.Games.Ranking(ctx, n.Community, store.Days{First: n.Day - 1, Last: n.Day - 1})
	if err != nil {
		return chat.Reply{}, err
	}
	play := l.Say("Play")
	if n.Solvers > 0 {
		play = l.Say("Play (%d solved)", n.Solvers)
	}
	zone, left := settings.ZoneName(in.Location, v.Games.Now()), words.Countdown(n.Left)
	reply := chat.Reply{
		Headline: l.Tell(title(n.Day, board)),
		Block:    l.Draw(daily.Puzzle(board)),
		Text: chat.Lines(
			l.Say("You get one attempt, and every move counts."),
			l.Say("It closes at midnight (%s), %s after this post.", zone, left)),
		Verb:    "daily",
		Outcome: chat.Answered,
	}
	row := []chat.Button{buttons.New(play, buttons.DailyOfDay, int(n.Day))}
	if n.Fewest {
		board, err = v.Games.Board(ctx, store.FewestMoves.On(n.Day))
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Block = chat.Paragraphs(reply.Block, l.Draw(daily.Puzzle(board)))
		reply.Text = chat.Lines(
			l.Say("You get one attempt at the 3x3, and every move counts."),
			l.Say("The 4x4 is the fewest-moves round: take your time, and your shortest solution counts."),
			l.Say("Both close at midnight (%s), %s after this post.", zone, left))
		row = append(row, buttons.New(l.Say("Fewest-moves round"), buttons.FewestMovesOfDay, int(n.Day)))
	}
	reply.Buttons = buttons.Row(row...)
	return reply.Note(podium(l, yesterday)), nil
}

func podium(l *words.Language, yesterday []store.Standing) string {
	if len(yesterday) == 0 {
		return ""
	}
	lines := []string{l.Say("Yesterday's best:")}
	for _, s := range yesterday[:min(len(yesterday), podiumPlaces)] {
		line := phrase.New("%s: %s in %s", shownName(l, s.Name), againstPar(s.OverPar), words.Stopwatch(s.Time))
		lines = append(lines, "• "+l.Tell(markAssisted(line, s.Unassisted == 0)))
	}
	return chat.Lines(lines...)
}
