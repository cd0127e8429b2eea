package fakeslack

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	pingEvery  = 5 * time.Second
	maxSockets = 10
)

// A socket is one Socket Mode connection.
type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex
	gone    chan struct{}

	// The rest is under the Server's lock.
	pending map[string]*delivery
	// refreshed sockets are closed once they have a successor and nothing pending.
	refreshed bool
	muted     bool
}

// write needs no result: reading will find that the socket has failed.
func (c *socket) write(frame any) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.conn.WriteJSON(frame)
}

func (s *Server) openConnection() Object {
	ticket := s.newID(Secret)
	s.tickets[ticket] = true
	return Object{"url": "ws://" + s.http.Listener.Addr().String() + "/link?ticket=" + ticket}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.serving.Add(1)
	defer s.serving.Done()
	var valid bool
	s.mu.Update(func() {
		ticket := r.URL.Query().Get("ticket")
		valid = s.tickets[ticket]
		if !valid {
			s.violation("a socket URL was used twice, or made up")
		}
		delete(s.tickets, ticket)
	})
	if !valid {
		http.Error(w, "bad ticket", http.StatusUnauthorized)
		return
	}
	if fault := s.faultFor(Upgrade, ""); fault != nil {
		s.serveFault(w, r, fault)
		return
	}
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	c := &socket{conn: conn, gone: make(chan struct{}), pending: map[string]*delivery{}}
	defer s.forget(c)
	s.serving.Go(func() { s.keepAlive(c) })
	pong := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		if s.isMuted(c) {
			return nil
		}
		return pong(data)
	})
	s.greet(c)
	for {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			return
		}
		s.mu.Update(func() { s.acknowledge(c, frame) })
	}
}

func (s *Server) greet(c *socket) {
	if fault := s.faultFor(Hello, ""); fault != nil {
		if fault.Error != "" {
			c.write(disconnect(fault.Error))
		}
		return
	}
	var retries []envelope
	s.mu.Update(func() {
		if len(s.sockets) == maxSockets {
			s.violation("more than %d sockets", maxSockets)
		}
		// Under the lock, so that no envelope goes before it.
		c.write(Object{
			"type": "hello", "num_connections": len(s.sockets) + 1,
			"connection_info": Object{"app_id": "A1"},
		})
		s.sockets = append(s.sockets, c)
		s.greeted++
		s.closeRefreshed()
		retries, s.undelivered = s.undelivered, nil
		for i := range retries {
			retries[i].RetryAttempt++
			s.expectAck(c, &retries[i], nil)
		}
	})
	for _, e := range retries {
		c.write(e)
	}
}

func (s *Server) keepAlive(c *socket) {
	defer c.conn.Close()
	for {
		select {
		case <-time.After(pingEvery):
			if !s.isMuted(c) {
				_ = c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(pingEvery))
			}
		case <-c.gone:
			return
		case <-s.closed:
			return
		}
	}
}

func (s *Server) isMuted(c *socket) (muted bool) {
	s.mu.Update(func() { muted = c.muted })
	return muted
}

// forget keeps a closed socket's unacknowledged events, and nothing else, for the next.
func (s *Server) forget(c *socket) {
	close(c.gone)
	s.mu.Update(func() {
		s.remove(c)
		for _, d := range c.pending {
			d.deadline.Stop()
			if d.Type == eventsAPI {
				s.undelivered = append(s.undelivered, d.envelope)
			}
		}
		clear(c.pending)
	})
}

func (s *Server) remove(c *socket) {
	s.sockets = slices.DeleteFunc(s.sockets, func(other *socket) bool { return other == c })
}

func (s *Server) closeRefreshed() {
	for _, c := range s.sockets {
		if c.refreshed && len(c.pending) == 0 && c != s.newest() {
			_ = c.conn.Close()
		}
	}
}

func (s *Server) newest() *socket {
	if len(s.sockets) == 0 {
		return nil
	}
	return s.sockets[len(s.sockets)-1]
}

// onSocket waits for a socket and runs change, under the lock, on the newest.
func (s *Server) onSocket(ctx context.Context, change func(*socket)) (c *socket, err error) {
	err = s.mu.Await(ctx, "a connection", func() bool {
		c = s.newest()
		if c != nil {
			change(c)
			s.mu.Wake()
		}
		return c != nil
	})
	return c, err
}

// AwaitConnected implements fakechat.Platform.
func (s *Server) AwaitConnected(ctx context.Context) error {
	_, err := s.onSocket(ctx, func(*socket) {})
	return err
}

// AwaitGreetings waits until n sockets in all have been sent hello.
func (s *Server) AwaitGreetings(ctx context.Context, n int) error {
	return s.mu.Await(ctx, "a new connection", func() bool { return s.greeted >= n })
}

// AwaitHangUp waits until no socket is open.
func (s *Server) AwaitHangUp(ctx context.Context) error {
	return s.mu.Await(ctx, "the sockets to close", func() bool { return len(s.sockets) == 0 })
}

// Reconnect implements fakechat.Platform.
func (s *Server) Reconnect(ctx context.Context) error {
	var greeted int
	s.mu.Update(func() { greeted = max(s.greeted, 1) })
	if err := s.Disconnect(ctx, "warning"); err != nil {
		return err
	}
	return s.AwaitGreetings(ctx, greeted+1)
}

// Disconnect gives notice that the socket will close. As on Slack, requests go
// on arriving there until there is another.
func (s *Server) Disconnect(ctx context.Context, reason string) error {
	c, err := s.onSocket(ctx, func(c *socket) { c.refreshed = true })
	if err == nil {
		c.write(disconnect(reason))
	}
	return err
}

func disconnect(reason string) Object {
	return Object{"type": "disconnect", "reason": reason, "debug_info": Object{"host": "applink-1"}}
}

// Drop cuts the connection without a word.
func (s *Server) Drop(ctx context.Context) error {
	_, err := s.onSocket(ctx, func(c *socket) {
		s.remove(c)
		_ = c.conn.Close()
	})
	return err
}

// Mute leaves the connection open but sends nothing more on it, not even a pong.
func (s *Server) Mute(ctx context.Context) error {
	_, err := s.onSocket(ctx, func(c *socket) {
		s.remove(c)
		c.muted = true
	})
	return err
}
