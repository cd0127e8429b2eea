package e2e

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
	"puzzlebot/solver"
)

// This file does each kind of act, and says who the manual lets see it.

// personalVerbs answer only the asker, even to a command.
func personalVerbs() []string {
	return []string{"hint", "teach", "daily", "fmc", "review", "stats", "forget me", "settings", "cancel", "help"}
}

// play does nothing for an act that cannot be done, as when the one that it uses has been left out.
func (sc *scene) play(a act) {
	on := sc.answers[a.on]
	lacksTarget := a.on != 0 && on == nil || a.way == byMenu && !sc.hasMenu(on)
	if sc.leak != nil || lacksTarget {
		return
	}
	sc.played = append(sc.played, a)
	result := &answer{act: a, direct: a.way == byDirect || a.way == byImage && sc.name == "slack"}
	from := sc.people[a.who]
	if on != nil && on.direct {
		result.direct = true
		from = inDirectMessages(from)
	}
	text := sc.expand(a.text)
	if a.way == byCommand {
		sc.renewAllowance(from, 1) // first, since a restart forgets which labels can be typed
	}
	switch a.way {
	case byRestart:
		sc.restart()
	case byPost:
		result.messages = sc.post()
	case byPress:
		result.messages = sc.pressLabel(from, on, a.text)
	case byCorrection:
		result.messages = sc.correct(from, on, text)
	case byEdit:
		result.messages = sc.edit(from, on, text)
	default:
		result.messages = sc.run(sc.errandFor(a.way, from, on, text))
	}
	if slices.Contains([]way{byMention, byDirect, byReply}, a.way) {
		result.wording = text
	}
	if a.who == "Admin" {
		sc.privateAnswers = a.text == "settings answers private"
	}
	if len(result.messages) > 0 {
		sc.answers[a.number] = result
		sc.reached.add(wayUsed(a.way))
		if !result.direct {
			sc.latest[a.who] = result
		}
	}
}

// hasMenu leaves out Slack's ephemeral messages.
func (sc *scene) hasMenu(on *answer) bool { return sc.name == "discord" || !on.last().Private }

var (
	todayPattern  = regexp.MustCompile(`TODAY([+-]\d+)?`)
	fewestPattern = regexp.MustCompile(`FEWEST(\+\d+)?`)
)

func (sc *scene) expand(text string) string {
	text = strings.ReplaceAll(text, "SOLUTION", fewestSolution)
	text = fewestPattern.ReplaceAllStringFunc(text, func(name string) string {
		moves, _ := strconv.Atoi(strings.TrimPrefix(name, "FEWEST")) // 0 if there is none
		return fewestRoute()[moves].String()
	})
	today := sc.oracle.today
	text = strings.ReplaceAll(text, "FIRST", labelOfMove(today, sc.oracle.after(today, 1, closer)))
	return todayPattern.ReplaceAllStringFunc(text, func(name string) string {
		moves, _ := strconv.Atoi(strings.TrimPrefix(name, "TODAY")) // 0 if there is none
		change := closer
		if moves < 0 {
			moves, change = -moves, farther
		}
		return sc.oracle.after(today, moves, change).String()
	})
}

var (
	// A typo is a 9 for the 8, which a later message may correct.
	typoPattern = regexp.MustCompile(`\b[0-79]{9}\b`)
	// changePattern matches the sentences that ask for a position near that of an earlier message.
	changePattern = regexp.MustCompile(`moved the \d|swap \d and \d|after 2 moves|apply \d|after tile \d`)
)

// causeOf is for a text that begins with its verb, if it has one.
func (sc *scene) causeOf(text string, seenBy audience) cause {
	mend := func(digits string) string { return strings.Replace(digits, "9", "8", 1) }
	text = typoPattern.ReplaceAllStringFunc(strings.ToLower(text), mend)
	c := cause{audience: seenBy, typed: boardsIn(text), changes: changePattern.MatchString(text)}
	asksFor := func(verb string) bool { return strings.HasPrefix(text, verb) }
	isPersonal := sc.privateAnswers || slices.ContainsFunc(personalVerbs(), asksFor)
	if seenBy == asAnswered && isPersonal {
		c.audience = askerOnly
	}
	switch {
	case asksFor("cases"):
		c.deals = func(solver.Board) bool { return true }
	case slices.Contains([]string{"scramble", "play", "new board"}, text):
		const medium = 16
		c.deals = func(board solver.Board) bool { return sc.oracle.distance(board) == medium }
	}
	return c
}

// orPrivate is the audience of a request that is made on or under an answer.
func orPrivate(on *answer, ifPublic audience) audience {
	if on.isPrivate() {
		return askerOnly
	}
	return ifPublic
}

