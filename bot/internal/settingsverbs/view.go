package settingsverbs

import (
	"context"
	"slices"
	"strings"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/goals"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

func examples(q *question.Question) string {
	return chat.Lines(
		typed(q, "daily here 09:00 Asia/Seoul"),
		typed(q, "daily #general"),
		typed(q, "daily off"),
		typed(q, "fmc on"),
		typed(q, "remove @person"),
		typed(q, "language ko"),
		typed(q, "goal snail"),
		typed(q, "answers private"),
		typed(q, "reset"))
}

// typed gives the command that makes a change, in the asker's language.
func typed(q *question.Question, change string) string {
	return q.Tell(words.Command("settings " + change))
}

// choice makes a button that sets a topic, or with no value opens its menu.
func choice(label string, topic settings.Topic, value string) chat.Button {
	return buttons.WithText(label, buttons.SettingsInPlace, settings.Change{topic: value}.String())
}

func (v *Verbs) postsIn(q *question.Question, channel string) bool {
	return slices.Contains(v.Games.Settings.Of(community(q)).PostChannels(), channel)
}

func (v *Verbs) overview(ctx context.Context, q *question.Question, headline string) chat.Reply {
	in := v.Games.Settings.Of(community(q))
	channels := in.PostChannels()
	now := v.Games.Now().In(in.Location)
	answers := q.Say("Answers to slash commands: everyone sees them")
	toggle := choice(q.Say("Answer privately"), settings.Answers, settings.Private)
	if in.PrivateAnswers {
		answers = q.Say("Answers to slash commands: only the asker sees them")
		toggle = choice(q.Say("Answer publicly"), settings.Answers, settings.Public)
	}
	fewest := q.Say("Fewest-moves round in the post: off")
	switchFewest := choice(q.Say("Add fewest moves"), settings.Fewest, settings.On)
	if in.PostFewest {
		fewest = q.Say("Fewest-moves round in the post: on")
		switchFewest = choice(q.Say("Drop fewest moves"), settings.Fewest, settings.Off)
	}
	var posting []chat.Button
	if !v.postsIn(q, q.Channel) && !q.Direct {
		posting = append(posting, choice(q.Say("Post here"), settings.Daily, settings.Here))
	}
	if len(channels) > 0 {
		posting = append(posting, choice(q.Say("Stop posting"), settings.Daily, settings.Off))
	}
	posting = append(posting,
		choice(q.Say("Post time"), settings.Time, ""),
		choice(q.Say("Time zone"), settings.Zone, ""),
		switchFewest)
	others := []chat.Button{
		choice(q.Say("Language"), settings.Language, ""),
		choice(q.Say("Goal"), settings.Goal, ""),
		toggle,
		removal{step: buttons.RemoveAsk}.button(q.Say("Remove a player")),
		choice(q.Say("Reset"), settings.All, ""),
	}
	return chat.Reply{
		Headline: headline,
		Text: chat.Lines(
			v.describePost(ctx, q, in),
			fewest,
			q.Say("Time zone: %s, where it is %s", settings.ZoneName(in.Location, now), moment(now)),
			q.Say("Language: %s", ownName(words.Choose(in.Tag))),
			q.Say("Goal for a board that names none: %s", goals.Name(in.DefaultGoal())),
			answers),
		Channels: channels,
		Buttons:  [][]chat.Button{posting, others},
	}
}

func (v *Verbs) describePost(ctx context.Context, q *question.Question, in settings.Effective) string {
	channels := in.PostChannels()
	clock := settings.Clock(in.PostMinute)
	switch {
	case in.PostOff:
		return q.Say("Daily post: off")
	case len(channels) == 0:
		return q.Say("Daily post: at %s, once a channel is chosen", clock)
	}
	var places []phrase.Phrase
	var trouble string
	for _, id := range channels {
		place := phrase.New("#%s", id)
		if id == q.Channel {
			place = phrase.New("this channel")
		}
		places = append(places, place)
		if err := v.Games.PostFailure(daily.Channel{Platform: q.Platform, ID: id}); err != nil {
			trouble = chat.Lines(trouble, describeFailure(q, place, err))
		}
	}
	return chat.Lines(
		q.Say("Daily post: at %s in %s", clock, phrase.And(places...)),
		trouble,
		v.describeNext(ctx, q, in, trouble != ""))
}

// describeNext says when to expect a post. Without the store, the other settings are still worth showing.
func (v *Verbs) describeNext(ctx context.Context, q *question.Question, in settings.Effective, failed bool) string {
	first := daily.Channel{Platform: q.Platform, ID: in.PostChannels()[0]}
	at, overdue, err := v.Games.NextPost(ctx, first, in)
	if err != nil {
		return q.Say("Next post: not known, since my database is not working.")
	}
	next := q.Say("Next post: %s, in %s", moment(at), words.Countdown(at.Sub(v.Games.Now())))
	switch {
	case overdue && failed:
		return chat.Lines(q.Say("I will keep trying."), next)
	case overdue:
		return chat.Lines(q.Say("Today's is due, so it comes in a moment."), next)
	default:
		return next
	}
}

func moment(t time.Time) phrase.Phrase {
	return phrase.New("%s at %s", words.Date(t), t.Format("15:04"))
}

// ownName is what a language calls itself, which each gives as its word for "English".
func ownName(l *words.Language) string { return l.Say("English") }

// menu lists a topic's choices, if it has a list.
func menu(q *question.Question, topic settings.Topic) (reply chat.Reply, ok bool) {
	var choices []chat.Button
	add := func(label, value string) { choices = append(choices, choice(label, topic, value)) }
	switch topic {
	case settings.Time:
		reply.Headline = q.Say("When should the daily puzzle be posted?")
		reply.Text = q.Say(`For another, send "%s".`, typed(q, "time 08:30"))
		for hour := range 24 {
			add(settings.Clock(hour*60), settings.Clock(hour*60))
		}
	case settings.Zone:
		reply.Headline = q.Say("In which time zone does the day turn?")
		reply.Text = q.Say(`For another, send "%s".`, typed(q, "zone Europe/Lisbon"))
		for _, zone := range settings.CommonZones() {
			add(strings.ReplaceAll(zone[strings.LastIndex(zone, "/")+1:], "_", " "), zone)
		}
	case settings.Language:
		reply.Headline = q.Say("Which language should I use?")
		reply.Text = q.Say("It is for posts, and for people whose own language I don't know.")
		for _, l := range words.Languages() {
			add(ownName(l), l.Tag)
		}
	case settings.Goal:
		reply.Headline = q.Say("Which goal is meant when a board names none?")
		reply.Text = chat.Lines(
			q.Say("The daily puzzle keeps the standard goal."),
			q.Say(`For another, send "%s".`, typed(q, "goal 1 4 7/2 5 8/3 6 0")))
		for _, goal := range game.UsualGoals(daily.Size()) {
			add(q.Tell(words.GoalName(goal)), notation.GoalName(goal))
		}
	case settings.All:
		reply.Headline = q.Say("Go back to the host's defaults?")
		reply.Text = q.Say("Scores and streaks are kept.")
		add(q.Say("Reset"), settings.Default)
	default:
		return chat.Reply{}, false
	}
	reply.Buttons = buttons.Row(append(choices, buttons.WithText(q.Say("Back"), buttons.SettingsInPlace, ""))...)
	return reply, true
}
