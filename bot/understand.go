package bot

import (
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/solver/notation"
)

// understand chooses what answers a question, given what read made of it.
func (b *Bot) understand(q *question.Question, m resolve.Message, fault error) handler {
	switch {
	case fault != nil:
		return refuseInput(q, fault)
	case q.Payload != "":
		h := b.actions[q.Press.Action]
		h.action = q.Press.Action
		return h
	case q.Quoted:
		return b.verb("solve").handler
	}

	asked := b.askedFor(q, m)
	if len(asked) == 0 {
		return b.withoutVerb(q, m)
	}
	verb := asked[0]
	h := verb.handler
	if !verb.accepts(q) {
		h = refuse(verb.Name, q.Say("I didn't understand all of that, so I did nothing"),
			q.Say(`Send "%s" on its own, or "help %[1]s".`, verb.Name))
	}
	for _, other := range asked[1:] {
		h.notes = append(h.notes, q.Say(`I do one thing at a time, so send "%s" next.`, other.Name))
	}
	return h
}

// askedFor returns the verbs that a message asks for, the one to obey first.
func (b *Bot) askedFor(q *question.Question, m resolve.Message) []Verb {
	bringsBoard := m.HasBoard() || m.HasOtherFiles()
	asksForHelp := slices.Contains(q.Verbs, "help") && !bringsBoard && !q.Refers
	switch {
	case !m.HasOtherFiles() && b.boards.Study.HasOutputs(q, m.HasBoard()):
		return []Verb{b.verb("cases")}
	case len(q.Verbs) == 0:
		return nil
	case asksForHelp && (len(q.Verbs) == 1 || q.Rest == ""):
		return []Verb{b.verb("help")} // any other verb is its topic
	case q.Leads && q.Verbs[0] == "settings":
		return []Verb{b.verb("settings")} // the rest, even a board, is what to set
	}

	asked := slices.DeleteFunc(b.distinctVerbs(q), func(v Verb) bool {
		isLabel := v.labelsBoard && bringsBoard
		isInLog := v.Name == "path" && !q.Leads && m.HasAttempt() // as in "Solution: up, left"
		return isLabel || isInLog
	})
	if len(asked) > 0 && !bringsBoard {
		return asked
	}
	// A board is never passed over for a verb that takes none.
	first := slices.IndexFunc(asked, takesBoard)
	if first < 0 {
		return slices.Insert(asked, 0, b.verb("solve"))
	}
	asked[0], asked[first] = asked[first], asked[0]
	return asked
}

// distinctVerbs leaves out those of a message's verbs that add nothing beside another.
func (b *Bot) distinctVerbs(q *question.Question) (verbs []Verb) {
	covered := []string{"solve", "help"}
	for _, name := range q.Verbs {
		covered = append(covered, b.verb(name).covers...)
	}
	for _, name := range q.Verbs {
		if !slices.Contains(covered, name) {
			verbs = append(verbs, b.verb(name))
		}
	}
	return verbs
}

func takesBoard(v Verb) bool { return v.TakesBoard }

// asksForCheck reports whether the verb that would get the message's board takes moves too.
func (b *Bot) asksForCheck(q *question.Question) bool {
	verbs := b.distinctVerbs(q)
	first := slices.IndexFunc(verbs, takesBoard)
	return first >= 0 && verbs[first].needs == resolve.BoardAndMoves
}

// withoutVerb solves a message's board, if it has one or points at one.
func (b *Bot) withoutVerb(q *question.Question, m resolve.Message) handler {
	h := b.verb("solve").handler
	h.needs = resolve.OwnBoard
	h.unresolved = b.withoutVerbOrBoard
	// The word may be a harmless label, so the board is answered all the same.
	if meant := b.verb(q.Typo); meant.TakesBoard && meant.Name != "solve" && m.HasBoard() {
		h.notes = []string{q.Say(`Did you mean "%s"?`, meant.Name)}
	}
	return h
}

func (b *Bot) withoutVerbOrBoard(ctx context.Context, q *question.Question) (chat.Reply, error) {
	err := q.Subject.Err
	_, badFile := errors.AsType[*resolve.FileError](err)
	noBoard := errors.Is(err, notation.ErrNoBoard)
	notForTheBot := q.Incidental && (noBoard || badFile)
	thanksInChannel := q.Thanks && q.Exposed && noBoard
	switch {
	case notForTheBot, thanksInChannel:
		return chat.Reply{Verb: "help"}, nil
	case noBoard && !errors.Is(err, resolve.ErrParentHidden):
		return b.manual.Otherwise(q), nil
	default:
		return boardverbs.Unreadable(ctx, q)
	}
}

// refuseInput words the errors of read.
func refuseInput(q *question.Question, err error) handler {
	switch {
	case errors.Is(err, buttons.ErrExpired):
		return refuse("button", q.Say("Sorry, that button has expired"),
			q.Say("Buttons for very large boards last only a while. Please ask again."))
	case q.Payload != "":
		return refuse("button", q.Say("Sorry, I can't use that button"),
			q.Say("It is damaged, or from a newer version of me. Please ask again."))
	case errors.Is(err, errTooLong):
		return refuse("solve", q.Say("That message is too long"),
			q.Say("I read at most %d KiB at a time. Send just the board.", resolve.MaxText>>10))
	default:
		return refuse("solve", q.Say("I can't read that file"), q.Sentence(err))
	}
}

func refuse(verb, headline, advice string) handler {
	return handler{name: verb, run: func(context.Context, *question.Question) (chat.Reply, error) {
		return chat.Refusal(headline, advice), nil
	}}
}
