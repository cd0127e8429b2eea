package bot

import (
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
)

// route finds what answers a question, and the verb under which it is counted.
func (b *Bot) route(ctx context.Context, q *question.Question) (verbName string, run question.Func) {
	switch {
	case q.Payload != "":
		var err error
		if q.Press, err = b.keeper.Read(q.Payload); errors.Is(err, buttons.ErrExpired) {
			return "button", refuse(q.Say("Sorry, that button has expired"), q.Say("Buttons for very large boards last only a while. Please ask again."))
		} else if err != nil {
			return "button", refuse(q.Say("Sorry, I can't use that button"), q.Say("It is damaged, or from a newer version of me. Please ask again."))
		}
		q.Action = q.Press.Action
		return b.actions[q.Action].verb, b.actions[q.Action].run
	case len(q.Text)+len(q.Files.Text) > question.MaxText:
		return "solve", refuse(q.Say("That message is too long"), q.Say("I read at most %d KiB at a time. Send just the board.", question.MaxText>>10))
	case q.Quoted:
		q.Arguments = q.Text
	default:
		q.Intent = b.lexicon.Parse(q.Text)
	}

	if err := b.includeFileText(ctx, q); err != nil {
		return "solve", refuse(q.Say("I can't read that file"), q.Sentence(err))
	}
	if q.Quoted {
		q.Action = buttons.Solve
		return "solve", b.verb("solve").run
	}
	asked := b.askedFor(ctx, q)
	var notes []string
	if len(asked) == 0 {
		asked = []Verb{{Name: "solve", run: b.boards.SolveOr(b.manual.Otherwise), action: buttons.Solve}}
		// The word may be a harmless label, so the board is answered all the same.
		if v := b.verb(q.Slip); v.TakesBoard && v.Name != "solve" && q.HasBoard(ctx) {
			notes = append(notes, q.Say(`Did you mean "%s"?`, v.Name))
		}
	}
	for _, v := range asked[1:] {
		notes = append(notes, q.Say(`I do one thing at a time, so send "%s" next.`, v.Name))
	}
	q.Action = asked[0].action
	return asked[0].Name, func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		reply, err := asked[0].run(ctx, q)
		return reply.Note(notes...), err
	}
}

// includeFileText makes a question of its typed text and its text files together.
// A file names the verb only if none was typed, and then only one about a board.
func (b *Bot) includeFileText(ctx context.Context, q *question.Question) error {
	text, err := q.WithFileText(ctx, q.Arguments, q.Files)
	q.Arguments = text
	if err != nil || q.Quoted || q.Files.Text == "" {
		return err
	}
	whole := b.lexicon.Parse(text)
	if len(q.Verbs) > 0 {
		whole.Verbs, whole.Leads = q.Verbs, q.Leads
	} else {
		whole.Verbs = slices.DeleteFunc(whole.Verbs, func(name string) bool { return !b.verb(name).TakesBoard })
	}
	q.Text, q.Intent = text, whole
	return nil
}

// askedFor returns the verbs that a message asks for, the one to obey first.
func (b *Bot) askedFor(ctx context.Context, q *question.Question) (asked []Verb) {
	if b.boards.Study.HasOutputs(ctx, q) {
		return []Verb{b.verb("cases")}
	}
	var all []Verb
	for _, name := range q.Verbs {
		all = append(all, b.verb(name))
	}
	brings := func() bool { return q.Files.Remain() || q.HasBoard(ctx) }
	if slices.Contains(q.Verbs, "help") && !brings() && !q.Refers && (len(all) == 1 || q.Rest == "") {
		return []Verb{b.verb("help")} // any other verb is its topic
	}
	if len(all) > 0 && all[0].Name == "settings" && q.Leads {
		return all[:1] // the rest, even a board, is what to set
	}
	for _, v := range all {
		covered := slices.ContainsFunc(all, func(other Verb) bool { return slices.Contains(other.covers, v.Name) })
		if !covered && v.Name != "solve" && v.Name != "help" && (!v.labelsBoard || !brings()) {
			asked = append(asked, v)
		}
	}
	// A board is never passed over for a verb that takes none.
	first := slices.IndexFunc(asked, func(v Verb) bool { return v.TakesBoard })
	switch {
	case len(all) == 0 || first == 0 || len(asked) > 0 && !brings():
		return asked
	case first < 0:
		return slices.Insert(asked, 0, b.verb("solve"))
	default:
		asked[0], asked[first] = asked[first], asked[0]
		return asked
	}
}

// verb returns the zero Verb for a name that is none.
func (b *Bot) verb(name string) Verb {
	if i := slices.IndexFunc(b.verbs, func(v Verb) bool { return v.Name == name }); i >= 0 {
		return b.verbs[i]
	}
	return Verb{}
}

func refuse(headline, advice string) question.Func {
	return func(context.Context, *question.Question) (chat.Reply, error) {
		return chat.Refusal(headline, advice), nil
	}
}

// alone guards a verb that has no arguments: "daily off" must not start the day's
// one attempt, nor "stats @friend" show the asker's own.
func alone(name string, run question.Func, harmless ...string) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		if q.Rest != "" && !slices.Contains(harmless, q.Rest) || len(q.Mentions) > 0 {
			return chat.Refusal(q.Say("I didn't understand all of that, so I did nothing"), q.Say(`Send "%s" on its own, or "help %[1]s".`, name)), nil
		}
		return run(ctx, q)
	}
}
