package e2e

import (
	"bytes"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/solver"
	"puzzlebot/solver/screenshot/picturetest"
)

const (
	finished  = "Is this the finished picture?"
	firstMove = "Slide into the gap: middle row, centre"
	nextMove  = "Slide into the gap: middle row, right"
)

// picturePuzzle is a screenshot of threeMoves.
func picturePuzzle() []byte {
	size := solver.Size{Rows: 3, Cols: 3}
	board, _ := solver.NewBoard(size, []int{1, 0, 3, 4, 2, 5, 7, 8, 6})
	puzzle := solver.Puzzle{Board: board, Goal: solver.Standard(size)}
	return picturetest.PNG(picturetest.Screenshot(picturetest.Art(1), puzzle))
}

// expectPicture is expect for a message with a picture and buttons.
func (r *room) expectPicture(m fakechat.Message, seen visibility, start string) fakechat.Message {
	r.Helper()
	if m.Image == nil || m.Alt == "" || m.Buttons == nil || strings.Contains(m.Text, "No picture") {
		r.Errorf("%q lacks its picture or its buttons", m.Text)
	}
	return r.expect(m, seen, start)
}

func TestAPicturePuzzleOnDiscord(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	r := newRoom(t, "discord")
	r.start()
	fake := r.fake.(*fakediscord.Server)

	// Only the sender has seen the file of a command.
	options := map[string]string{"image": fake.Attach(fakediscord.File{Data: picturePuzzle()})}
	command, err := fake.Invoke(r.ctx, r.person, "puzzle-image", options)
	if err != nil {
		t.Fatal(err)
	}
	question := r.expectPicture(r.must(command.Await(r.ctx)), private, finished)
	count := r.expectPicture(r.press(question, "Yes"), private, "3 moves")
	first := r.expectPicture(r.press(count, "Steps"), private, firstMove)
	next := r.expectPicture(r.press(first, "Next"), private, nextMove)
	if next.ID != first.ID || bytes.Equal(next.Image, first.Image) {
		t.Error("Next did not change the picture in place")
	}

	for question.Buttons[0][0].Label == "Yes" {
		question = r.press(question, "No")
	}
	form := r.press(r.expectPicture(question, private, "In what order"), "Type the order")
	r.expectPicture(r.must(fake.Submit(r.ctx, r.person, form, "1 4 2\n3 5 8\n6 7 0")), private, finished)

	r.restart()
	if last := r.expect(r.press(next, "Next"), private, "Slide into the gap: bottom row, right"); last.Image != nil {
		t.Error("the picture of an earlier move stayed")
	}

	fake.Deny(r.person.Channel, fakediscord.AttachFiles)
	question = r.must(fake.Upload(r.ctx, r.person, "animate slow", picturePuzzle()))
	r.expect(question, public, finished, "1 0 3", "Attach Files")
	r.expect(r.press(question, "Yes"), public, "3 moves", "1: middle row, centre", "Attach Files")
	r.server.stop()
}

func TestAPicturePuzzleOnSlack(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	r := newRoom(t, "slack")
	r.start()
	fake := r.fake.(*fakeslack.Server)

	question := r.expectPicture(r.must(fake.Upload(r.ctx, r.person, "", picturePuzzle())), public, finished)
	count := r.expectPicture(r.must(fake.Reply(r.ctx, r.person, question, "yes")), public, "3 moves")
	r.expect(r.press(count, "Steps", "Next"), private, nextMove, "only you can see")

	direct := fakeslack.Draft{Direct: true, Files: []fakeslack.File{{Data: picturePuzzle()}}}
	question = r.expectPicture(r.must(fake.Send(r.ctx, r.person, direct)), public, finished)
	first := r.expectPicture(r.press(question, "Yes", "Steps"), public, firstMove)
	next := r.expectPicture(r.press(first, "Next"), public, nextMove)

	// An app from before files:write.
	fake.SetScopes("app_mentions:read", "chat:write", "commands", "im:history", "files:read")
	last := r.expect(r.press(next, "Next"), public, "Slide into the gap: bottom row, right", "not allowed to upload")
	if last.ID != next.ID || last.Image != nil {
		t.Error("the picture of an earlier move stayed")
	}
	r.server.stop()
}
