// Package monitor serves the operator's HTTP routes, and probes them.
package monitor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"puzzlebot/adapters"
)

// States tell how each platform stands, by its name, and why if it has stopped.
// The cause is served to anyone, so it must hold no secret.
type States map[string]func() (state adapters.State, cause string)

// A Registry lets the metrics of a new adapter replace those of the one before it.
type Registry struct{ *prometheus.Registry }

// MustRegister implements prometheus.Registerer.
func (r Registry) MustRegister(metrics ...prometheus.Collector) {
	for _, metric := range metrics {
		r.Unregister(metric)
	}
	r.Registry.MustRegister(metrics...)
}

// NewRegistry returns a Registry that has the Go runtime's and the process's metrics.
func NewRegistry() Registry {
	registry := Registry{prometheus.NewRegistry()}
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

// A Server answers /healthz, /readyz and /metrics.
type Server struct {
	server  *http.Server
	address net.Addr
}

// Listen serves in the background until Close.
func Listen(address string, states States, metrics prometheus.Gatherer, log *slog.Logger) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve health and metrics: %w; set PUZZLEBOT_HTTP_ADDR to a free address", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	routes.HandleFunc("GET /readyz", states.serveReadiness)
	routes.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	server := &http.Server{
		Handler:      routes,
		ReadTimeout:  10 * time.Second,
		WriteTimeout: 10 * time.Second,
		IdleTimeout:  2 * time.Minute,
		ErrorLog:     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("health and metrics are no longer served", "error", err)
		}
	}()
	return &Server{server, listener.Addr()}, nil
}

// Addr is the address in use, with the port that the system chose if 0 was asked for.
func (s *Server) Addr() string { return s.address.String() }

// Close stops serving at once.
func (s *Server) Close() error { return s.server.Close() }

func (s States) serveReadiness(w http.ResponseWriter, _ *http.Request) {
	status := http.StatusOK
	body := map[string]string{}
	for platform, stateOf := range s {
		state, cause := stateOf()
		body[platform] = string(state)
		if cause != "" {
			body[platform+"_cause"] = cause
		}
		// A rolling upgrade stops the old process only when the new one is ready.
		if state != adapters.Connected && state != adapters.Standby {
			status = http.StatusServiceUnavailable
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(body) // it fails only if the client has left
}
