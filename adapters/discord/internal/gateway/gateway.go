// Package gateway receives Discord's events over a WebSocket for each shard.
//
// It stands in for discordgo's Session.Open, which loses sessions and deadlocks
// in ways that cannot be mended from outside. docs/architecture.md lists them.
package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/redact"
)

// TokenRemedy is what to do when Discord refuses the token.
const TokenRemedy = "in the Developer Portal open the app's Bot page, press Reset Token, and put the new token in DISCORD_TOKEN"

// ErrToken says that Discord refused the token.
var ErrToken = errors.New("DISCORD_TOKEN was refused, so it is revoked or not a bot token: " + TokenRemedy)

// Timings pace a Gateway.
type Timings struct {
	// Timeout bounds each wait on Discord: for the gateway's address, for
	// Hello, and for a heartbeat's acknowledgement.
	Timeout time.Duration
	// Ready bounds the whole handshake with a gateway that acknowledges heartbeats.
	Ready time.Duration
	// IdentifySpacing is the least time between two new sessions. After
	// IdentifyBurst of them, each waits for IdentifyRefill.
	IdentifySpacing, IdentifyRefill time.Duration
	IdentifyBurst                   int
}

// DefaultTimings allow 250 new sessions a day. At 1,000 Discord resets the token.
func DefaultTimings() Timings {
	return Timings{
		Timeout:         10 * time.Second,
		Ready:           2 * time.Minute,
		IdentifySpacing: 5 * time.Second,
		IdentifyRefill:  6 * time.Minute,
		IdentifyBurst:   10,
	}
}

// Options are what a Gateway needs.
type Options struct {
	Token   string
	Intents discordgo.Intent
	API     *rest.Client
	Log     *slog.Logger
	Timings Timings
	// OnEvent gets each shard's events in order, READY and RESUMED too. OnUp is
	// called whenever every shard has come to be connected. They are called one
	// at a time, and must not block.
	OnEvent func(Event)
	OnUp    func()
}

// An Event is something that has happened on Discord.
type Event struct {
	Name string
	Data json.RawMessage
	// Replayed says that it was held for a Resume, and is of unknown age.
	Replayed bool
	// Shard is the one on which it came.
	Shard Shard
}

// A Shard is one of so many shares of the bot's servers. The zero value is all of them.
type Shard struct{ ID, Count int }

// Covers reports whether a server's events would come on this shard.
func (s Shard) Covers(guild string) bool {
	const timeShift = 22
	id, err := strconv.ParseUint(guild, 10, 64)
	return err == nil && (id>>timeShift)%uint64(max(s.Count, 1)) == uint64(s.ID)
}

// A Gateway keeps a connection for each of the shards that Discord asks for.
// Its methods are for one goroutine.
type Gateway struct {
	Options
	// shards is nil until Discord has given their number, and minShards is what
	// the next count must reach.
	shards    []*shard
	minShards int
	ended     chan ending
	stop      context.CancelFunc
	running   sync.WaitGroup

	// Shards identify in turn, and only the one whose turn it is touches these.
	budget  *budget
	found   discordgo.GatewayBotResponse
	foundAt time.Time
	// lastTurn is closed when the last shard in line has had its turn.
	lastTurn chan struct{}

	mu   sync.Mutex
	url  string
	live int
}

// An ending is why a shard's connection has ended.
type ending struct {
	shard *shard
	cause error
}

var errTooFewShards = errors.New("close code 4011: the bot has outgrown its shards")

// New returns a Gateway with no session. It must be closed in the end.
func New(options Options) *Gateway {
	g := &Gateway{Options: options, minShards: 1, budget: newBudget(options.Timings), lastTurn: make(chan struct{})}
	close(g.lastTurn)
	return g
}

// Connect connects each shard that has no connection, and returns why one has
// ended. The others go on until ctx ends, which must be the same at each call.
// The error is link.Fatal if no other connection would fare better.
func (g *Gateway) Connect(ctx context.Context) error {
	return redact.Error(g.connect(ctx), g.Token)
}

func (g *Gateway) connect(ctx context.Context) error {
	if g.shards == nil {
		if err := g.createShards(ctx); err != nil {
			return err
		}
	}
	// Shards that dropped together share one pause. A fatal cause will come again.
	for len(g.ended) > 0 {
		err := g.awaitEnding()
		if g.shards == nil {
			return err
		}
	}
	for _, s := range g.shards {
		if !s.started {
			s.start()
		}
	}
	return g.awaitEnding()
}

// createShards makes as many shards as Discord suggests.
func (g *Gateway) createShards(ctx context.Context) error {
	if err := g.locate(ctx); err != nil {
		return err
	}
	count := max(g.found.Shards, g.minShards)
	if count > 1 {
		g.Log.Info("connecting in shards", "shards", count)
	}
	g.budget.allowShards(count, time.Now())
	g.ended = make(chan ending, count)
	ctx, g.stop = context.WithCancel(ctx)
	for id := range count {
		g.shards = append(g.shards, &shard{Gateway: g, ctx: ctx, id: id, count: count})
	}
	return nil
}

// awaitEnding waits for a connection to end.
func (g *Gateway) awaitEnding() error {
	end := <-g.ended
	end.shard.started = false
	if errors.Is(end.cause, errTooFewShards) {
		g.Close() // another count moves every server
		g.minShards = end.shard.count + 1
		g.foundAt = time.Time{}
	}
	if end.shard.count > 1 {
		return fmt.Errorf("shard %d: %w", end.shard.id, end.cause)
	}
	return end.cause
}

// Close ends every connection, and waits for that.
func (g *Gateway) Close() {
	if g.shards != nil {
		g.stop()
		g.running.Wait()
		g.shards = nil
	}
}

func (g *Gateway) address() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.url
}
