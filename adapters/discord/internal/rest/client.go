// Package rest calls Discord's HTTP API through discordgo, with deadlines,
// bounded retries that never post twice, and errors that hold no token.
// endpoints.go lists every call.
package rest

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/internal/redact"
	"puzzlebot/adapters/internal/retry"
)

const (
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") puzzlebot"
	// idleConnections spares a burst of answers a handshake each.
	idleConnections = 64
)

// A route says how calls to one endpoint are limited and repeated.
type route struct {
	// key is shared by the calls that Discord counts toward one rate limit.
	key string
	// interaction is the token of a call that is made under one, and needs no key.
	interaction string
	// unrepeatable marks a call that would post twice if it arrived twice.
	unrepeatable bool
	// timeout, if set, replaces the policy's for each attempt.
	timeout time.Duration
}

// A Client is safe for concurrent use.
type Client struct {
	baseURL, token string
	policy         retry.Policy
	// Interactions have connections of their own, which stalled posts cannot use up.
	asBot, asInteraction *http.Transport
	limits               *limits
	revoked              chan struct{}
	revoke               func()
}

// New returns a Client for the bot with this token.
func New(baseURL, token string, policy retry.Policy) *Client {
	revoked := make(chan struct{})
	return &Client{
		baseURL:       strings.TrimRight(baseURL, "/") + "/",
		token:         token,
		policy:        policy,
		asBot:         newTransport(policy.Timeout),
		asInteraction: newTransport(policy.Timeout),
		limits:        newLimits(),
		revoked:       revoked,
		revoke:        sync.OnceFunc(func() { close(revoked) }),
	}
}

func newTransport(timeout time.Duration) *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: timeout}).DialContext,
		TLSHandshakeTimeout: timeout,
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     90 * time.Second,
	}
}

// Revoked is closed once Discord has refused the bot's token.
func (c *Client) Revoked() <-chan struct{} { return c.revoked }

// CloseIdle closes the connections not in use. The Client stays usable.
func (c *Client) CloseIdle() {
	c.asBot.CloseIdleConnections()
	c.asInteraction.CloseIdleConnections()
}

// fetch is do for a call with a result.
func fetch[T any](ctx context.Context, c *Client, r route, call func(*discordgo.Session) (T, error)) (T, error) {
	var result T
	err := c.do(ctx, r, func(s *discordgo.Session) (err error) {
		result, err = call(s)
		return err
	})
	return result, err
}

// do makes the call, and repeats it where that may help and cannot harm.
func (c *Client) do(ctx context.Context, r route, call func(*discordgo.Session) error) error {
	err := c.policy.Do(ctx, func(context.Context) error {
		// An attempt's time starts after any wait for a rate limit.
		release, err := c.limits.acquire(ctx, r)
		if err != nil {
			return err
		}
		defer release()
		return r.classify(c.attempt(ctx, r, call))
	})
	if Status(err) == http.StatusUnauthorized && r.interaction == "" {
		c.revoke()
	}
	return redact.Error(err, c.token, r.interaction)
}

// attempt lends the call a Session of its own. A shared one would keep a bucket
// for every interaction, make all their edits take turns, and sleep in its rate
// limiter past any deadline.
func (c *Client) attempt(ctx context.Context, r route, call func(*discordgo.Session) error) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.timeout, c.policy.Timeout))
	defer cancel()
	return call(&discordgo.Session{
		Token: "Bot " + c.token, UserAgent: userAgent, Ratelimiter: discordgo.NewRatelimiter(),
		Client: &http.Client{Transport: roundTripper{ctx, c, r}},
	})
}

// A roundTripper takes discordgo's requests, which are for version 9, to the Client's
// URL. It reads a refusal itself, because discordgo loses the status of a 502,
// logs a 429 that is not JSON, and quotes error pages whole.
type roundTripper struct {
	ctx    context.Context
	client *Client
	route  route
}

func (t roundTripper) RoundTrip(request *http.Request) (response *http.Response, err error) {
	request = request.WithContext(t.ctx)
	if path, ok := strings.CutPrefix(request.URL.String(), discordgo.EndpointAPI); ok {
		request.URL, err = url.Parse(t.client.baseURL + path)
		if err != nil {
			return nil, err
		}
		request.Host = request.URL.Host
	}
	transport := t.client.asBot
	if t.route.interaction != "" {
		transport = t.client.asInteraction
	}
	response, err = transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if slices.Contains([]int{http.StatusOK, http.StatusCreated, http.StatusNoContent}, response.StatusCode) {
		t.client.limits.noteSuccess(t.route, response.Header)
		return response, nil
	}
	defer response.Body.Close()
	refusal := readError(response)
	t.client.limits.noteRefusal(t.route, refusal)
	return nil, refusal
}

// classify marks the failures after which the call should be made again.
func (r route) classify(err error) error {
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case refused && (refusal.Status == http.StatusTooManyRequests || refusal.retryAfter > 0):
		return retry.Again(refusal, refusal.retryAfter)
	case neverSent(err), mayHaveArrived(err) && !r.unrepeatable:
		return retry.Again(err, 0)
	default:
		return err
	}
}

func neverSent(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial"
}

// mayHaveArrived reports whether a call that failed may still have had its effect.
func mayHaveArrived(err error) bool {
	status := Status(err)
	unanswered := err != nil && status == 0 && !neverSent(err)
	return unanswered || status >= http.StatusInternalServerError
}