func (sc *scene) errandFor(how way, from fakechat.Person, on *answer, text string) errand {
	e := errand{from: from, cause: sc.causeOf(text, wholeChannel)}
	with := func(send func(context.Context, fakechat.Person, string) (fakechat.Message, error)) {
		e.send = func(ctx context.Context) (fakechat.Message, error) { return send(ctx, from, text) }
	}
	switch how {
	case byCommand:
		with(sc.fake.Command)
		e.cause = sc.causeOf(text, asAnswered)
		e.answered = true
	case byForm:
		with(sc.fake.Form)
		e.cause = sc.causeOf(text, asAnswered)
		if sc.name == "slack" {
			e.extra = 1 // the command that opens it
		}
	case byMention:
		with(sc.fake.Mention)
	case byShortcut:
		with(sc.fake.Shortcut)
	case byDirect:
		with(sc.fake.Direct)
		e.audience = askerOnly
	case byReply:
		e.audience = orPrivate(on, wholeChannel)
		e.source = on.publicMoves()
		e.send = func(ctx context.Context) (fakechat.Message, error) {
			return sc.fake.Reply(ctx, from, on.last(), text)
		}
	case byMenu:
		e.audience = orPrivate(on, asAnswered)
		e.source = on.publicMoves()
		e.send = func(ctx context.Context) (fakechat.Message, error) {
			return sc.fake.ShortcutOnAnswer(ctx, from, on.last())
		}
	case byUpload:
		screenshot := sc.doubtfulScreenshot()
		e.typed = boardsIn(screenshotBoard + ", " + screenshotGuess)
		e.send = func(ctx context.Context) (fakechat.Message, error) {
			return sc.fake.Upload(ctx, from, text, screenshot)
		}
	case byImage:
		with(sc.imageSender(sc.doubtfulScreenshot()))
		e.cause = sc.causeOf(text, asAnswered)
		e.typed = boardsIn(screenshotBoard + ", " + screenshotGuess)
	default:
		sc.Fatalf("%q is not a way", how)
	}
	if last := sc.latest[from.Name]; last != nil {
		if label, ok := last.labelFor(text); ok {
			e.cause = sc.causeOfLabel(how, last, label, e.cause)
			e.answered = false // as with any press that changes nothing
		}
	}
	return e
}

// labelFor finds the label that a text stands for. A command stands for none.
func (a *answer) labelFor(text string) (string, bool) {
	isCommand := func(v bot.Verb) bool { return slices.Contains(v.Words, strings.ToLower(text)) }
	for _, label := range typableLabels(a.last()) {
		if strings.EqualFold(label, text) {
			return label, !slices.ContainsFunc(bot.Verbs(), isCommand)
		}
	}
	return "", false
}

// typableLabels are those that have words.
func typableLabels(m fakechat.Message) (labels []string) {
	for _, button := range slices.Concat(m.Buttons...) {
		if !button.PicksChannel && strings.ContainsFunc(button.Label, unicode.IsLetter) {
			labels = append(labels, button.Label)
		}
	}
	return labels
}

// causeOfLabel is for a label of the asker's last answer, which is a press when it is typed.
func (sc *scene) causeOfLabel(how way, last *answer, label string, asWords cause) cause {
	pressed := causeOfPress(last, label)
	sc.reached.add(labelTyped(how, last.isPrivate()))
	if how == byCommand {
		return pressed
	}
	asWords.source = append(asWords.source, pressed.source...)
	return asWords
}

// imageSender uses Discord's command for images, and a direct message on Slack, which has none.
func (sc *scene) imageSender(data []byte) func(context.Context, fakechat.Person, string) (fakechat.Message, error) {
	return func(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
		if slack, ok := sc.fake.(*fakeslack.Server); ok {
			draft := fakeslack.Draft{Text: text, Direct: true, Files: []fakeslack.File{{Data: data}}}
			return slack.Send(ctx, from, draft)
		}
		discord := sc.fake.(*fakediscord.Server)
		file := discord.Attach(fakediscord.File{ContentType: "image/png", Data: data})
		exchange, err := discord.Invoke(ctx, from, "puzzle-image", map[string]string{"image": file, "text": text})
		if err != nil {
			return fakechat.Message{}, err
		}
		return exchange.Await(ctx)
	}
}

// Either of the two cells that look empty in the screenshot may be taken for the blank.
const screenshotBoard, screenshotGuess = "7 2 4/5 8 6/0 3 1", "7 2 4/5 0 6/8 3 1"

// doubtfulScreenshot has the number in the middle painted over, so that the bot asks before it answers.
func (sc *scene) doubtfulScreenshot() []byte {
	if sc.screenshot != nil {
		return sc.screenshot
	}
	picture, err := png.Decode(bytes.NewReader(sc.elsewhere(sc.mention, "picture "+screenshotBoard).Image))
	if err != nil {
		sc.Fatal(err)
	}
	canvas := image.NewRGBA(picture.Bounds())
	draw.Draw(canvas, canvas.Rect, picture, image.Point{}, draw.Src)
	cell := canvas.Rect.Dx() / 3
	number := image.Rect(cell, cell, 2*cell, 2*cell).Inset(cell / 6)
	draw.Draw(canvas, number, image.NewUniform(canvas.At(number.Min.X, number.Min.Y)), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, canvas); err != nil {
		sc.Fatal(err)
	}
	sc.screenshot = file.Bytes()
	return sc.screenshot
}

