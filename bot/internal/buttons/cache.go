package buttons

import (
	"errors"
	"math/rand/v2"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/payload"
)

// keptAtOnce is enough for the latest few hundred views of very long solutions.
const keptAtOnce = 4096

// ErrExpired is the error for a button whose state is no longer kept.
var ErrExpired = errors.New("the button's state is no longer kept")

// A Cache holds in memory the state that is too much for a button to carry, as
// with the largest boards, and gives the button a key to it. Only such buttons
// stop working after a restart.
type Cache struct{ states *lru.Cache[string, string] }

// NewCache returns an empty Cache.
func NewCache() *Cache {
	states, _ := lru.New[string, string](keptAtOnce) // fails only for a size below 1
	return &Cache{states}
}

// Shorten returns rows in which every payload fits a button.
func (c *Cache) Shorten(rows [][]chat.Button) (short [][]chat.Button) {
	for _, row := range rows {
		row = slices.Clone(row)
		for i, b := range row {
			if len(b.Payload) > payload.MaxLength {
				row[i].Payload = payload.For(Kept).Numbers(int(rand.Int32()), int(rand.Int32())).String()
				c.states.Add(row[i].Payload, b.Payload)
			}
		}
		short = append(short, row)
	}
	return short
}

// Read returns the press that a payload stands for, ErrExpired or payload.ErrDamaged.
func (c *Cache) Read(text string) (Press, error) {
	if len(text) > payload.MaxLength {
		return Press{}, payload.ErrDamaged
	}
	if state, kept := c.states.Get(text); kept {
		return decode(state)
	}
	return decode(text)
}
