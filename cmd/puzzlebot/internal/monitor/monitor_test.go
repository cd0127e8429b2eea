package monitor

import (
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"puzzlebot/adapters"
)

func listen(t *testing.T, discord, slack adapters.State) *Server {
	t.Helper()
	states := States{
		"discord": func() (adapters.State, string) { return discord, "" },
		"slack":   func() (adapters.State, string) { return slack, "" },
	}
	server, err := Listen("127.0.0.1:0", states, NewRegistry(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

func TestRoutes(t *testing.T) {
	const unavailable = http.StatusServiceUnavailable
	for _, test := range []struct {
		slack      adapters.State
		path, body string
		status     int
	}{
		{adapters.Stopped, "/healthz", "ok", http.StatusOK},
		{adapters.Connected, "/readyz", `{"discord":"connected","slack":"connected"}`, http.StatusOK},
		{adapters.Connecting, "/readyz", `{"discord":"connected","slack":"connecting"}`, unavailable},
		{adapters.Stopped, "/readyz", `"slack":"stopped"`, unavailable},
		{adapters.Connected, "/metrics", "go_goroutines", http.StatusOK},
		{adapters.Connected, "/debug/pprof/", "not found", http.StatusNotFound},
	} {
		response, err := http.Get("http://" + listen(t, adapters.Connected, test.slack).Addr() + test.path)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || response.StatusCode != test.status || !strings.Contains(string(body), test.body) {
			t.Errorf("%+v: got %d, %q, %v", test, response.StatusCode, body, err)
		}
	}
}

func TestTakenAddressNamesTheVariable(t *testing.T) {
	_, err := Listen(listen(t, "", "").Addr(), nil, NewRegistry(), slog.New(slog.DiscardHandler))
	if err == nil || !strings.Contains(err.Error(), "PUZZLEBOT_HTTP_ADDR") {
		t.Errorf("got %v", err)
	}
}

func TestProbeFindsAWildcardOnLoopback(t *testing.T) {
	server := listen(t, adapters.Connecting, adapters.Connecting)
	_, port, _ := net.SplitHostPort(server.Addr())
	for _, host := range []string{"", "0.0.0.0", "::", "127.0.0.1"} {
		if err := Probe(t.Context(), net.JoinHostPort(host, port)); err != nil {
			t.Errorf("host %q: %v", host, err)
		}
	}
}

func TestProbeFailsOnAnythingButTheBot(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"status 404":      http.NotFound,
		"status 302":      http.RedirectHandler("/login", http.StatusFound).ServeHTTP,
		"does not answer": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		other := httptest.NewServer(handler)
		err := Probe(t.Context(), other.Listener.Addr().String())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		other.Close()
	}
}
