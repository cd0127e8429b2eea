package slack

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/slack-go/slack/socketmode"

	"puzzlebot/adapters/internal/link"
)

const (
	// maxAck is the size from which Slack drops an acknowledgement. It may also
	// drop one that comes in fragments, so the write buffer holds the largest.
	maxAck      = 20 << 10
	writeBuffer = 32 << 10
	maxFrame    = 4 << 20

	writeTimeout = 2 * time.Second
	closeTimeout = 400 * time.Millisecond
)

var errAckTooLarge = errors.New("too large for an acknowledgement")

// A socket is one Socket Mode connection.
//
// It stands in for slack-go's socketmode.Client, which at every refresh drops
// the frames that follow the notice, redials with no pause, retries some
// rejected tokens for ever, and queues acknowledgements without saying whether
// they left. Slack never sends a command or a press again, so some would be lost.
type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex

	// hello carries Slack's greeting, which counts the app's connections.
	hello chan int
	// stale ends, with the cause, when another socket is needed. After Slack's
	// notice of that, this one goes on working until it is closed.
	stale     context.Context
	markStale context.CancelCauseFunc
	// open ends when the socket should be closed.
	open  context.Context
	close context.CancelFunc
}

// dial gives up when ctx ends. The socket it returns lasts no longer than lifetime.
func dial(ctx, lifetime context.Context, url string) (*socket, error) {
	header := http.Header{"Origin": {"https://api.slack.com"}}
	conn, err := link.Dial(ctx, websocket.Dialer{WriteBufferSize: writeBuffer}, url, header)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	s := &socket{conn: conn, hello: make(chan int, 1)}
	s.stale, s.markStale = context.WithCancelCause(context.Background())
	s.open, s.close = context.WithCancel(lifetime)
	return s, nil
}

// read passes on every frame until the connection fails, closes or falls silent.
func (s *socket) read(readTimeout time.Duration, receive func(*socket, []byte)) {
	defer s.close()
	extendDeadline := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(readTimeout)) }
	pong := s.conn.PingHandler()
	s.conn.SetPongHandler(extendDeadline)
	s.conn.SetPingHandler(func(data string) error {
		_ = pong(data) // fails after our close frame, when there may be more to read
		return extendDeadline(data)
	})
	for {
		_ = extendDeadline("") // a broken connection fails the read too
		_, frame, err := s.conn.ReadMessage()
		if err != nil {
			s.markStale(err)
			return
		}
		receive(s, frame)
	}
}

// keepAlive pings the socket while it is open, then closes it. Slack's own pings
// have no stated period, so only an unanswered one of ours proves it dead.
func (s *socket) keepAlive(ping time.Duration, reading <-chan struct{}) {
	defer s.conn.Close()
	for {
		select {
		case <-time.After(ping):
			_ = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(closeTimeout))
		case <-s.open.Done():
			closeFrame := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
			_ = s.conn.WriteControl(websocket.CloseMessage, closeFrame, time.Now().Add(closeTimeout))
			// Closing before Slack has read that far could discard the last acknowledgements.
			select {
			case <-reading:
			case <-time.After(closeTimeout):
			}
			return
		}
	}
}

// ack acknowledges an envelope, with an answer if there is one. An error means
// that Slack has not had it.
func (s *socket) ack(envelope string, answer *message) error {
	response := socketmode.Response{EnvelopeID: envelope}
	if answer != nil {
		response.Payload = answer
	}
	frame, err := json.Marshal(response)
	if err != nil {
		return err
	}
	if len(frame) >= maxAck {
		return errAckTooLarge
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // only records the time
	err = s.conn.WriteMessage(websocket.TextMessage, frame)
	if err != nil {
		s.close()
	}
	return err
}
