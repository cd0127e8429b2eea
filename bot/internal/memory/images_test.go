package memory

import (
	"image"
	"testing"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/solver/screenshot"
)

func megabytePicture() *screenshot.PicturePuzzle {
	return &screenshot.PicturePuzzle{Tiles: []*image.RGBA{{Pix: make([]byte, 1e6)}}}
}

func TestTilesKeepWithinTheirRoomAndGiveWay(t *testing.T) {
	images := newImages(time.Now)
	var asker chat.Request
	has := func(kept Image) bool { return images.Find(asker, kept.ID).Picture != nil }
	inUse := images.Keep(asker, Image{Picture: megabytePicture()})
	idle := images.Keep(asker, Image{Picture: megabytePicture()})
	for range 40 {
		images.Keep(asker, Image{Picture: inUse.Picture}) // another guess at the same tiles
	}
	if want := 2 * idle.Picture.Bytes(); images.bytes != want {
		t.Errorf("two pictures count as %d bytes, want %d", images.bytes, want)
	}
	for range 20 {
		images.Keep(asker, Image{Picture: megabytePicture()})
		if !has(inUse) || images.bytes > mostTileBytes {
			t.Fatalf("holding %d bytes, with the picture in use: %t", images.bytes, has(inUse))
		}
	}
	if has(idle) {
		t.Error("the least recently used is still kept")
	}
	images.Shrink(-1)
	if has(inUse) || images.bytes != 0 || len(images.uses) != 0 {
		t.Errorf("with no room, %d bytes of %d pictures are left", images.bytes, len(images.uses))
	}
}
