package monitor

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Probe returns nil if a Server that was told to listen on address is alive.
func Probe(ctx context.Context, address string) error {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	// Go listens on both IP versions for any wildcard, and containers often lack ::1.
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	target := url.URL{Scheme: "http", Host: net.JoinHostPort(host, port), Path: "/healthz"}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return err
	}
	client := http.Client{
		Transport:     &http.Transport{Proxy: nil, DisableKeepAlives: true},
		Timeout:       3 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer at PUZZLEBOT_HTTP_ADDR: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered with status %d; is another program at PUZZLEBOT_HTTP_ADDR?", &target, response.StatusCode)
	}
	return nil
}
