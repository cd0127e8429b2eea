package bot

import (
	"slices"
	"strings"

	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/words"
)

// These are probabilities.
const (
	// sure is that from which a sentence or a clause is taken at the model's word.
	sure = 0.8
	// evenOdds is enough for chatter that nothing rivals, and for moves to be wanted.
	evenOdds = 0.5
	// likely is that from which a reading is answered, though with a doubt.
	likely = 0.3
	// rivalling is that from which a reading casts doubt on a likelier one.
	rivalling = 0.2
	// plausible is that from which it is worth a button.
	plausible = 0.08
)

// requests returns what the message asks for, the one to answer first. It is empty if that is unclear.
func (in interpretation) requests() (asked []request) {
	q := in.q
	command := in.requestFor(q.Command)
	if !q.IsSentence() {
		return in.boardFirst([]request{command})
	}

	ranked := in.rank(q.Guesses)
	whole := ranked[0]
	switch {
	case q.Command != "" && in.mayBePasted():
		return in.boardFirst([]request{command})
	case in.commandHolds(command, whole):
		asked = append(asked, command)
	case q.OnlyDenies() && !in.hasBoard():
		return []request{in.requestFor("ok")}
	case in.mayBePasted():
		return in.boardFirst(in.inPaste(ranked))
	case !isSure(ranked):
	case whole.isChatter && in.hasBoard():
		asked = append(asked, in.plainAnswer())
	default:
		asked = append(asked, whole)
	}
	return in.boardFirst(in.withClauses(asked, ranked))
}

// plainAnswer is for a board with no request: its count, unless that is turned down.
func (in interpretation) plainAnswer() request {
	plain := in.requestFor("solve")
	if in.q.Denies("count") {
		plain = in.requestFor("solvable")
	}
	plain.isChatter = true
	return plain
}

// isSure asks less of chatter if no one request rivals it, since it gets what a bare board would.
func isSure(ranked []request) bool {
	best, rival := ranked[0], ranked[1]
	return best.probability >= sure || best.isChatter && best.probability >= evenOdds && rival.probability < rivalling
}

// withClauses adds what the parts of a sentence ask for. With no other request, the
// whole sentence has to bear a part out, since any few words look like something.
func (in interpretation) withClauses(asked, ranked []request) []request {
	for _, clause := range in.q.Clauses {
		part, ok := in.askedIn(clause)
		inWhole := probabilityOf(part, ranked)
		// After a request or a denial, "and" or "just" leads on to something more.
		hasOther := len(asked) > 0 && !asked[0].isChatter || in.q.HasDenial()
		switch {
		case !ok, part.Name == "goal" && in.hasBoard(), len(asked) > 0 && asked[0].name == unsupported:
		case part.name == unsupported && len(asked) == 0:
			if inWhole >= rivalling && ranked[0].name == "solve" || part.isKindOf(ranked[0]) {
				return []request{part}
			}
		case inWhole >= rivalling, clause.IsCommand, hasOther && (clause.Added || inWhole >= plausible):
			asked = withRequest(asked, part)
		}
	}
	return asked
}

// commandHolds reports whether a sentence asks for the verb that it begins with.
func (in interpretation) commandHolds(command, likeliest request) bool {
	switch {
	case in.q.Command == "":
		return false
	case command.Name == "check" && (in.m.HasAttempt() || likeliest.name == "check"):
		return true
	case command.needs == resolve.MoveList:
		isMeant := likeliest.isChatter || likeliest.needs == resolve.MoveList
		return isMeant || in.q.HasMoveLetters() || in.m.HasMoveList(in.q)
	case slices.ContainsFunc(in.q.Clauses, func(c intent.Clause) bool { return c.Added && in.asks(c, likeliest) }):
		return true // that is a second request
	case command.privacy != public && in.commandStandsAlone():
		return true // or the rest of the message could get the board a public answer
	case command.only != nil && likeliest.only != nil:
		return true // "cancel daily" is refused, and does neither
	default:
		return likeliest.isChatter || likeliest.Name == command.Name
	}
}

// commandStandsAlone reports whether the first clause is only the command and its board.
func (in interpretation) commandStandsAlone() bool {
	clauses := in.q.Clauses
	return in.m.HasBoard() && len(clauses) > 1 && len(strings.Fields(clauses[0].Text)) == 1
}

// mayBePasted reports whether the words round a board may be someone else's, and so ask for nothing.
func (in interpretation) mayBePasted() bool {
	return in.m.HasBoard() && (in.q.MayBePasted || in.m.HasTrace())
}

// inPaste takes only a clause that is put to the bot for a request: one with
// a word such as "please", or the first or last of a text that asks a question.
func (in interpretation) inPaste(ranked []request) []request {
	whole := ranked[0]
	clauses := in.q.Clauses
	if len(clauses) == 0 {
		clauses = []intent.Clause{{Guesses: in.q.Guesses}}
	}
	for i, clause := range clauses {
		part, ok := in.askedIn(clause)
		atEnd := i == 0 || i == len(clauses)-1
		isQuestion := atEnd && in.q.HasQuestion() && part.isKindOf(whole)
		if ok && (clause.Requests || isQuestion) {
			return []request{part}
		}
	}
	if whole.name == "solve" && isSure(ranked) {
		return []request{whole}
	}
	return nil
}

func (in interpretation) asks(clause intent.Clause, r request) bool {
	part, ok := in.askedIn(clause)
	return ok && part.isKindOf(r)
}

func (in interpretation) askedIn(clause intent.Clause) (part request, ok bool) {
	part = in.rank(clause.Guesses)[0]
	part.words = clause.Text
	return part, part.probability >= sure && !part.isChatter
}

// withRequest adds a request, unless it is answered already. It takes the place of any that it answers.
func withRequest(asked []request, next request) []request {
	for i, earlier := range asked {
		switch {
		case earlier.isKindOf(next), earlier.answers(next) && !earlier.isChatter:
			return asked
		case next.answers(earlier), earlier.isChatter:
			asked[i] = next
			return asked
		}
	}
	isVerbForChange := len(asked) > 0 && asked[0].run == nil && next.needsOnlyABoard()
	if isVerbForChange {
		return slices.Insert(asked, 0, next)
	}
	return append(asked, next)
}

// boardFirst sees that a board is never passed over for a verb that takes none.
func (in interpretation) boardFirst(asked []request) []request {
	if len(asked) == 0 || !in.hasBoard() || asked[0].TakesBoard || asked[0].Name == "settings" {
		return asked
	}
	asked[0].words = in.q.Tell(words.VerbName(asked[0].name))
	return slices.Insert(asked, 0, in.requestFor("solve"))
}

// understandsRest reports whether what follows a command only says the same, or nothing.
func (in interpretation) understandsRest(command request) bool {
	rest := in.rank(in.q.AfterCommand.Guesses)[0]
	return rest.probability >= likely && (rest.isChatter || command.answers(rest))
}

// unusedWords quotes those that played no part in what is answered, or is "".
func (in interpretation) unusedWords(asked []request) string {
	q := in.q
	first := asked[0]
	isCommand := first.Name == q.Command
	switch {
	case !q.IsSentence(), in.mayBePasted(), first.isChatter, !first.TakesBoard, first.name == unsupported:
		return ""
	case isCommand && first.needs == resolve.MoveList:
		return "" // the reader of moves names them
	case isCommand && len(asked) == 1 && !in.m.HasAttempt() && !in.understandsRest(first):
		return q.AfterCommand.Text
	default:
		return q.Unknown
	}
}
