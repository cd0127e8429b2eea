package link

import (
	"context"
	"net"
	"net/http"

	"github.com/gorilla/websocket"
)

// Dial opens a WebSocket through any proxy in the environment, and gives up
// when ctx ends. Left to itself the dialer would not notice that while it waits
// for the upgrade, which would hold up a shutdown.
func Dial(ctx context.Context, dialer websocket.Dialer, url string, header http.Header) (*websocket.Conn, error) {
	stopWatching := func() bool { return true }
	dialer.Proxy = http.ProxyFromEnvironment
	dialer.NetDial = func(network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: dialer.HandshakeTimeout}).DialContext(ctx, network, address)
		if err == nil {
			stopWatching = context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	conn, _, err := dialer.Dial(url, header) //nolint:bodyclose // the dialer closes it
	if !stopWatching() {
		return nil, context.Cause(ctx)
	}
	return conn, err
}
