package bot_test

import (
	"context"
	"testing"

	"puzzlebot/bot/chat"
)

func TestAnImageWhoseTimeRunsOutIsNotBlamed(t *testing.T) {
	inBubble(t, func(w *world) {
		stalled := chat.Attachment{MediaType: "image/png", Open: func(ctx context.Context, _ int64) ([]byte, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}}
		reply := w.person("Ada").upload("", []chat.Attachment{stalled})
		w.require(reply, "to be told to try again", reply.Outcome == chat.Busy)
	})
}

func TestASmallImageWithNoLabelIsDownloadedOnce(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	picture := p.say("picture " + sixMoves).Image.Data
	downloads := 0
	unlabelled := chat.Attachment{Open: func(context.Context, int64) ([]byte, error) {
		downloads++
		return picture, nil
	}}
	p.expect(p.upload("", []chat.Attachment{unlabelled}), "6 moves")
	if downloads != 1 {
		t.Errorf("%d downloads", downloads)
	}
}
