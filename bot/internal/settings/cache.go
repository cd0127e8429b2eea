package settings

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // a community's zone must not depend on the host's files

	"puzzlebot/bot/store"
)

const (
	// MaxAge is how long another process's change may go unseen.
	MaxAge = 15 * time.Second
	// retryDelay follows a load that failed.
	retryDelay  = time.Second
	loadTimeout = 5 * time.Second
	// firstWait is how long after the first load began a question waits for it.
	firstWait = 250 * time.Millisecond
)

// A Cache holds all settings in memory, and reloads them in the background
// while they are in use. It keeps what it has when the store fails.
type Cache struct {
	store        store.Store
	hostZone     *time.Location
	hostLanguage string
	now          func() time.Time

	mu           sync.Mutex
	all          map[store.Community]store.Settings // nil until a load succeeds
	zones        map[string]*time.Location
	hostChannels map[store.Community][]string
	load         *load           // the latest
	first        context.Context // ends with the wait for the first load
}

// A load is one reading of the store, shared by all who wait for it.
type load struct {
	done  chan struct{}
	ended time.Time
	err   error
	// edits are this process's changes since it began, which it may not have seen.
	edits map[store.Community]store.Settings
}

// NewCache returns a Cache of db, which may be nil, with the host's defaults.
func NewCache(db store.Store, zone *time.Location, language string, now func() time.Time) *Cache {
	return &Cache{
		store:        db,
		hostZone:     zone,
		hostLanguage: language,
		now:          now,
		zones:        map[string]*time.Location{},
		hostChannels: map[store.Community][]string{},
	}
}

// Stored reports whether there is anywhere to keep a change.
func (c *Cache) Stored() bool { return c.store != nil }

// Of returns a community's settings without waiting for the store, except in
// the first moment of the Cache's use.
func (c *Cache) Of(community store.Community) Effective {
	stored := c.store != nil && community.ID != ""
	if stored {
		c.use()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.all[community]
	return Effective{
		Settings:     s,
		Location:     c.location(s.Zone),
		Tag:          cmp.Or(s.Language, c.hostLanguage),
		Unknown:      stored && c.all == nil,
		hostChannels: c.hostChannels[community],
	}
}

// use keeps the settings fresh for a caller that cannot wait for them.
func (c *Cache) use() {
	c.refresh(MaxAge, retryDelay)
	<-c.first.Done()
}

func (c *Cache) location(name string) *time.Location {
	zone, known := c.zones[name]
	if !known && name != "" {
		zone, _ = time.LoadLocation(name) // one that only a later release knows gives the default
	}
	return cmp.Or(zone, c.hostZone)
}

// Await returns once the settings are at most maxAge old.
func (c *Cache) Await(ctx context.Context, maxAge time.Duration) error {
	if c.store == nil {
		return nil
	}
	l := c.refresh(maxAge, 0)
	select {
	case <-l.done:
		return l.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Reload returns all the settings as the store has them now.
func (c *Cache) Reload(ctx context.Context) (map[store.Community]store.Settings, error) {
	err := c.Await(ctx, 0)
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.all), err
}

// refresh begins a load if one is due, and returns the latest.
func (c *Cache) refresh(maxAge, afterFailure time.Duration) *load {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l := c.load; l != nil {
		if l.err != nil {
			maxAge = afterFailure
		}
		if l.ended.IsZero() || c.now().Sub(l.ended).Abs() < maxAge {
			return l
		}
	}
	l := &load{done: make(chan struct{}), edits: map[store.Community]store.Settings{}}
	c.load = l
	stopWaiting := func() {}
	if c.first == nil {
		c.first, stopWaiting = context.WithTimeout(context.Background(), firstWait)
	}
	go func() {
		defer stopWaiting()
		c.read(l)
	}()
	return l
}

func (c *Cache) read(l *load) {
	defer close(l.done)
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	all, err := c.store.AllSettings(ctx)

	c.mu.Lock()
	defer c.mu.Unlock()
	l.ended = c.now()
	l.err = err
	if err != nil {
		return
	}
	c.all = make(map[store.Community]store.Settings, len(all))
	loaded := map[string]*time.Location{}
	for _, source := range []map[store.Community]store.Settings{all, l.edits} {
		for community, s := range source {
			c.keep(community, s)
			loaded[s.Zone] = c.zones[s.Zone]
		}
	}
	c.zones = loaded // without those that nobody uses any more
}

func (c *Cache) keep(community store.Community, s store.Settings) {
	c.all[community] = s
	c.zones[s.Zone] = c.location(s.Zone)
}

// Update changes a community's settings in the store, if there is one, and here at once.
func (c *Cache) Update(ctx context.Context, community store.Community, change func(*store.Settings)) error {
	if c.store == nil {
		return nil
	}
	s, err := c.store.UpdateSettings(ctx, community, change)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.load != nil {
		c.load.edits[community] = s
	}
	if c.all != nil {
		c.keep(community, s)
	}
	return nil
}

// Zones returns the host's zone and every community's. Until those are known,
// it returns the first and last on Earth.
func (c *Cache) Zones() []*time.Location {
	if c.store == nil {
		return []*time.Location{c.hostZone}
	}
	c.use()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.all == nil {
		return []*time.Location{time.FixedZone("", -12*60*60), time.FixedZone("", 14*60*60)}
	}
	return slices.AppendSeq([]*time.Location{c.hostZone}, maps.Values(c.zones))
}

// AddHostChannel makes a channel one that gets its community's post by default.
func (c *Cache) AddHostChannel(community store.Community, channel string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	channels := slices.Concat(c.hostChannels[community], []string{channel})
	slices.Sort(channels)
	c.hostChannels[community] = slices.Compact(channels)
}

// Posting returns the communities on a platform for which a channel has been named.
func (c *Cache) Posting(platform string) []store.Community {
	c.mu.Lock()
	defer c.mu.Unlock()
	communities := slices.Collect(maps.Keys(c.hostChannels))
	for community, s := range c.all {
		if s.PostChannel != "" && c.hostChannels[community] == nil {
			communities = append(communities, community)
		}
	}
	return slices.DeleteFunc(communities, func(other store.Community) bool { return other.Platform != platform })
}
