package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"puzzlebot/adapters/internal/link"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatACK   = 11
)

// A connection is the protocol's state on one socket. One goroutine runs it.
// Each of its timers is nil while nothing is awaited.
type connection struct {
	*Gateway
	socket   *socket
	interval time.Duration

	handshakeOverdue, beatDue, ackOverdue <-chan time.Time
}

func (g *Gateway) converse(ctx context.Context, address string) error {
	handshakeOverdue := time.After(g.Timings.Patience)
	socket, err := dial(ctx, address, g.Timings.Patience)
	if err != nil {
		return fmt.Errorf("dialling the gateway: %w", err)
	}
	c := connection{Gateway: g, socket: socket, handshakeOverdue: handshakeOverdue}
	for err == nil {
		err = c.step(ctx)
	}
	if ctx.Err() != nil {
		socket.close(websocket.CloseNormalClosure) // ends the session, so the bot shows as offline at once
	} else {
		socket.close(websocket.CloseServiceRestart) // any code but 1000 and 1001 keeps it
	}
	return err
}

func (c *connection) step(ctx context.Context) error {
	select {
	case frame, open := <-c.socket.frames:
		if !open {
			return c.closed(c.socket.err)
		}
		return c.receive(frame)
	case <-c.beatDue:
		c.beatDue = time.After(c.interval)
		return c.beat()
	case <-c.ackOverdue:
		return errors.New("the gateway stopped acknowledging heartbeats")
	case <-c.handshakeOverdue:
		return fmt.Errorf("the gateway did not finish its handshake in %v", c.Timings.Patience)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *connection) receive(frame discordgo.Event) error {
	switch frame.Operation {
	case opHello:
		return c.hello(frame.RawData)
	case opHeartbeat:
		return c.beat()
	case opHeartbeatACK:
		c.ackOverdue = nil
	case opReconnect:
		return errors.New("the gateway asked for a new connection")
	case opInvalidSession:
		if resumable := string(frame.RawData) == "true"; !resumable {
			c.session = session{}
		}
		return errors.New("the gateway invalidated the session")
	case opDispatch:
		c.dispatch(frame)
	}
	return nil
}

func (c *connection) hello(data json.RawMessage) error {
	if c.interval > 0 {
		return nil
	}
	var hello struct {
		Milliseconds float64 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds < 1 {
		return errors.New("the gateway's Hello has no heartbeat interval")
	}
	c.interval = time.Duration(min(hello.Milliseconds, 1e7) * float64(time.Millisecond))
	c.beatDue = time.After(rand.N(c.interval))

	token := "Bot " + c.Token
	if c.session.ID != "" {
		c.session.resumes++
		return c.socket.send(opResume, struct {
			Token     string `json:"token"`
			SessionID string `json:"session_id"`
			Sequence  int64  `json:"seq"`
		}{token, c.session.ID, c.session.sequence})
	}
	c.budget.spend(time.Now())
	return c.socket.send(opIdentify, discordgo.Identify{
		Token: token, Intents: c.Intents, LargeThreshold: 50,
		Properties: discordgo.IdentifyProperties{OS: runtime.GOOS, Browser: "puzzlebot", Device: "puzzlebot"},
	})
}

func (c *connection) beat() error {
	if c.ackOverdue == nil {
		// Waiting a whole interval, as Discord suggests, would leave a dead
		// connection unnoticed for another half minute.
		c.ackOverdue = time.After(min(max(c.interval, time.Second), c.Timings.Patience))
	}
	if c.session.sequence == 0 {
		return c.socket.send(opHeartbeat, nil)
	}
	return c.socket.send(opHeartbeat, c.session.sequence)
}

func (c *connection) dispatch(frame discordgo.Event) {
	switch frame.Type {
	case "READY":
		c.session = session{}
		_ = json.Unmarshal(frame.RawData, &c.session) // without an ID the next connection identifies
		c.handshakeOverdue = nil
	case "RESUMED":
		c.session.attempts, c.session.resumes = 0, 0
		c.handshakeOverdue = nil
	}
	c.session.sequence = max(c.session.sequence, frame.Sequence)
	c.OnEvent(frame.Type, frame.RawData)
}

// closed acts on the code with which Discord closed the socket, if it gave one.
func (c *connection) closed(cause error) error {
	closing, ok := errors.AsType[*websocket.CloseError](cause)
	if !ok {
		return fmt.Errorf("reading from the gateway: %w", cause)
	}
	var remedy string
	switch closing.Code {
	case 4004:
		return link.Fatal(fmt.Errorf("close code 4004: %w", ErrToken))
	case 4010, 4011:
		remedy = "the bot of DISCORD_TOKEN must be sharded, which puzzlebot does not do: keep it under 2,500 servers"
	case 4012:
		remedy = "gateway version 10 was refused for DISCORD_TOKEN: check DISCORD_API_URL, or upgrade puzzlebot"
	case 4013, 4014:
		remedy = "the intents were refused for DISCORD_TOKEN, though none is privileged: check the app's Bot page in the Developer Portal, or upgrade puzzlebot"
	case 4007, 4009:
		c.session = session{}
		fallthrough
	default:
		return fmt.Errorf("the gateway closed: %w", cause)
	}
	return link.Fatal(fmt.Errorf("close code %d: %s", closing.Code, remedy))
}
