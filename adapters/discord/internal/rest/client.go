// Package rest calls Discord's HTTP API through discordgo, with deadlines,
// bounded retries that never post twice, and errors that hold no token.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/internal/redact"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot"
)

const (
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") puzzlebot"
	// idleConnections spares a burst of answers a handshake each.
	idleConnections = 64
)

// A Call is one request.
type Call struct {
	Method string
	// Path follows the API's URL and starts with a slash.
	Path string
	// Body is sent as JSON, with Image beside it as file 0. Both may be nil.
	Body  any
	Image *bot.Image
	// Result, unless nil, receives the response's JSON.
	Result any

	// Interaction is the interaction token in Path, if there is one.
	Interaction string
	// Unrepeatable marks a call that would post twice if it arrived twice.
	Unrepeatable bool
	// Timeout, if set, replaces the policy's for each attempt.
	Timeout time.Duration
}

// A Client is safe for concurrent use.
type Client struct {
	baseURL, token string
	policy         retry.Policy
	transport      *http.Transport
	limits         *limits
	revoked        chan struct{}
	revoke         func()
}

// New returns a Client for the bot with this token.
func New(baseURL, token string, policy retry.Policy) *Client {
	revoked := make(chan struct{})
	return &Client{
		baseURL: strings.TrimRight(baseURL, "/"), token: token, policy: policy, limits: newLimits(),
		revoked: revoked, revoke: sync.OnceFunc(func() { close(revoked) }),
		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: policy.Timeout}).DialContext,
			TLSHandshakeTimeout: policy.Timeout,
			MaxIdleConnsPerHost: idleConnections,
			IdleConnTimeout:     90 * time.Second,
		},
	}
}

// Revoked is closed once Discord has refused the bot's token.
func (c *Client) Revoked() <-chan struct{} { return c.revoked }

// CloseIdle closes the connections not in use. The Client stays usable.
func (c *Client) CloseIdle() { c.transport.CloseIdleConnections() }

// Get decodes the resource at path into result.
func (c *Client) Get(ctx context.Context, path string, result any) error {
	return c.Do(ctx, Call{Method: http.MethodGet, Path: path, Result: result})
}

// Do makes the call, and repeats it where that may help and cannot harm.
func (c *Client) Do(ctx context.Context, call Call) error {
	contentType, body, err := call.encode()
	if err != nil {
		return err
	}
	var response []byte
	attempts := 0
	err = c.policy.Do(ctx, func(context.Context) error {
		// An attempt's time starts in send, after any wait for a rate limit.
		release, err := c.limits.acquire(ctx, call)
		if err != nil {
			return err
		}
		defer release()
		attempts++
		response, err = c.send(ctx, call, contentType, body)
		return call.sortFailure(err)
	})
	switch {
	case attempts > 1 && Code(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		return nil // by an earlier attempt, whose response was lost
	case Status(err) == http.StatusUnauthorized && call.Interaction == "":
		c.revoke()
	case err == nil && call.Result != nil && len(response) > 0:
		if json.Unmarshal(response, call.Result) != nil {
			return fmt.Errorf("the answer to a %s is not Discord's JSON", call.Method)
		}
	}
	return redact.Error(err, c.token, call.Interaction)
}

func (c *Client) send(ctx context.Context, call Call, contentType string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(call.Timeout, c.policy.Timeout))
	defer cancel()
	// A Session that lived longer would keep a bucket for every interaction,
	// and sleep in its rate limiter past any deadline.
	session := discordgo.Session{
		Token: "Bot " + c.token, UserAgent: userAgent,
		Client: &http.Client{Transport: inspector{c, call}},
	}
	bucket := discordgo.NewRatelimiter().LockBucket("")
	return session.RequestWithLockedBucket(call.Method, c.baseURL+call.Path, contentType, body, bucket, 0, discordgo.WithContext(ctx))
}

// An inspector reads each response before discordgo does, which loses the status
// of a 502, logs a 429 that is not JSON, and quotes error pages whole.
type inspector struct {
	client *Client
	call   Call
}

func (i inspector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := i.client.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusBadRequest {
		i.client.limits.noteSuccess(i.call, response.Header)
		return response, nil
	}
	defer response.Body.Close()
	refusal := readError(response)
	i.client.limits.noteRefusal(i.call, refusal)
	return nil, refusal
}

func (c Call) encode() (contentType string, body []byte, err error) {
	switch {
	case c.Image != nil:
		return discordgo.MultipartBodyWithJSON(c.Body, []*discordgo.File{
			{Name: c.Image.Name, ContentType: c.Image.MediaType, Reader: bytes.NewReader(c.Image.Data)},
		})
	case c.Body != nil:
		body, err = json.Marshal(c.Body)
	}
	return "application/json", body, err
}

// sortFailure marks the failures after which the call should be made again.
func (c Call) sortFailure(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		turnedAway := refusal.Status == http.StatusTooManyRequests || refusal.retryAfter > 0
		if turnedAway || refusal.Status >= http.StatusInternalServerError && !c.Unrepeatable {
			return retry.Again(refusal, refusal.retryAfter)
		}
		return refusal
	}
	if unreadable, ok := errors.AsType[*discordgo.RESTError](err); ok {
		return &Error{Status: unreadable.Response.StatusCode}
	}
	network, ok := errors.AsType[*net.OpError](err)
	if neverSent := ok && network.Op == "dial"; neverSent || !c.Unrepeatable {
		return retry.Again(err, 0)
	}
	return err
}
