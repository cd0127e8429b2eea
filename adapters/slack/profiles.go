package slack

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/adapters/internal/recent"
	"puzzlebot/bot/chat"
)

const profilesRemembered = 4096

// profiles caches people's display names and locales, from users.info.
type profiles struct {
	web      *web
	timings  timings
	throttle *throttle
	warnings *recent.Warnings

	// A lookup outlives the question that began it, to serve the next.
	lifetime context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup

	mu    sync.Mutex
	known *simplelru.LRU[string, *profile]
}

type profile struct {
	name, locale string
	// expires is when it may be looked up again. It stays in use meanwhile.
	expires time.Time
	// awaited ends when the first lookup has ended, or has been waited for long enough.
	awaited context.Context
}

func newProfiles(w *web, t timings, warnings *recent.Warnings) *profiles {
	p := &profiles{web: w, timings: t, throttle: newThrottle(100), warnings: warnings}
	p.lifetime, p.cancel = context.WithCancel(context.Background())
	p.known, _ = simplelru.NewLRU[string, *profile](profilesRemembered, nil) // fails only for a size below 1
	return p
}

// applyTo gives a request whatever is known of its asker, and never waits.
func (p *profiles) applyTo(request chat.Request) chat.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known, ok := p.known.Get(request.User); ok {
		request.UserName = cmp.Or(known.name, request.UserName)
		request.Locale = known.locale
	}
	return request
}

// await looks a person up if that is due, and waits a moment if it is their first time.
func (p *profiles) await(ctx context.Context, user string) {
	if known := p.refresh(user); known != nil {
		select {
		case <-known.awaited.Done():
		case <-ctx.Done():
		}
	}
}

// refresh starts any lookup that is due. It returns nil for a new person who has
// to go without.
func (p *profiles) refresh(user string) *profile {
	p.mu.Lock()
	defer p.mu.Unlock()
	known, ok := p.known.Get(user)
	fresh := ok && time.Now().Before(known.expires)
	closed := p.lifetime.Err() != nil
	if fresh || closed || !p.throttle.allow() {
		return known
	}
	awaited, release := context.WithTimeout(p.lifetime, p.timings.profileWait)
	if !ok {
		known = &profile{awaited: awaited}
		p.known.Add(user, known)
	}
	known.expires = time.Now().Add(p.timings.profileRetry) // so there is one lookup at a time
	p.running.Go(func() {
		defer release()
		p.lookUp(user, known)
	})
	return known
}

func (p *profiles) lookUp(user string, into *profile) {
	ctx, cancel := context.WithTimeout(p.lifetime, p.timings.check)
	defer cancel()
	found, err := p.web.client.GetUserInfoContext(ctx, user)
	if err != nil {
		if !isHidden(err) && p.lifetime.Err() == nil {
			p.throttle.failed(err)
			err = p.web.failed("users.info", err)
			p.warnings.Once(codeOf(err), "cannot look up names and languages", "error", err)
		}
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	into.name = cmp.Or(found.Profile.DisplayName, found.Profile.RealName)
	into.locale = found.Locale
	into.expires = time.Now().Add(p.timings.profileAge)
}

// close ends the lookups under way, and starts no more.
func (p *profiles) close() {
	p.mu.Lock()
	p.cancel()
	p.mu.Unlock()
	p.running.Wait()
}
