package settingsverbs

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

// membersOffered fill four rows of buttons.
const membersOffered = 20

// A removal is a step in taking a member off the tables, or in putting them back.
type removal struct {
	step payload.Action
	// person is the member's ID. Without it, the admin picks among those whom name suits.
	person, name string
}

func (r removal) button(label string) chat.Button { return buttons.OnPerson(label, r.step, r.person) }

// readRemoval returns nil if the question is about something else.
func (v *Verbs) readRemoval(q *question.Question) (*removal, error) {
	steps := []payload.Action{buttons.RemoveAsk, buttons.Remove, buttons.RemoveCancel, buttons.Restore}
	if slices.Contains(steps, q.Press.Action) {
		return &removal{step: q.Press.Action, person: q.Press.Person}, nil
	}
	typed, ok := v.Parser.ParseRemoval(q.Text)
	if !ok {
		return nil, nil //nolint:nilnil // no fault
	}
	r := &removal{step: buttons.RemoveAsk, name: typed.Name}
	if typed.Undo {
		r.step = buttons.Restore
	}
	mentions := slices.Compact(slices.Clone(q.Mentions))
	switch {
	case len(mentions) == 0:
	case len(mentions) > 1 || mentions[0].Kind != chat.MentionsPerson || r.name != "":
		return nil, phrase.Errorf("mention one person, and nothing else")
	default:
		r.person = mentions[0].ID
	}
	return r, nil
}

// removeOrRestore checks at every step that the asker is an admin.
func (v *Verbs) removeOrRestore(ctx context.Context, q *question.Question, r removal) chat.Reply {
	if r.step == buttons.RemoveCancel {
		return chat.Reply{Headline: q.Say("I changed nothing"), Replace: true}
	}
	if reason := v.forbidden(ctx, q, order{}); reason != "" {
		return chat.Refusal(q.Say("I changed nothing"), reason)
	}
	members, err := v.Games.Store.Members(ctx, community(q))
	if err != nil {
		return unavailable(q, q.Say("Nothing has changed. Please try again soon. Solving still works."))
	}
	i := slices.IndexFunc(members, func(m store.Member) bool { return m.User == r.person })
	var reply chat.Reply
	switch {
	case r.person == "":
		return offerMembers(q, r, members)
	case i < 0:
		return chat.Refusal(q.Say("That person is not on this server's tables"),
			q.Say("People join them by playing here."))
	case r.step == buttons.RemoveAsk && !members[i].Removed:
		reply = confirmRemoval(q, members[i])
	default:
		reply = v.setRemoved(ctx, q, members[i], r.step != buttons.Restore)
	}
	reply.Replace = q.FromPrivate && reply.Outcome != chat.Unavailable
	return reply
}

func confirmRemoval(q *question.Question, m store.Member) chat.Reply {
	return chat.Reply{
		Headline: q.Say("Take %s off this server's tables?", nameOf(q, m)),
		Text:     q.Say("They will be left out of its leaderboards and results, even if they play again. Their own record stays, and you can undo this."),
		Buttons: buttons.Row(
			removal{step: buttons.Remove, person: m.User}.button(q.Say("Remove")),
			removal{step: buttons.RemoveCancel}.button(q.Say("Cancel"))),
	}
}

func (v *Verbs) setRemoved(ctx context.Context, q *question.Question, m store.Member, removed bool) chat.Reply {
	if m.Removed != removed && v.Games.SetRemoved(ctx, community(q), m.User, removed) != nil {
		return unavailable(q, q.Say("I could not confirm the change. Please try again soon."))
	}
	if !removed {
		return chat.Reply{Headline: q.Say("%s is on this server's tables, with all their results", nameOf(q, m))}
	}
	return chat.Reply{
		Headline: q.Say("%s is off this server's tables", nameOf(q, m)),
		Text:     q.Say(`To undo this later, send "%s".`, typed(q, "restore")),
		Buttons:  buttons.Row(removal{step: buttons.Restore, person: m.User}.button(q.Say("Undo"))),
	}
}

// offerMembers never acts on a name, which two people may share. A name is all that
// an older Slack app is sent, and all there is of someone who has left the server.
func offerMembers(q *question.Question, r removal, members []store.Member) chat.Reply {
	undo := r.step == buttons.Restore
	members = slices.DeleteFunc(members, func(m store.Member) bool { return m.Removed != undo })
	reply := chat.Reply{Headline: q.Say("Who should come off this server's tables?")}
	switch {
	case len(members) == 0 && undo:
		return chat.Refusal(q.Say("Nobody has been taken off this server's tables"), "")
	case len(members) == 0:
		return chat.Refusal(q.Say("Nobody is on this server's tables"), q.Say("People join them by playing here."))
	case undo:
		reply.Headline = q.Say("Who should go back on this server's tables?")
	}
	isOther := func(m store.Member) bool { return !strings.Contains(letters(m.Name), letters(r.name)) }
	if named := slices.DeleteFunc(slices.Clone(members), isOther); len(named) > 0 {
		members = named
	} else {
		reply.Text = q.Say("I have nobody by that name, so these are the others.")
	}
	slices.SortFunc(members, func(a, b store.Member) int {
		return cmp.Or(strings.Compare(letters(a.Name), letters(b.Name)), strings.Compare(a.User, b.User))
	})
	if len(members) > membersOffered {
		reply = reply.Note(q.Say("These are the first %d of %d. For another, mention them or give part of their name.",
			membersOffered, len(members)))
	}
	var choices []chat.Button
	for _, m := range members[:min(len(members), membersOffered)] {
		choices = append(choices, removal{step: r.step, person: m.User}.button(distinctName(q, m, members)))
	}
	reply.Buttons = buttons.Row(choices...)
	return reply
}

// letters makes the same of "Ada Lovelace" and "@ada.lovelace".
func letters(name string) string {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, isOther), ""))
}

func nameOf(q *question.Question, m store.Member) string { return cmp.Or(m.Name, q.Say("A player")) }

// distinctName adds the ID to a name that another member has too.
func distinctName(q *question.Question, m store.Member, members []store.Member) string {
	if slices.ContainsFunc(members, func(other store.Member) bool { return other.Name == m.Name && other != m }) {
		return nameOf(q, m) + " (" + m.User + ")"
	}
	return nameOf(q, m)
}
