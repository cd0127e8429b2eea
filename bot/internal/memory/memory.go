// Package memory keeps, for a while and in this process only, what a follow-up
// needs: each person's last board in each place, and the language they wrote in.
package memory

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/bot/chat"
	"puzzlebot/solver"
)

const (
	capacity = 4096
	lifetime = time.Hour
)

// A Memory is safe for concurrent use.
type Memory struct {
	now func() time.Time

	mu      sync.Mutex
	entries *simplelru.LRU[place, entry]
}

// A place is one person's part of a channel or thread. With no user it is the
// first message of a thread, which everyone there has seen.
type place struct{ platform, channel, thread, user string }

type entry struct {
	// latest is the last puzzle, and public the last that others have seen.
	latest, public solver.Puzzle
	language       string
	written        time.Time
}

// New returns an empty Memory.
func New(now func() time.Time) *Memory {
	entries, _ := simplelru.NewLRU[place, entry](capacity, nil) // fails only for a size below 1
	return &Memory{now: now, entries: entries}
}

func inChannel(r chat.Request) place   { return place{r.Platform, r.Channel, "", r.User} }
func inThread(r chat.Request) place    { return place{r.Platform, r.Channel, r.Thread, r.User} }
func threadStart(r chat.Request) place { return place{r.Platform, r.Channel, r.Thread, ""} }

func (m *Memory) get(p place) entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.unexpired(p)
}

func (m *Memory) unexpired(p place) entry {
	if e, ok := m.entries.Peek(p); ok && m.now().Sub(e.written) < lifetime {
		return e
	}
	return entry{}
}

func (m *Memory) update(p place, change func(*entry)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	e := m.unexpired(p)
	change(&e)
	e.written = m.now()
	m.entries.Add(p, e)
}

// Keep makes puzzle the asker's last. The zero Puzzle leaves them with none.
func (m *Memory) Keep(r chat.Request, puzzle solver.Puzzle, public bool) {
	keep := func(e *entry) {
		e.latest = puzzle
		if public {
			e.public = puzzle
		}
	}
	m.update(inChannel(r), keep)
	if r.Thread != "" {
		m.update(inThread(r), keep)
		if r.Exposed && r.Parent == nil {
			m.update(threadStart(r), keep)
		}
	}
}

// A Recalled puzzle is the zero one if there is none.
type Recalled struct {
	solver.Puzzle
	// Private says that only the asker has seen it. It never is for an Exposed request.
	Private bool
}

// InChannel returns the asker's last puzzle in the channel.
func (m *Memory) InChannel(r chat.Request) Recalled { return m.recall(inChannel(r), r) }

// InThread returns the asker's last puzzle in the thread, if they are in one.
func (m *Memory) InThread(r chat.Request) Recalled {
	if r.Thread == "" {
		return Recalled{}
	}
	return m.recall(inThread(r), r)
}

// ThreadStart returns the puzzle in the first message of the thread, if that was put to the bot.
func (m *Memory) ThreadStart(r chat.Request) Recalled { return m.recall(threadStart(r), r) }

func (m *Memory) recall(p place, r chat.Request) Recalled {
	e := m.get(p)
	if r.Exposed {
		return Recalled{Puzzle: e.public}
	}
	return Recalled{e.latest, e.latest != e.public && e.latest != solver.Puzzle{}}
}

// KeepLanguage notes the language that the asker's message was written in, or "".
func (m *Memory) KeepLanguage(r chat.Request, tag string) {
	if tag != m.Language(r) {
		m.update(inChannel(r), func(e *entry) { e.language = tag })
	}
}

// Language returns what KeepLanguage last noted.
func (m *Memory) Language(r chat.Request) string { return m.get(inChannel(r)).language }
