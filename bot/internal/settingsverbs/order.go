package settingsverbs

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/solver/phrase"
)

// An order is a change that has been asked for.
type order struct {
	settings.Change
	// channel is the ID of the one that the change names. It is empty if there is
	// none, or only a name.
	channel string
	// removal takes the place of the Change if it is not nil.
	removal *removal
}

// completeOrder returns the question's order, or else the reply that says what it lacks.
func (v *Verbs) completeOrder(q *question.Question) (_ order, refusal chat.Reply, ok bool) {
	if community(q).ID == "" || !v.Games.Settings.Stored() {
		return order{}, chat.Refusal(q.Say("There are no settings here"),
			q.Say("Settings belong to a Discord server or a Slack workspace, so ask in one of its channels.")), false
	}
	o, err := v.readOrder(q)
	inChannel := !q.Direct && q.Channel != ""
	switch {
	case err != nil:
		return order{}, notUnderstood(q, o, err), false
	case o.Change[settings.Daily] == settings.Named && o.channel == "":
		return order{}, askForChannel(q, o), false
	case o.Change[settings.Daily] == settings.Here && !inChannel:
		return order{}, chat.Refusal(q.Say("The daily post needs a channel"),
			q.Say(`Send "settings daily here" in the channel that should get it.`)), false
	default:
		return o, chat.Reply{}, true
	}
}

// readOrder reads what was typed or is on the button. Its errors are Parse's.
func (v *Verbs) readOrder(q *question.Question) (o order, err error) {
	if o.removal, err = v.readRemoval(q); o.removal != nil || err != nil {
		return o, err
	}
	words := []string{cmp.Or(q.Press.Text, q.Text)}
	o.channel = q.Press.Channel
	for _, mention := range slices.Compact(slices.Clone(q.Mentions)) {
		if mention.Kind != chat.MentionsChannel {
			return order{}, phrase.Errorf(`a setting can mention a channel, and only "settings remove" and "settings restore" a person`)
		}
		o.channel = mention.ID
		if q.Payload == "" { // a picker's text has the word already
			words = append(words, settings.Named)
		}
	}
	o.Change, err = v.Parser.Parse(strings.Join(words, " "), v.Games.Now())
	return o, err
}

// button carries the order to a press, which has the presser's permissions.
func (o order) button(label string) chat.Button {
	if o.channel == "" {
		return buttons.WithText(label, buttons.Settings, o.String())
	}
	return buttons.WithText(label, buttons.SettingsForChannel, o.String(), o.channel)
}

// offer answers a message, which carries no permissions, with a button that does.
func offer(q *question.Question, o order) chat.Reply {
	if _, looking := o.Menu(); looking {
		onward := o.button(q.Say("Settings"))
		if o.removal != nil {
			onward = o.removal.button(q.Say("Continue"))
		}
		return chat.Reply{Headline: q.Say("Press to go on where only you can see it"), Buttons: buttons.Row(onward)}
	}
	reply := chat.Reply{
		Headline: q.Say("An admin can press to make this change"),
		Buttons:  buttons.Row(o.button(q.Say("Apply"))),
	}
	if o.channel == "" {
		reply.Block = typed(q, o.String())
	} else { // a block shows no links
		reply.Text = typed(q, strings.Replace(o.String(), settings.Named, "#"+o.channel, 1))
		reply.Channels = []string{o.channel}
	}
	return reply
}

// askForChannel never guesses from a name, which two channels may share.
func askForChannel(q *question.Question, o order) chat.Reply {
	picker := o.button(q.Say("Choose a channel"))
	picker.PicksChannel = true
	return chat.Reply{
		Headline: q.Say("Which channel should get the daily post?"),
		Block:    typed(q, o.String()),
		Text:     q.Say("Only its name reached me, so nothing has changed yet. An admin can choose it here."),
		Buttons:  buttons.Row(picker),
	}
}

func notUnderstood(q *question.Question, o order, err error) chat.Reply {
	unknown, isZone := errors.AsType[*settings.ZoneError](err)
	if !isZone {
		reply := chat.Refusal(q.Say("I didn't understand all of that, so I did nothing"), q.Sentence(err))
		reply.Block = examples(q)
		return reply
	}
	reply := chat.Refusal(q.Say("I don't know that time zone, so I changed nothing"),
		q.Say("Name a large city in it, such as Seoul or America/New_York."))
	if len(unknown.Near) > 0 {
		reply.Text = q.Say("Did you mean %s?", phrase.Or(unknown.Near...))
	}
	var row []chat.Button
	for _, zone := range unknown.Near {
		o.Change[settings.Zone] = zone
		row = append(row, o.button(zone))
	}
	reply.Buttons = buttons.Row(row...)
	return reply
}
