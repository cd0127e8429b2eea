package gateway

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"puzzlebot/adapters/internal/link"
)

const (
	// maxFrame is far above the largest server's GUILD_CREATE.
	maxFrame = 32 << 20
	// closeWithin is short because shutdown waits for it.
	closeWithin = 250 * time.Millisecond
)

// A socket turns a WebSocket into a channel of frames.
type socket struct {
	conn *websocket.Conn
	// frames is closed when reading fails, with the cause in err.
	frames  chan discordgo.Event
	err     error
	timeout time.Duration
}

func dial(ctx context.Context, address string, timeout time.Duration) (*socket, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	query := target.Query()
	query.Set("v", "10")
	query.Set("encoding", "json")
	target.RawQuery = query.Encode()

	conn, err := link.Dial(ctx, websocket.Dialer{HandshakeTimeout: timeout}, target.String(), nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	// By default a close code is echoed, and echoing a proxy's 1001 ends the session.
	conn.SetCloseHandler(func(int, string) error { return nil })
	s := &socket{conn: conn, frames: make(chan discordgo.Event), timeout: timeout}
	go s.read()
	return s, nil
}

func (s *socket) read() {
	defer close(s.frames)
	for {
		kind, data, err := s.conn.ReadMessage()
		if err != nil {
			s.err = err
			return
		}
		// A frame that cannot be read is skipped: a Resume would only replay it.
		if frame, err := decodeFrame(kind, data); err == nil {
			s.frames <- frame
		}
	}
}

func decodeFrame(kind int, data []byte) (frame discordgo.Event, err error) {
	if kind == websocket.BinaryMessage {
		inflated, err := zlib.NewReader(bytes.NewReader(data))
		if err != nil {
			return frame, err
		}
		data, err = io.ReadAll(io.LimitReader(inflated, maxFrame))
		if err != nil {
			return frame, err
		}
	}
	err = json.Unmarshal(data, &frame)
	return frame, err
}

func (s *socket) send(op int, data any) error {
	frame := struct {
		Op   int `json:"op"`
		Data any `json:"d"`
	}{op, data}
	_ = s.conn.SetWriteDeadline(time.Now().Add(s.timeout)) // it only notes the time
	if err := s.conn.WriteJSON(frame); err != nil {
		return fmt.Errorf("writing to the gateway: %w", err)
	}
	return nil
}

// close returns once the reader has stopped. Frames it had in hand are dropped,
// for a Resume to replay.
func (s *socket) close(code int) {
	closing := websocket.FormatCloseMessage(code, "")
	_ = s.conn.WriteControl(websocket.CloseMessage, closing, time.Now().Add(closeWithin)) // the peer may be gone
	s.conn.Close()
	for range s.frames { //nolint:revive // draining needs no body
	}
}
