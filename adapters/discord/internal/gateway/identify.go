package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/link"
	"puzzlebot/adapters/internal/retry"
)

// bucket names the shards that share a limit of one Identify in five seconds.
func (g *Gateway) bucket(shard int) int {
	return shard % max(1, g.found.SessionStartLimit.MaxConcurrency)
}

// prepareToIdentify finds the gateway, and waits until both our own budget and
// Discord's count, which outlives a restart, allow a new session.
func (g *Gateway) prepareToIdentify(ctx context.Context, shard int) error {
	if err := g.waitToIdentify(ctx, g.budget.wait(g.bucket(shard), time.Now())); err != nil {
		return err
	}
	if err := g.locate(ctx); err != nil {
		return err
	}
	allowance := g.found.SessionStartLimit
	if allowance.Total > 0 && allowance.Remaining <= identifyReserve {
		g.foundAt = time.Time{}
		return g.waitToIdentify(ctx, time.Duration(allowance.ResetAfter)*time.Millisecond)
	}
	return nil
}

func (g *Gateway) spendIdentify(shard int) {
	g.budget.spend(g.bucket(shard), time.Now())
	g.found.SessionStartLimit.Remaining--
}

// locate asks for the gateway's address and limits, once for shards that identify
// together. After a failure the last address will do.
func (g *Gateway) locate(ctx context.Context) error {
	if time.Since(g.foundAt) < g.Timings.IdentifySpacing {
		return nil
	}
	found, err := g.lookUp(ctx)
	switch {
	case rest.Status(err) == http.StatusUnauthorized:
		return link.Fatal(ErrToken)
	case err != nil && g.address() == "":
		return fmt.Errorf("finding the gateway at DISCORD_API_URL: %w", err)
	case err != nil:
		g.found.SessionStartLimit.Total = 0 // what is left of it is unknown
		return nil
	}
	g.found = *found
	g.foundAt = time.Now()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.url = found.URL
	return nil
}

func (g *Gateway) lookUp(ctx context.Context) (*discordgo.GatewayBotResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, g.Timings.Timeout)
	defer cancel()
	found, err := g.API.GatewayBot(ctx)
	status := rest.Status(err)
	if status != 0 && status != http.StatusUnauthorized && status != http.StatusTooManyRequests {
		found = new(discordgo.GatewayBotResponse)
		found.URL, err = g.API.Gateway(ctx) // the same without the limits
	}
	if err != nil {
		return nil, err
	}
	// discordgo adds a slash, even to nothing.
	found.URL = strings.TrimSuffix(found.URL, "/")
	if found.URL == "" {
		return nil, errors.New("the answer names no gateway")
	}
	return found, nil
}

func (g *Gateway) waitToIdentify(ctx context.Context, wait time.Duration) error {
	if wait > g.budget.spacing {
		g.Log.Warn("holding back a new session to protect the token", "for", wait.Round(time.Second).String(),
			"remedy", "look for a restart loop, another program using DISCORD_TOKEN, or an outage at Discord")
	}
	retry.Sleep(ctx, wait)
	return ctx.Err()
}
