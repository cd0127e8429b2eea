package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlebot/solver"
)

const (
	searchesAtOnce = 16
	// defaultGlance is enough for most boards, and short of the time after
	// which adapters must defer.
	defaultGlance = time.Second
)

var (
	errAlreadySearching = errors.New("this person has a search under way")
	errTooManySearches  = errors.New("too many searches are under way")
	errCancelled        = errors.New("the search was cancelled")
)

// searches bounds the work on boards that have no table. Each search first has
// a glance at its board. Only if that is not enough does it queue for a core,
// so an easy board never waits for a hard one.
type searches struct {
	glance, limit time.Duration
	// Boards beyond 4x4 often use up the whole limit, so they queue apart.
	cores, outsizeCore *semaphore.Weighted

	mu      sync.Mutex
	byAsker map[string]*ticket
}

// A ticket is one person's leave to search, until its context ends.
type ticket struct {
	id     int
	ctx    context.Context
	cancel context.CancelCauseFunc
}

func newSearches(limit time.Duration) *searches {
	// One core is for outsize boards and, if there is another, one for quick answers.
	cores := max(1, runtime.GOMAXPROCS(0)-2)
	return &searches{
		glance: defaultGlance, limit: limit,
		cores: semaphore.NewWeighted(int64(cores)), outsizeCore: semaphore.NewWeighted(1),
		byAsker: map[string]*ticket{},
	}
}

func (s *searches) coresFor(size solver.Size) *semaphore.Weighted {
	if outsize(size) {
		return s.outsizeCore
	}
	return s.cores
}

// outsize reports whether the solver has no tables of any kind for a size.
func outsize(size solver.Size) bool {
	return size.Cells() > 12 && size != solver.Size{Rows: 4, Cols: 4}
}

// admit returns a new ticket, or with errAlreadySearching the asker's present one.
func (s *searches) admit(asker string) (*ticket, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for other, t := range s.byAsker {
		if t.ctx.Err() != nil {
			delete(s.byAsker, other)
		}
	}
	if t, searching := s.byAsker[asker]; searching {
		return t, errAlreadySearching
	}
	if len(s.byAsker) >= searchesAtOnce {
		return nil, errTooManySearches
	}
	// The limit also frees the ticket of a reply whose Later is never called.
	limited, stopTimer := context.WithTimeout(context.Background(), s.limit)
	ctx, cancel := context.WithCancelCause(limited)
	context.AfterFunc(ctx, stopTimer)
	t := &ticket{id: int(rand.Int32()), ctx: ctx, cancel: cancel}
	s.byAsker[asker] = t
	return t, nil
}

// of returns the asker's ticket, if they are searching.
func (s *searches) of(asker string) (*ticket, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, ok := s.byAsker[asker]
	return t, ok && t.ctx.Err() == nil
}

// endWith ends the ticket when ctx ends, until stop is called.
func (t *ticket) endWith(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, t.end)
}

func (t *ticket) end() { t.cancel(nil) }
