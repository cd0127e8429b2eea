package gateway

import (
	"cmp"
	"context"
	"sync"
)

// A shard carries the session for a share of the servers from one connection to the next.
type shard struct {
	*Gateway
	ctx       context.Context
	id, count int
	// started belongs to the Gateway's goroutine, and session to the connection's.
	started bool
	session session
}

// A session is what a Resume needs. The zero value is none.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
	sequence  int64
	// Since it was last live: the connections tried, and the Resumes sent on them.
	attempts, resumes int
}

// maxResumes is how many Resumes may go unanswered before a session is given up.
const maxResumes = 3

// start makes one connection in the background. Shards identify in the order in
// which they are started, as Discord asks.
func (s *shard) start() {
	connect := s.resume
	if s.session.ID == "" || s.session.resumes >= maxResumes {
		previous := s.lastTurn
		turn := make(chan struct{})
		s.lastTurn = turn
		connect = func() error {
			<-previous
			return s.identify(sync.OnceFunc(func() { close(turn) }))
		}
	}
	s.started = true
	s.running.Go(func() { s.ended <- ending{s, connect()} })
}

func (s *shard) identify(endTurn func()) error {
	defer endTurn()
	s.session = session{}
	if err := s.prepareToIdentify(s.ctx, s.id); err != nil {
		return err
	}
	return s.run(s.address(), func() {
		s.spendIdentify(s.id)
		endTurn()
	})
}

func (s *shard) resume() error {
	// The resume URL names one region's host, which may be the thing that is down.
	s.session.attempts++
	if s.session.attempts%3 == 0 {
		return s.run(s.address(), nil)
	}
	return s.run(cmp.Or(s.session.ResumeURL, s.address()), nil)
}