func (sc *scene) post() []fakechat.Message {
	reader := sc.people["Admin"]
	prefix := map[string]string{"discord": "discord:", "slack": "slack:C"}[sc.name]
	sc.env = append(sc.env, "PUZZLEBOT_DAILY_CHANNELS="+prefix+reader.Channel)
	sc.restart()
	sc.server.awaitLog("posted the daily puzzle")
	return sc.judgeNew(cause{audience: asAnswered, typed: []solver.Board{sc.oracle.today}}, reader)
}

func (sc *scene) edit(from fakechat.Person, on *answer, text string) []fakechat.Message {
	sc.renewAllowance(from, 1)
	if on.wording == "" || on.wording == text {
		return nil
	}
	on.wording = text
	return sc.run(errand{
		cause: sc.causeOf(text, orPrivate(on, wholeChannel)), from: from,
		send: func(ctx context.Context) (fakechat.Message, error) { return sc.fake.Edit(ctx, from, on.last(), text) },
	})
}

func (sc *scene) correct(from fakechat.Person, on *answer, text string) []fakechat.Message {
	if _, _, ok := on.button("Edit"); !ok {
		return nil
	}
	sc.reached.add(buttonPressed(editButton))
	return sc.run(errand{
		cause: sc.causeOf(text, orPrivate(on, asAnswered)), from: from, extra: 1, answered: true,
		send: func(ctx context.Context) (fakechat.Message, error) {
			form, err := sc.fake.Press(ctx, from, on.last(), "Edit")
			if err != nil {
				return form, err
			}
			return sc.fake.Submit(ctx, from, form, text)
		},
	})
}

// pressLabel presses a button, or makes the moves that BEST and WRONG stand for.
func (sc *scene) pressLabel(from fakechat.Person, on *answer, label string) (shown []fakechat.Message) {
	name, count, _ := strings.Cut(label, " ")
	change, isMoves := map[string]int{"BEST": closer, "WRONG": farther}[name]
	if !isMoves {
		return sc.pressOnce(from, on, label)
	}
	moves, _ := strconv.Atoi(count)
	for range moves {
		board, ok := keypadOf(on.last())
		if !ok || sc.leak != nil {
			break
		}
		next := sc.oracle.movesFrom(board, change)
		if len(next) == 0 {
			break
		}
		towardsToday := slices.MinFunc(next, func(a, b solver.Board) int {
			return sc.oracle.between(a, sc.oracle.today) - sc.oracle.between(b, sc.oracle.today)
		})
		after := sc.pressOnce(from, on, labelOfMove(board, towardsToday))
		if len(after) == 0 {
			break
		}
		shown = after
		on = &answer{messages: shown, direct: on.direct}
	}
	return shown
}

func (sc *scene) pressOnce(from fakechat.Person, on *answer, label string) []fakechat.Message {
	m, button, ok := on.button(label)
	if !ok {
		return nil
	}
	sc.reached.add(buttonPressed(kindOf(button.Payload)))
	send := func(ctx context.Context) (fakechat.Message, error) {
		if button.PicksChannel {
			return sc.fake.Pick(ctx, from, m, from.Channel)
		}
		return sc.fake.Press(ctx, from, m, label)
	}
	return sc.run(errand{cause: causeOfPress(on, label), from: from, send: send})
}

// causeOfPress is for a label that the answer has.
func causeOfPress(on *answer, label string) cause {
	m, button, _ := on.button(label)
	kind := kindOf(button.Payload)
	c := cause{audience: orPrivate(on, asAnswered)}
	if kind == shareButton {
		c.audience = asAnswered
	}
	if board, ok := keypadOf(m); ok && !on.isPrivate() && (kind == gameTileButton || kind == undoButton) {
		c.source = []solver.Board{board}
	}
	return c
}

// publicMoves returns the last position from which each written list of a public answer moves.
func (a *answer) publicMoves() (last []solver.Board) {
	text := a.last().Text
	boards := boardsIn(text)
	if a.isPrivate() || len(boards) == 0 {
		return nil
	}
	for _, list := range moveListsIn(text, boards) {
		last = append(last, list.from[len(list.from)-1])
	}
	return last
}

// button finds a label in the latest of an answer's messages that has it.
func (a *answer) button(label string) (fakechat.Message, fakechat.Button, bool) {
	for _, m := range slices.Backward(a.messages) {
		for _, button := range slices.Concat(m.Buttons...) {
			if button.Label == label {
				return m, button, true
			}
		}
	}
	return fakechat.Message{}, fakechat.Button{}, false
}

// kindOf is for a payload that has been read without error before.
func kindOf(payload string) string {
	kind, _, _ := openPayload(payload)
	return kind.name
}
