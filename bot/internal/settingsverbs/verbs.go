// Package settingsverbs shows and changes a community's settings.
package settingsverbs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

const (
	// timeout bounds a request's calls to the store and the platform together.
	timeout = 15 * time.Second
	// maxAge keeps a run of presses from reloading every community's settings each time.
	maxAge = time.Second
)

// Verbs answer "settings" and its buttons.
type Verbs struct {
	Games  *daily.Games
	Parser *settings.Parser
	// TryChannel makes a post that shows whether the bot can.
	TryChannel func(context.Context, daily.Channel, *words.Language) error
}

// Offer answers a mention with a button that goes on in private.
func (v *Verbs) Offer(_ context.Context, q *question.Question) (chat.Reply, error) {
	o, refusal, ok := v.completeOrder(q)
	if !ok {
		return refusal, nil
	}
	return offer(q, o), nil
}

// Settings shows the settings, after any change that is typed or on the button.
func (v *Verbs) Settings(ctx context.Context, q *question.Question) (chat.Reply, error) {
	o, refusal, ok := v.completeOrder(q)
	if !ok {
		return refusal, nil
	}
	topic, looking := o.Menu()
	isPlainMessage := q.Authority == nil && q.Payload == ""
	if isPlainMessage && (!looking || o.removal != nil) {
		return offer(q, o), nil
	}

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if v.Games.Settings.Await(ctx, maxAge) != nil {
		return unavailable(q, q.Say("Nothing has changed. Please try again soon. Solving still works.")), nil
	}
	if o.removal != nil {
		return v.removeOrRestore(ctx, q, *o.removal), nil
	}
	headline := q.Say("Settings")
	if !looking {
		if refusal, done := v.apply(ctx, q, o); !done {
			return refusal, nil
		}
		headline = q.Say("Settings saved")
		topic = ""
	}
	reply, isMenu := menu(q, topic)
	if !isMenu {
		reply = v.overview(ctx, q, headline)
	}
	reply.Replace = q.Press.Action == buttons.SettingsInPlace
	return reply, nil
}

// apply makes a change if the asker may, and the bot can do what it says.
func (v *Verbs) apply(ctx context.Context, q *question.Question, o order) (refusal chat.Reply, done bool) {
	if reason := v.forbidden(ctx, q, o); reason != "" {
		return chat.Refusal(q.Say("I changed nothing"), reason), false
	}
	cache := v.Games.Settings
	channel := daily.Channel{Platform: q.Platform, ID: cmp.Or(o.channel, q.Channel)}
	edit := func(s *store.Settings) {
		o.Apply(s, channel.ID)
		s.Account = cmp.Or(s.Account, q.Authority.Account)
	}
	knownToWork := v.postsIn(q, channel.ID) && v.Games.PostFailure(channel) == nil
	if o.ChoosesChannel() && !knownToWork {
		in := cache.Of(community(q))
		edit(&in.Settings)
		err := v.TryChannel(ctx, channel, words.Choose(in.Language, in.Tag))
		if err != nil && chat.CauseOf(err) != chat.Unconfirmed {
			v.Games.Log.Info("cannot post in a chosen channel",
				"platform", q.Platform, "channel", channel.ID, "cause", err)
			headline := q.Say("I can't post in this channel, so I changed nothing")
			if channel.ID != q.Channel {
				headline = q.Say("I can't post in that channel, so I changed nothing")
			}
			return chat.Refusal(headline, explainRefusal(q, err)), false
		}
	}
	if cache.Update(ctx, community(q), edit) != nil {
		return unavailable(q, q.Say(`I could not confirm the change. Send "settings" soon to see how they stand.`)), false
	}
	return chat.Reply{}, true
}

// forbidden returns why the asker may not make a change, or "".
func (v *Verbs) forbidden(ctx context.Context, q *question.Question, o order) string {
	var err error
	allowed, ownChannel := false, true
	if q.Authority != nil {
		allowed, err = q.Authority.Check(ctx)
	}
	if allowed && err == nil && o.channel != "" {
		ownChannel, err = q.Authority.HasChannel(ctx, o.channel)
	}
	_, worded := errors.AsType[*phrase.Error](err)
	switch {
	case worded:
		return q.Sentence(err)
	case err != nil:
		v.Games.Log.Warn("cannot check who may change settings", "platform", q.Platform, "cause", err)
		return q.Say("I could not check whether you may change the settings. Please try again soon.")
	case !allowed:
		return q.Say("Only someone with Manage Server on Discord, or a Slack admin or owner, can change the settings.")
	case !ownChannel:
		return chat.Lines(q.Say("I can't see that channel in this server."), accessAdvice(q))
	default:
		return ""
	}
}

func unavailable(q *question.Question, advice string) chat.Reply {
	return chat.Reply{
		Headline: q.Say("The settings are unavailable"),
		Text:     chat.Lines(storeTrouble(q), advice),
		Outcome:  chat.Unavailable,
	}
}

func community(q *question.Question) store.Community { return settings.Owner(q.Request) }
