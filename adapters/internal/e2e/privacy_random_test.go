package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"puzzlebot/bot"
	"puzzlebot/solver"
)

// A walker chooses each act at random, given what has been shown so far.
type walker struct {
	*scene
	rng *rand.Rand
	// verbs is what is left of a shuffled list of them all.
	verbs []bot.Verb
	// boards are those that it has made up.
	boards []string
	// pressed has the kinds of button that it has tried.
	pressed map[string]bool
	who     string
}

// walk plays so many acts. Of every three seeds one has private answers, and of every four one the daily post.
func (sc *scene) walk(seed uint64, acts int) {
	w := &walker{scene: sc, rng: rand.New(rand.NewPCG(seed, 0)), pressed: map[string]bool{}, who: "Ann"}
	for number := 1; number <= acts; number++ {
		var a act
		switch {
		case seed%3 == 0 && number == acts/8:
			a = act{who: "Admin", way: byCommand, text: "settings answers private"}
		case seed%3 == 0 && number == acts*3/4:
			a = act{who: "Admin", way: byCommand, text: "settings answers public"}
		case seed%4 == 0 && number == acts/4:
			a = act{who: "Host", way: byPost}
		default:
			a = w.next()
		}
		a.number = number
		sc.play(a)
	}
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func (w *walker) chance(percent int) bool { return w.rng.IntN(100) < percent }

func (w *walker) next() (a act) {
	// Most leaks take several acts in a row by one person.
	if w.chance(25) {
		w.who = oneOf(w.rng, "Ann", "Bob")
	}
	switch roll := w.rng.Float64() * 100; {
	case roll < 27:
		a = w.press()
	case roll < 34:
		a = w.ask(w.label())
	case roll < 46:
		a = w.ask(w.sentence())
	case roll < 60:
		a = w.ask(w.followUp())
	case roll < 70:
		a = act{way: byCommand, text: oneOf(w.rng,
			"daily", "daily", "daily yesterday", "play "+w.board(), w.board(), "hint "+w.board())}
	case roll < 70.2:
		a = act{way: oneOf(w.rng, byUpload, byImage), text: oneOf(w.rng, "solve", "hint", "path")}
	case roll < 72:
		a = act{way: byShortcut, text: w.board()}
	case roll < 76:
		a = act{way: byMenu, on: w.recent(w.hasMenu)}
	default:
		a = w.ask(w.request())
	}
	needsAnswer := slices.Contains([]way{byPress, byMenu, byReply, byEdit}, a.way)
	if needsAnswer && a.on == 0 {
		a = act{way: byCommand, text: w.request()}
	}
	a.who = w.who
	return a
}

func (w *walker) ask(text string) act {
	a := act{text: text, way: oneOf(w.rng,
		byCommand, byCommand, byCommand, byCommand, byMention, byMention, byMention,
		byReply, byReply, byEdit, byDirect, byForm)}
	switch a.way {
	case byReply:
		a.on = w.recent(func(on *answer) bool { return !on.last().Private })
	case byEdit:
		a.on = w.recent(func(on *answer) bool { return on.act.who == w.who && on.wording != "" })
	default:
	}
	return a
}

// visible returns the answers that the person can see, the newest first.
func (w *walker) visible() (answers []*answer) {
	for _, a := range slices.Backward(w.played) {
		if on := w.answers[a.number]; on != nil && (a.who == w.who || !on.isPrivate()) {
			answers = append(answers, on)
		}
	}
	return answers
}

// recent returns the act of an answer that suits, most often a late one, or 0.
func (w *walker) recent(suits func(*answer) bool) int {
	answers := slices.DeleteFunc(w.visible(), func(on *answer) bool { return !suits(on) })
	if len(answers) == 0 {
		return 0
	}
	if w.chance(70) {
		answers = answers[:min(len(answers), 2)]
	}
	return oneOf(w.rng, answers...).act.number
}

// press takes a kind of button that it has not tried, if one is in sight, about half of the time.
func (w *walker) press() act {
	wantsNew := w.chance(50)
	for _, on := range w.visible() {
		for _, button := range slices.Concat(on.last().Buttons...) {
			if kind := kindOf(button.Payload); !w.pressed[kind] && wantsNew {
				return w.pressOf(on, kind, button.Label)
			}
		}
	}
	on := w.answers[w.recent(func(on *answer) bool { return len(on.last().Buttons) > 0 })]
	if on == nil {
		return act{way: byPress}
	}
	button := oneOf(w.rng, slices.Concat(on.last().Buttons...)...)
	return w.pressOf(on, kindOf(button.Payload), button.Label)
}

func (w *walker) pressOf(on *answer, kind, label string) act {
	w.pressed[kind] = true
	a := act{way: byPress, on: on.act.number, text: label}
	switch {
	case kind == editButton:
		a.way = byCorrection
		a.text = w.withBoard(w.verbForBoard())
	case kind == dailyTileButton && w.chance(10):
		a.text = "BEST 99"
	case (kind == dailyTileButton || kind == gameTileButton) && w.chance(80):
		a.text = fmt.Sprint(oneOf(w.rng, "BEST ", "BEST ", "WRONG "), oneOf(w.rng, 1, 2, 2, 3, 4, leadIn+3))
	}
	return a
}

// request goes through every verb before it repeats one.
func (w *walker) request() string {
	if len(w.verbs) == 0 {
		w.verbs = bot.Verbs()
		w.rng.Shuffle(len(w.verbs), func(i, j int) { w.verbs[i], w.verbs[j] = w.verbs[j], w.verbs[i] })
	}
	verb := w.verbs[0]
	w.verbs = w.verbs[1:]
	if verb.TakesBoard {
		return w.withBoard(verb.Name)
	}
	return w.withWords(verb.Name, "")
}

func (w *walker) verbForBoard() string {
	verbs := slices.DeleteFunc(bot.Verbs(), func(v bot.Verb) bool { return !v.TakesBoard })
	return oneOf(w.rng, verbs...).Name
}

func (w *walker) followUp() string {
	if w.chance(15) {
		return oneOf(w.rng, "why?", "to blank-first", "solve this", "play this", "to "+w.board())
	}
	return w.withWords(oneOf(w.rng, "path", "path", "explain", "solve", w.verbForBoard(), w.verbForBoard()), "")
}

// label is one on the person's last answer, if that has any.
func (w *walker) label() string {
	var labels []string
	if last := w.latest[w.who]; last != nil {
		labels = typableLabels(last.last())
	}
	if len(labels) == 0 {
		return w.sentence()
	}
	return oneOf(w.rng, labels...)
}

// sentence builds on the conversation, and holds no command.
func (w *walker) sentence() string {
	tile := w.movableTile()
	return oneOf(w.rng,
		"next", "next", "I moved it", "I moved the "+tile, "I moved the "+tile, "apply "+tile,
		"sorry, swap 1 and 2", "sorry, the 9 should be 8", "forget the goal",
		"what does it look like after 2 moves?", "is "+tile+" a good move?",
		"same for "+w.board(), "can you show me the solution?", "what about the thing")
}

// movableTile is one beside the blank in the person's last answer, if that shows a board.
func (w *walker) movableTile() string {
	if last := w.latest[w.who]; last != nil {
		if boards := boardsIn(last.last().Text); len(boards) > 0 {
			return labelOfMove(boards[0], oneOf(w.rng, neighbours(boards[0])...))
		}
	}
	return "5"
}

func (w *walker) withBoard(verb string) string {
	switch roll := w.rng.IntN(100); {
	case roll < 25:
		return w.withWords(verb, "\n"+w.board()+"\n\n"+w.board()+"\n\n"+w.board())
	case roll < 35:
		return w.withWords(verb, w.board()+" to "+oneOf(w.rng, "blank-first", "123456708", "120453786", w.newBoard()))
	default:
		return w.withWords(verb, w.board())
	}
}

// withWords adds what else a verb takes.
func (w *walker) withWords(verb, boards string) string {
	var before, after string
	switch verb {
	case "path":
		before = oneOf(w.rng, "", "", "all", "as boards", "spoiler")
	case "animate":
		before = oneOf(w.rng, "", "slow")
	case "check", "simplify", "reverse", "flip":
		after = ": " + oneOf(w.rng, "UL", "DR", "LU", "RD")
	case "fmc":
		before = oneOf(w.rng, "", "8 11", "8 8 SOLUTION", "SOLUTION")
	case "review":
		before = oneOf(w.rng, "", "fmc")
	case "settings":
		before = oneOf(w.rng, "", "goal snail", "daily #room-3002")
	}
	words := slices.DeleteFunc([]string{verb, before, boards}, func(word string) bool { return word == "" })
	return strings.Join(words, " ") + after
}

func (w *walker) board() string {
	switch roll := w.rng.IntN(100); {
	case roll < 20:
		return "TODAY"
	case roll < 40:
		return fmt.Sprintf("TODAY%+d", oneOf(w.rng, -leadIn-1, -leadIn, -3, -2, -1, 1, 2, 2, 4))
	case roll < 45:
		return oneOf(w.rng, "123456780", "123405786")
	case roll < 55 && len(w.boards) > 0:
		return oneOf(w.rng, w.boards...)
	case roll >= 92:
		return oneOf(w.rng, "FEWEST", "FEWEST", "FEWEST+1", "FEWEST+6")
	case roll < 60:
		return strings.Replace(w.newBoard(), "8", "9", 1)
	default:
		return w.newBoard()
	}
}

// newBoard is now and then unsolvable.
func (w *walker) newBoard() string {
	board := solver.RandomBoard(solver.Standard(solver.Size{Rows: 3, Cols: 3}), w.rng)
	if w.chance(20) {
		board = board.Swap(board.Find(1), board.Find(2))
	}
	digits := strings.NewReplacer(" ", "", "/", "").Replace(board.String())
	w.boards = append(w.boards, digits)
	return digits
}
