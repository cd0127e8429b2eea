// Package memory keeps, for a while and in this process only, what a follow-up
// needs: each person's last turn in each place, their preferences, and the tiles of picture puzzles.
package memory

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/bot/chat"
)

const (
	capacity = 4096
	lifetime = time.Hour
)

// A Memory is safe for concurrent use.
type Memory struct {
	Images *Images
	now    func() time.Time

	mu      sync.Mutex
	entries *simplelru.LRU[place, *entry]
}

// A place is one person's part of a channel or thread. With no user it is the
// first message of a thread, which everyone there has seen.
type place struct{ platform, channel, thread, user string }

type entry struct {
	// latest is the last turn, and public the last that others have seen.
	latest, public Turn
	preferences    Preferences
	buttons        *shownButtons
	written        time.Time
}

// New returns an empty Memory.
func New(now func() time.Time) *Memory {
	entries, _ := simplelru.NewLRU[place, *entry](capacity, nil) // fails only for a size below 1
	return &Memory{Images: newImages(now), now: now, entries: entries}
}

func inChannel(r chat.Request) place   { return place{r.Platform, r.Channel, "", r.User} }
func inThread(r chat.Request) place    { return place{r.Platform, r.Channel, r.Thread, r.User} }
func threadStart(r chat.Request) place { return place{r.Platform, r.Channel, r.Thread, ""} }

func (m *Memory) get(p place) entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e := m.unexpired(p); e != nil {
		return *e
	}
	return entry{}
}

func (m *Memory) unexpired(p place) *entry {
	if e, ok := m.entries.Peek(p); ok && m.now().Sub(e.written) < lifetime {
		return e
	}
	return nil
}

func (m *Memory) update(p place, change func(*entry)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	e := m.unexpired(p)
	if e == nil {
		e = new(entry)
	}
	change(e)
	e.written = m.now()
	m.entries.Add(p, e)
}
