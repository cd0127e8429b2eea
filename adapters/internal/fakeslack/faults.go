package fakeslack

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
)

// The calls that are not Web API methods.
const (
	// ResponseURL is a post to any response URL.
	ResponseURL = "response_url"
	// Upload is the sending of a file's bytes.
	Upload = "upload"
	// Download is the fetching of a person's file.
	Download = "download"
	// Upgrade is the HTTP request that opens a socket.
	Upgrade = "upgrade"
	// Hello is the first frame of a socket. A Fault withholds it, and sends a
	// disconnect instead if it has an Error to give as the reason.
	Hello = "hello"
	// Envelope is one sent on a socket. It is counted but has no faults.
	Envelope = "envelope"
	// Ack is an envelope's acknowledgement, which is only counted too.
	Ack = "ack"
)

// A Fault fails the next calls of one kind.
type Fault struct {
	// Call is a Web API method or one of the constants above.
	Call string
	// Channel, if set, is the ID of the only channel affected.
	Channel string
	// Times is how many calls fail; 0 is all of them.
	Times int

	// Status is the HTTP status, by default 200, and Error Slack's name for the error.
	Status int
	Error  string
	// Needed is the scope that Slack says is missing, and Messages its explanations.
	Needed   string
	Messages []string
	// RetryAfter is in seconds.
	RetryAfter int
	// Hang withholds the response until the caller gives up.
	Hang bool
	// Landed lets the call do its work before it appears to fail.
	Landed bool

	used int
}

// Inject arranges a fault. Several for one call take their turns in order.
func (s *Server) Inject(fault Fault) { s.mu.Update(func() { s.faults = append(s.faults, &fault) }) }

// Heal removes every fault.
func (s *Server) Heal() { s.mu.Update(func() { s.faults = nil }) }

// Calls counts the calls of one kind, failed or not.
func (s *Server) Calls(call string) (count int) {
	s.mu.Update(func() { count = s.calls[call] })
	return count
}

// AwaitCalls waits until there have been n calls of one kind.
func (s *Server) AwaitCalls(ctx context.Context, call string, n int) error {
	return s.mu.Await(ctx, call, func() bool { return s.calls[call] >= n })
}

// faultFor takes the lock, counts a call and returns the fault that awaits it, if any.
func (s *Server) faultFor(call, channel string) (fault *Fault) {
	s.mu.Update(func() {
		s.calls[call]++
		for _, f := range s.faults {
			matches := f.Call == call && (f.Channel == "" || f.Channel == channel)
			usedUp := f.Times > 0 && f.used >= f.Times
			if matches && !usedUp {
				f.used++
				fault = f
				return
			}
		}
	})
	return fault
}

// serveCall runs work under the lock, unless a fault comes first.
func (s *Server) serveCall(
	w http.ResponseWriter, r *http.Request, call, channel string, work func(http.ResponseWriter),
) {
	fault := s.faultFor(call, channel)
	if fault == nil {
		s.mu.Update(func() { work(w) })
		return
	}
	if fault.Landed {
		s.mu.Update(func() { work(httptest.NewRecorder()) })
	}
	s.serveFault(w, r, fault)
}

func (s *Server) serveFault(w http.ResponseWriter, r *http.Request, fault *Fault) {
	if fault.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(fault.RetryAfter))
	}
	body := failure(fault.Error)
	if fault.Needed != "" {
		body["needed"] = fault.Needed
	}
	if fault.Messages != nil {
		body["response_metadata"] = Object{"messages": fault.Messages}
	}
	switch {
	case fault.Hang:
		_, _ = io.Copy(io.Discard, r.Body) // or the caller's leaving would go unnoticed
		select {
		case <-r.Context().Done():
		case <-s.closed:
		}
	case fault.Status == 0:
		writeJSON(w, http.StatusOK, body)
	case fault.Error != "":
		writeJSON(w, fault.Status, body)
	default:
		// Like a gateway's error page, this one repeats the address.
		http.Error(w, "<h1>Error</h1>"+r.URL.String(), fault.Status)
	}
}
