package memory

import (
	"cmp"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/screenshot"
)

const (
	mostImages = 1024
	// mostTileBytes is enough for about thirty pictures.
	mostTileBytes = 16_000_000
)

// An Image is what is kept of one that the bot has asked about. Its file is not.
type Image struct {
	// ID is on its buttons. It is random, so that those from before a restart find nothing.
	ID int
	// Words came with the image, and Action is that of the button that is nearest to them.
	Words  string
	Action payload.Action

	// Pictured says that its tiles have no numbers. Picture has them, until they are gone.
	Pictured bool
	Picture  *screenshot.PicturePuzzle
	// Puzzle numbers the tiles, and says where they belong. Guess is its index among
	// the Picture's, or past those if the order is left to the person.
	Puzzle solver.Puzzle
	Guess  int
	// Private says that only its sender has seen it.
	Private bool

	sender place
	kept   time.Time
}

// SentBy reports whether the image was the asker's own.
func (i Image) SentBy(r chat.Request) bool { return i.sender == inChannel(r) }

// TakesOrder reports whether every guess at the picture has been turned down.
func (i Image) TakesOrder() bool { return i.Picture != nil && i.Guess >= len(i.Picture.Guesses) }

// Images are kept for an hour at most, and as far as there is room. They are safe for concurrent use.
type Images struct {
	now func() time.Time

	mu     sync.Mutex
	recent *simplelru.LRU[int, Image]
	// uses counts the images that share each picture, whose bytes count once.
	uses  map[*screenshot.PicturePuzzle]int
	bytes int64
}

func newImages(now func() time.Time) *Images {
	m := &Images{now: now, uses: map[*screenshot.PicturePuzzle]int{}}
	m.recent, _ = simplelru.NewLRU(mostImages, m.release) // fails only for a size below 1
	return m
}

// Keep returns the image with a new ID.
func (m *Images) Keep(r chat.Request, image Image) Image {
	id := 1 + rand.N(math.MaxInt32)
	image.ID, image.sender, image.kept = id, cmp.Or(image.sender, inChannel(r)), m.now()
	m.mu.Lock()
	defer m.mu.Unlock()
	if picture := image.Picture; picture != nil {
		if m.uses[picture]++; m.uses[picture] == 1 {
			m.bytes += picture.Bytes()
		}
	}
	m.recent.Remove(id)
	m.recent.Add(id, image)
	m.shrink(mostTileBytes)
	time.AfterFunc(lifetime, func() { m.remove(id) }) // even if nobody asks again
	return image
}

// Find returns the zero Image if it is gone, or if anyone who will see the reply could not see the image.
func (m *Images) Find(r chat.Request, id int) Image {
	m.mu.Lock()
	defer m.mu.Unlock()
	image, _ := m.recent.Get(id)
	elsewhere := image.sender.platform != r.Platform || image.sender.channel != r.Channel
	if elsewhere || image.Private && (r.Exposed || !image.SentBy(r)) || m.now().Sub(image.kept) >= lifetime {
		return Image{}
	}
	return image
}

// Shrink drops the least recently used, until the tiles take at most so many bytes.
func (m *Images) Shrink(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.shrink(bytes)
}

func (m *Images) shrink(bytes int64) {
	for m.bytes > max(bytes, 0) {
		m.recent.RemoveOldest()
	}
}

func (m *Images) remove(id int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.recent.Remove(id)
}

func (m *Images) release(_ int, image Image) {
	if picture := image.Picture; picture != nil {
		if m.uses[picture]--; m.uses[picture] == 0 {
			m.bytes -= picture.Bytes()
			delete(m.uses, picture)
		}
	}
}
