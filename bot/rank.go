package bot

import (
	"cmp"
	"slices"

	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/resolve"
)

// misfit is how much less likely a verb is if the message lacks its arguments.
const misfit = 0.1

// A request is one thing that a message may ask for.
type request struct {
	Verb
	// probability is that of any verb whose handler has the same name.
	probability float64
	// words are those to send for it next, if it has to wait.
	words string
}

func (r request) answers(other request) bool {
	return r.isKindOf(other) || slices.Contains(r.covers, other.Name)
}

func (r request) isKindOf(other request) bool { return r.name == other.name }

func probabilityOf(r request, ranked []request) float64 {
	if i := slices.IndexFunc(ranked, r.isKindOf); i >= 0 {
		return ranked[i].probability
	}
	return 0
}

// rank adds up the guesses whose answers are of one kind, under the likeliest of each, and sorts them.
func (in interpretation) rank(guesses []intent.Guess) (ranked []request) {
	var all []request
	var total float64
	for _, guess := range guesses {
		r := in.requestFor(guess.Name)
		r.probability = guess.Probability
		if !in.hasArgumentsFor(r.Verb) {
			r.probability *= misfit
		}
		total += r.probability
		all = append(all, r)
	}
	likeliestFirst := func(a, b request) int { return cmp.Compare(b.probability, a.probability) }
	slices.SortStableFunc(all, likeliestFirst)
	for _, r := range all {
		r.probability /= total
		if i := slices.IndexFunc(ranked, r.isKindOf); i >= 0 {
			ranked[i].probability += r.probability
		} else {
			ranked = append(ranked, r)
		}
	}
	slices.SortStableFunc(ranked, likeliestFirst)
	return ranked
}

// requestFor returns what a verb's name stands for in this message. No name stands for chatter.
func (in interpretation) requestFor(name string) request {
	q, m := in.q, in.m
	verb := in.verbs.named(cmp.Or(name, "chatter"))
	if m.HasTextFile() && q.Command == "" && !verb.TakesBoard {
		verb = in.verbs.named("chatter") // no file starts the daily puzzle or changes a setting
	}
	if verb.needs == resolve.MoveList && q.Command == "" && q.OnlyGivesMoves() {
		verb = in.verbs.named("check") // nothing asks for them to be rewritten
	}
	if verb.Name == "check" && q.Command != "check" && q.Moves == "" && !m.HasAttempt() {
		verb = in.verbs.named("claim")
	}
	bringsBoard := in.hasBoard() || q.IsSentence() && m.BringsBoard()
	namesGoalOfBoard := verb.Name == "goal" && (m.NamesGoal() || m.HasOtherFiles())
	labelsMoves := verb.Name == "moves" && m.HasAttempt()
	describesTiles := verb.Name == "cannot equal" && m.HasEqualTiles()
	switch {
	case bringsBoard && (verb.isChatter || verb.labelsBoard || namesGoalOfBoard || labelsMoves || describesTiles):
		verb = in.verbs.named("solve")
		verb.isChatter = true
	case m.HasGoalAlone() && (verb.Name == "chatter" || verb.Name == "solve" && q.Command == ""):
		repeat := verb.repeat
		verb = in.verbs.named("goal")
		verb.repeat = repeat
	case m.HasBoard() && verb.run == nil && verb.Name != "goal":
		verb.name = "solve" // it repeats the last verb, which mostly is that
	}
	return request{Verb: verb}
}

func (in interpretation) hasArgumentsFor(verb Verb) bool {
	switch verb.Name {
	case "goal":
		return in.m.HasGoalAlone() || in.q.GoalName() != "" && !in.hasBoard()
	case "claim":
		return in.q.Claim != nil || in.m.HasAttempt()
	case "forget goal":
		return in.q.GoalHeld
	case "position":
		_, hasStep := in.q.Step()
		return hasStep
	case "rate", "apply", "moved":
		return in.q.Moves != "" || in.m.HasAttempt()
	case "simplify", "reverse", "flip":
		return in.q.HasDirections() || in.m.HasAttempt() // "flip 2 and 5" corrects a board
	default:
		return true
	}
}
