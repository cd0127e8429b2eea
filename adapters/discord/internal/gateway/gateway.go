// Package gateway receives Discord's events over a WebSocket.
//
// It stands in for discordgo's Session.Open, which cannot be made to do the job
// from outside. That ignores resume_gateway_url, forfeits the session by closing
// with 1000 after a read error, deadlocks on an op 7 before Hello and on a silent
// server, identifies again without pause after op 9, and reports close codes only
// to a global logger.
package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/link"
	"puzzlebot/adapters/internal/redact"
	"puzzlebot/adapters/internal/retry"
)

// TokenRemedy is what to do when Discord refuses the token.
const TokenRemedy = "in the Developer Portal open the app's Bot page, press Reset Token, and put the new token in DISCORD_TOKEN"

// ErrToken says that Discord refused the token.
var ErrToken = errors.New("DISCORD_TOKEN was refused, so it is revoked or not a bot token: " + TokenRemedy)

// Timings pace a Gateway.
type Timings struct {
	// Patience bounds each wait on Discord: for the gateway's address, for the
	// handshake, and for a heartbeat's acknowledgement.
	Patience time.Duration
	// IdentifySpacing is the least time between two new sessions. After
	// IdentifyBurst of them, each waits for IdentifyRefill.
	IdentifySpacing, IdentifyRefill time.Duration
	IdentifyBurst                   int
}

// DefaultTimings allow 250 new sessions a day. At 1,000 Discord resets the token.
func DefaultTimings() Timings {
	return Timings{
		Patience: 10 * time.Second, IdentifySpacing: 5 * time.Second,
		IdentifyRefill: 6 * time.Minute, IdentifyBurst: 10,
	}
}

// Options are what a Gateway needs.
type Options struct {
	Token   string
	Intents discordgo.Intent
	API     *rest.Client
	Log     *slog.Logger
	Timings Timings
	// OnEvent gets every event in order, READY and RESUMED too, and must not block.
	OnEvent func(name string, data json.RawMessage)
}

// A Gateway carries a session from one connection to the next. It is not safe
// for concurrent use.
type Gateway struct {
	Options
	url     string
	budget  *budget
	session session
}

// A session is what a Resume needs. The zero value is none.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
	sequence  int64
	// Since it was last live: the connections tried, and the Resumes sent on them.
	attempts, resumes int
}

// maxResumes is how many Resumes may go unanswered before a session is given up.
const maxResumes = 3

// New returns a Gateway with no session.
func New(options Options) *Gateway {
	return &Gateway{Options: options, budget: newBudget(options.Timings)}
}

// Connect makes one connection and returns why it ended. The error is
// link.Fatal if no other connection would fare better.
func (g *Gateway) Connect(ctx context.Context) error {
	address, err := g.nextAddress(ctx)
	if err == nil {
		err = g.converse(ctx, address)
	}
	return redact.Error(err, g.Token)
}

func (g *Gateway) nextAddress(ctx context.Context) (string, error) {
	if g.session.ID == "" || g.session.resumes >= maxResumes {
		g.session = session{}
		err := g.prepareToIdentify(ctx)
		return g.url, err
	}
	// The resume URL names one region's host, which may be the thing that is down.
	if g.session.attempts++; g.session.attempts%3 == 0 {
		return g.url, nil
	}
	return cmp.Or(g.session.ResumeURL, g.url), nil
}

// prepareToIdentify finds the gateway, and waits until both our own budget and
// Discord's count, which outlives a restart, allow a new session.
func (g *Gateway) prepareToIdentify(ctx context.Context) error {
	if err := g.holdBack(ctx, g.budget.wait(time.Now())); err != nil {
		return err
	}
	found, err := g.locate(ctx)
	switch {
	case rest.Status(err) == http.StatusUnauthorized:
		return link.Fatal(ErrToken)
	case err != nil && g.url == "":
		return fmt.Errorf("finding the gateway at DISCORD_API_URL: %w", err)
	}
	g.url = cmp.Or(found.URL, g.url)
	if allowance := found.SessionStartLimit; allowance.Total > 0 && allowance.Remaining <= identifyReserve {
		return g.holdBack(ctx, time.Duration(allowance.ResetAfter)*time.Millisecond)
	}
	return nil
}

func (g *Gateway) locate(ctx context.Context) (found discordgo.GatewayBotResponse, err error) {
	ctx, cancel := context.WithTimeout(ctx, g.Timings.Patience)
	defer cancel()
	err = g.API.Get(ctx, "/gateway/bot", &found)
	if status := rest.Status(err); status != 0 && status != http.StatusUnauthorized && status != http.StatusTooManyRequests {
		err = g.API.Get(ctx, "/gateway", &found) // the same without the allowance
	}
	if err == nil && found.URL == "" {
		err = errors.New("the answer names no gateway")
	}
	return found, err
}

func (g *Gateway) holdBack(ctx context.Context, wait time.Duration) error {
	if wait > g.Timings.IdentifySpacing {
		g.Log.Warn("holding back a new session to protect the token", "for", wait.Round(time.Second).String(),
			"remedy", "look for a restart loop, another program using DISCORD_TOKEN, or an outage at Discord")
	}
	if !retry.Sleep(ctx, wait) {
		return ctx.Err()
	}
	return nil
}
