package bot_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	imagedraw "image/draw"
	"image/png"
	"log/slog"
	"strings"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// screenshot puts the bot's own pictures of some boards side by side.
func (p person) screenshot(boards ...string) []chat.Attachment {
	p.Helper()
	const cell = 480
	canvas := image.NewRGBA(image.Rect(0, 0, cell*len(boards), cell))
	imagedraw.Draw(canvas, canvas.Bounds(), image.White, image.Point{}, imagedraw.Src)
	for i, board := range boards {
		picture, err := png.Decode(bytes.NewReader(p.person("artist").say("picture " + board).Image.Data))
		if err != nil {
			p.Fatal(err)
		}
		imagedraw.Draw(canvas, picture.Bounds().Add(image.Pt(cell*i, 0)), picture, image.Point{}, imagedraw.Over)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, canvas); err != nil {
		p.Fatal(err)
	}
	return attached("image/png", file.String())
}

func TestAScreenshotWorksWithVerbsGoalsAndFollowUps(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	p := newPerson(t)
	shot := p.screenshot(sixMoves)
	for text, headline := range map[string]string{
		"":                                      "6 moves",
		"I'm stuck, hint to blank-first please": "Slide",
		"check uurddr":                          "Solved in 6 moves",
	} {
		p.shows(p.send(chat.Request{Text: text, Attachments: shot}), headline, "Read from the image: "+sixMoves)
		p.say("to standard")
	}
	p.expect(p.say("steps to standard"), "6 moves", "your last board")
	parent := &chat.Parent{Attachments: shot}
	p.expect(p.person("second").send(chat.Request{Text: "solve this", Parent: parent}), "6 moves")
	p.expect(p.send(chat.Request{Text: threeMoves, Attachments: shot}), "3 moves", "not the attachment")
	shot = append(shot, shot...)
	p.expect(p.send(chat.Request{Text: "play", Quoted: true, Attachments: shot}), "6 moves", "only the first image")
}

func TestTwoBoardsInAnImageAreNotReducedToOne(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	p := newPerson(t)
	question := p.send(chat.Request{Text: "hint", Attachments: p.screenshot(sixMoves, threeMoves)})
	p.expect(question, "I see 2 boards in that image. Which do you mean?", sixMoves, threeMoves)
	p.expect(p.press(question, "#2"), "Slide 2 up")
	chosen := p.press(question, "From #1 to #2")
	p.require(question, "a start and goal", p.read(chosen.Block) == p.read(sixMoves+" to "+threeMoves))
}

func TestAStartAndItsGoalInAnImageAreAnsweredAtOnce(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const start, snail = "2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"
	p := newPerson(t)
	figure := p.screenshot(snail, start)
	steps := p.send(chat.Request{Text: "steps", Attachments: figure})
	p.expect(steps, "5 moves", "start "+start+", goal "+snail)
	swapped, typed := p.press(steps, "Swap start and goal"), p.say("steps "+snail+" to "+start)
	p.require(swapped, "the steps back", swapped.Block == typed.Block && swapped.Block != steps.Block)
	p.expect(p.send(chat.Request{Text: "to standard", Attachments: figure}),
		"-1 (this board cannot be solved)", "not the one in the image")
}

func TestAnImageOfLettersIsAnsweredInLetters(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const board = "A _ C/D B E/G H F"
	p := newPerson(t)
	p.expect(p.send(chat.Request{Text: "hint", Attachments: p.screenshot(board)}), "Slide B up", "image: "+board)
}

func TestADoubtfulImageIsConfirmedOrEditedFirst(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	p := newPerson(t)
	p.say(threeMoves)
	file, _ := p.screenshot(fifteen)[0].Open(t.Context(), 1<<20)
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	canvas := picture.(*image.RGBA)
	hideTile(canvas, p.person("artist").say("picture "+fifteen).Image.Data, 4, 2, 2)
	var hidden bytes.Buffer
	if err := png.Encode(&hidden, canvas); err != nil {
		t.Fatal(err)
	}

	question := p.send(chat.Request{Text: "steps", Attachments: attached("image/png", hidden.String())})
	p.shows(question, "Is this your board?", "[", "To copy: ")
	p.expect(p.say("steps"), "I need a board for that")
	form := p.press(question, "Edit").Form
	if form == nil {
		t.Fatal("Edit opens no form")
	}
	confirmed := p.press(question, "Yes")
	edited := p.say(form.Text)
	bothPaths := edited.Verb == "path" && confirmed.Verb == "path"
	p.require(edited, "the same as "+confirmed.Block, bothPaths && edited.Block == confirmed.Block)

	question = p.send(chat.Request{Text: "check 8 7 6", Attachments: attached("image/png", hidden.String())})
	graded := p.press(question, "Yes")
	p.require(graded, "a check of the moves", graded.Verb == "check" && strings.Contains(graded.Headline, "3 moves"))
}

// hideTile paints over the number in one cell of a picture that is at the canvas's top left.
func hideTile(canvas *image.RGBA, picture []byte, side, row, col int) {
	size, _ := png.DecodeConfig(bytes.NewReader(picture))
	cell := size.Width / side
	number := image.Rect(col*cell, row*cell, (col+1)*cell, (row+1)*cell).Inset(cell / 6)
	tileColour := image.NewUniform(canvas.At(number.Min.X, number.Min.Y))
	imagedraw.Draw(canvas, number, tileColour, image.Point{}, imagedraw.Src)
}

func TestAnImageThatCannotBeHadIsRefusedWithItsCause(t *testing.T) {
	p := newPerson(t)
	var log strings.Builder
	p.restart(bot.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	failing := func(err error) []chat.Attachment {
		open := func(context.Context, int64) ([]byte, error) { return nil, err }
		return []chat.Attachment{{MediaType: "image/png", Open: open}}
	}
	for cause, attachment := range map[string][]chat.Attachment{
		"20 MB":           {{MediaType: "image/png", Size: 21 << 20}},
		"limit of 20 MB":  failing(chat.ErrTooLarge),
		"could not open":  attached("", "\x89PNG"),
		"HEIC":            attached("", "\x00\x00\x00\x18ftypheic"),
		"Add a scope":     failing(phrase.Errorf("add a scope")),
		"not download it": failing(errors.New("status 502")),
	} {
		p.expect(p.send(chat.Request{Attachments: attachment}), "I can't read that image", cause)
		p.expect(p.send(chat.Request{Attachments: attachment, Incidental: true}), "")
	}
	if !strings.Contains(log.String(), "status 502") || strings.Contains(log.String(), "scope") {
		t.Errorf("the log has %q", &log)
	}
}
