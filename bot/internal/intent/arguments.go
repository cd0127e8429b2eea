package intent

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebot/solver"
)

// ArgumentsFor picks out what a verb takes, as it would be typed after it. A number of
// moves takes the place of a difficulty, as does a later difficulty.
func (s Prose) ArgumentsFor(v Verb) string {
	s, batch := v.withoutBatch(s)
	arguments := strings.Fields(batch)
	distance, hasDistance := s.distance()
	hasDistance = hasDistance && slices.Contains(v.Terms, Number)
	if hasDistance {
		arguments = append(arguments, strconv.Itoa(distance))
	}
	terms := s.meant()
	isDifficulty := func(t term) bool { return t.is("easy", "medium", "hard") }
	for i, t := range terms {
		isOverruled := isDifficulty(t) && (hasDistance || slices.ContainsFunc(terms[i+1:], isDifficulty))
		isNeedless := t.is("moves") || isOverruled
		if v.hasArgument(t) && !isNeedless && !slices.Contains(arguments, t.name) {
			arguments = append(arguments, t.name)
		}
	}
	return strings.Join(arguments, " ")
}

// distance is the number of moves for a board that is to be dealt.
func (s Prose) distance() (moves int, ok bool) {
	numbers := s.numbers()
	i := slices.IndexFunc(numbers, func(n numberTerm) bool { return n.counts || n.before.is("moves") })
	if i < 0 {
		i = 0
		endsSentence := len(numbers) == 1 && numbers[0].after == term{}
		if !endsSentence || numbers[0].value < 0 || s.Has("easy") || s.Has("hard") {
			return 0, false
		}
	}
	n := numbers[i]
	switch n.before.name {
	case "under":
		return n.value - 1, true
	case "over":
		return n.value + 1, true
	default:
		return n.value, true
	}
}

// A numberTerm is a number, or a tile's letters, in its place.
type numberTerm struct {
	term  term
	value int
	// label is set if a tile has it, and isLetters if it is no number.
	label     string
	isLetters bool
	// owner is "my" or "you", whichever came last before it, if either did.
	owner         string
	before, after term
	// counts is set before a word such as "moves".
	counts bool
}

func (s Prose) numbers() []numberTerm {
	return slices.DeleteFunc(s.numbersAndLabels(), func(n numberTerm) bool { return n.isLetters })
}

func (s Prose) numbersAndLabels() (numbers []numberTerm) {
	const highest = 999 // above that it is a year, or a problem's number
	terms := s.meant()
	owner := ""
	for i, t := range terms {
		if t.is("my", "you") {
			owner = t.name
		}
		value, isNumber := t.number()
		if !isNumber && !t.is(labelTerm) || value > highest {
			continue
		}
		n := numberTerm{term: t, value: value, owner: owner, before: termAt(terms, i-1), after: termAt(terms, i+1)}
		n.label, n.isLetters = s.labelIn(t), !isNumber
		n.counts = isNumber && n.after.is("moves") && !s.words[n.after.first].startsClause
		numbers = append(numbers, n)
	}
	return numbers
}

func termAt(terms []term, i int) term {
	if i < 0 || i >= len(terms) {
		return term{}
	}
	return terms[i]
}

// claim returns the count that the sentence puts forward, and whether it has others.
// It is the asker's own before any other, and the bot's last of all.
func (s Prose) claim() (moves *int, hasOthers bool) {
	numbers := slices.DeleteFunc(s.numbers(), func(n numberTerm) bool {
		return n.after.is("unit", "times", "batch") || s.endsName(s.words[n.term.first])
	})
	for _, owner := range []string{"my", "", "you"} {
		if i := slices.IndexFunc(numbers, func(n numberTerm) bool { return n.owner == owner }); i >= 0 {
			differs := func(n numberTerm) bool { return n.value != numbers[i].value }
			return &numbers[i].value, slices.ContainsFunc(numbers, differs)
		}
	}
	if s.Has("unsolvable") {
		return new(solver.Unsolvable), false
	}
	return nil, false
}

// endsName finds the digits of a name such as python3 or h1.
func (s Prose) endsName(w word) bool {
	before, _ := utf8.DecodeLastRuneInString(s.text[:w.from])
	return unicode.Is(unicode.Latin, before)
}

// Bounds returns the counts that a claim allows if it is a bound, as in "at most 20".
func (s Prose) Bounds(claim int) (atLeast, atMost int, ok bool) {
	switch {
	case s.Has("at-most"):
		return 0, claim, true
	case s.Has("under"):
		return 0, claim - 1, true
	case s.Has("at-least"):
		return claim, math.MaxInt, true
	case s.Has("over"):
		return claim + 1, math.MaxInt, true
	default:
		return 0, 0, false
	}
}

// Step returns the number of moves after which a position is wanted.
func (s Prose) Step() (moves int, ok bool) {
	if s.Has("from-end") {
		return 0, false
	}
	numbers := s.numbers()
	if i := slices.IndexFunc(numbers, func(n numberTerm) bool { return n.counts }); i >= 0 {
		return numbers[i].value, true
	}
	if len(numbers) > 0 {
		return numbers[0].value, true
	}
	for _, t := range s.meant() {
		if place, isOrdinal := ordinal(t); isOrdinal {
			return place + 1, true
		}
	}
	return 0, false
}

func ordinal(t term) (place int, ok bool) {
	place = slices.Index([]string{"first", "second", "third", "fourth"}, t.name)
	return place, place >= 0
}
