package dispatch

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"puzzlebot/bot/chat"
)

type metrics struct {
	requests *prometheus.CounterVec
	latency  prometheus.Histogram
}

func newMetrics(platform string, registry prometheus.Registerer, depth func() int) metrics {
	factory := promauto.With(registry)
	labels := prometheus.Labels{"platform": platform}
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "puzzlebot_queue_depth", Help: "Requests waiting or being answered.", ConstLabels: labels,
	}, func() float64 { return float64(depth()) })
	return metrics{
		requests: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "puzzlebot_requests_total", Help: "Requests by verb and outcome.", ConstLabels: labels,
		}, []string{"verb", "outcome"}),
		latency: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "puzzlebot_request_duration_seconds", Help: "Time from a request's arrival to its delivered answer.",
			ConstLabels: labels,
			Buckets:     []float64{0.001, 0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 3, 10, 30},
		}),
	}
}

func (m metrics) count(verb string, outcome chat.Outcome) {
	m.requests.WithLabelValues(cmp.Or(verb, noVerb), string(outcome)).Inc()
}
