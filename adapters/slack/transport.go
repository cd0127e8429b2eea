package slack

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"sync/atomic"
	"time"

	"puzzlebot/adapters/internal/lenient"
)

const (
	maxResponse = 4 << 20
	// idleConnections lets a burst of answers reuse connections.
	idleConnections = 64
)

// A transport makes HTTP requests, and fails those that Slack did not accept.
// It sits beneath slack-go, which takes a bare {"ok":false} for success, loses
// Retry-After on all but a 429, and cannot say whether a request was sent.
type transport struct{ http.Client }

func newTransport() *transport {
	return &transport{http.Client{Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     30 * time.Second,
		// Without pings, every request would keep to one dead connection.
		HTTP2:             &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
		ForceAttemptHTTP2: true,
	}}}
}

// Do returns an *apiError in place of any response but success.
func (t *transport) Do(request *http.Request) (*http.Response, error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	response, err := t.Client.Do(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	if err != nil && !connected.Load() {
		return nil, fmt.Errorf("%w: %w", errUnsent, err)
	}
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	if err != nil {
		return nil, err
	}

	result := lenient.Decode[struct {
		OK       *bool  `json:"ok"`
		Error    string `json:"error"`
		Needed   string `json:"needed"`
		Metadata struct {
			Messages []string `json:"messages"`
		} `json:"response_metadata"`
	}](body)
	notOK := result.OK != nil && !*result.OK
	if response.StatusCode/100 != 2 || notOK {
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31) // 0 when absent
		return nil, &apiError{
			status:     response.StatusCode,
			code:       errorCode(result.Error),
			retryAfter: time.Duration(seconds) * time.Second,
			needed:     result.Needed,
			messages:   result.Metadata.Messages,
		}
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
