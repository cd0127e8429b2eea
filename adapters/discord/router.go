package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"

	"golang.org/x/sync/errgroup"

	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/adapters/internal/recent"
	"puzzlebot/bot"
)

const (
	eventsRemembered = 8192
	// callbacksAtOnce bounds the acknowledgements made outside the dispatcher.
	callbacksAtOnce = 512
)

// A router turns the events of one Run into requests. The gateway calls route,
// which never blocks, for one event at a time, whatever its shard.
type router struct {
	*Adapter
	ctx        context.Context // Run's, which ends the background tasks
	background sync.WaitGroup
	callbacks  errgroup.Group
	dispatcher *dispatch.Dispatcher
	verbs      []bot.Verb
	seen       *recent.Set // interactions
	// unaddressed holds the IDs of messages to which an edit may yet add a mention.
	unaddressed *recent.Set

	lag          lagMeter
	botID, appID string
	guilds       guilds
	roles        map[string]string // the bot's managed role, by server
}

func newRouter(ctx context.Context, a *Adapter) *router {
	r := &router{
		Adapter:     a,
		ctx:         ctx,
		dispatcher:  dispatch.New(platform, a.host, a.timings.limits),
		verbs:       bot.Verbs(),
		seen:        recent.NewSet(eventsRemembered),
		unaddressed: recent.NewSet(eventsRemembered),
		guilds:      guilds{arrived: map[string]bool{}},
		roles:       map[string]string{},
	}
	r.callbacks.SetLimit(callbacksAtOnce)
	return r
}

func (r *router) drain() {
	r.dispatcher.Drain()
	_ = r.callbacks.Wait() // each has logged what is worth it
	r.background.Wait()
}

func (r *router) route(event gateway.Event) {
	data := event.Data
	switch event.Name {
	case "READY":
		handle(data, func(e ready) { r.onReady(e, event.Shard) })
	case "GUILD_CREATE":
		handle(data, r.onGuildCreate)
	case "GUILD_ROLE_CREATE":
		handle(data, r.onRoles)
	case "GUILD_DELETE":
		handle(data, r.onGuildDelete)
	case "MESSAGE_CREATE":
		handle(data, r.onMessage)
	case "MESSAGE_UPDATE":
		handle(data, r.onUpdate)
	case "INTERACTION_CREATE":
		handle(data, func(i interaction) { r.onInteraction(i, event.Replayed) })
	}
}

func handle[Event any](data json.RawMessage, on func(Event)) {
	if len(data) > 0 {
		on(lenient.Decode[Event](data))
	}
}

func (r *router) onReady(event ready, shard gateway.Shard) {
	r.botID = event.User.ID
	if event.Guilds != nil { // a list that could not be read is not an empty one
		r.onGuildList(shard, event.Guilds)
	}
	if r.appID != "" {
		return
	}
	// The two IDs differ only for the oldest applications.
	appID := cmp.Or(event.Application.ID, event.User.ID)
	r.appID = appID
	r.log.Info("invite the bot to a server", "bot", event.User.Username, "url", inviteURL(appID))
	r.background.Go(func() { r.keepRegistering(r.ctx, appID) })
	r.background.Go(func() { r.warnOfEndpoint(r.ctx) })
}
