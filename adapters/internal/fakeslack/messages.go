package fakeslack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"puzzlebot/adapters/internal/fakechat"
)

// A place is a channel, or a thread in one.
type place struct{ channel, thread string }

// A message is the latest version of something the bot has shown. Its ID is its timestamp.
type message struct {
	fakechat.Message
	place
	text   string
	blocks []block
	// viewer is the one user who sees it, if it is ephemeral.
	viewer   string
	versions []fakechat.Message
	// question is the timestamp of the person's message that it answers, if any.
	question string
	// posted says that chat.postMessage made it, so the bot knows its timestamp.
	posted bool
	// followUp is what came after a message that the bot had no way to edit.
	followUp *message
}

// An exchange is one thing that a person did, and what came of it.
type exchange struct {
	// place is where an answer belongs.
	place
	user    string
	pressed *message
	// question is the timestamp of the mention or direct message, if it is one.
	question string
	hook     *hook
	// idle says that nothing should come of it.
	idle  bool
	acked bool

	answers chan fakechat.Message
	// last is the latest message made or edited in answer.
	last *message
}

func newExchange(at place) *exchange {
	return &exchange{place: at, answers: make(chan fakechat.Message, 1)}
}

// fill checks a new version of a message and stores it. It returns Slack's name
// for what is wrong, if anything.
func (s *Server) fill(m *message, text string, blocks []block) (refusal string) {
	c, err := read(text, blocks)
	if err != nil {
		s.violation("invalid_blocks: %v", err)
		return "invalid_blocks"
	}
	var image []byte
	if c.file != "" {
		image, refusal = s.useFile(c.file, m.Private)
		if refusal != "" {
			return refusal
		}
	}
	shown := strings.Join(c.lines, "\n")
	if len(blocks) > 0 && blocks[0].BlockID != "" {
		id := blocks[0].BlockID
		if len(m.blocks) > 0 && m.blocks[0].BlockID == id && shown == m.Text {
			return "" // the same edit again
		}
		if s.blockIDs.Contains(id) {
			s.violation("a message was posted twice, or edited without new block_ids: %q", shown)
		}
		s.blockIDs.Add(id, struct{}{})
	}
	m.text = text
	m.blocks = blocks
	m.Text = shown
	m.Buttons = c.buttons
	m.Image = image
	m.Alt = c.alt
	m.File = s.awaitingWords[m.place]
	delete(s.awaitingWords, m.place)
	m.Version++
	m.versions = append(m.versions, m.Message)
	return ""
}

// create makes a message in answer to an exchange, which may be nil. With a viewer it is ephemeral.
func (s *Server) create(x *exchange, at place, viewer, text string, blocks []block) (*message, string) {
	m := &message{Message: fakechat.Message{ID: s.newTS(), Private: viewer != ""}, place: at, viewer: viewer}
	if refusal := s.fill(m, text, blocks); refusal != "" {
		return nil, refusal
	}
	s.messages.Add(m.ID, m)
	s.shown++
	if !m.Private {
		s.addReply(at.thread)
	}
	if x == nil {
		s.unasked[at.channel] = append(s.unasked[at.channel], m.Message)
		return m, ""
	}
	m.question = x.question
	if x.last != nil && !x.last.posted {
		x.last.followUp = m
	}
	s.recordAnswer(x, m)
	return m, ""
}

// recordAnswer records that m was made or edited in answer to x.
func (s *Server) recordAnswer(x *exchange, m *message) {
	if x.idle {
		s.violation("a press that should change nothing showed %q", m.Text)
	}
	if x.last == nil {
		x.answers <- m.Message
		s.stopWaiting(x)
	}
	x.last = m
}

func (s *Server) stopWaiting(x *exchange) {
	s.waiting[x.place] = slices.DeleteFunc(s.waiting[x.place], func(other *exchange) bool { return other == x })
	if len(s.waiting[x.place]) == 0 {
		delete(s.waiting, x.place)
	}
}

// asker returns the longest unanswered exchange in a place that suits, or nil.
// A post does not say what it answers, so order has to.
func (s *Server) asker(at place, suits func(*exchange) bool) *exchange {
	waiting := s.waiting[at]
	i := slices.IndexFunc(waiting, func(x *exchange) bool { return x.acked && suits(x) })
	if i < 0 {
		i = slices.IndexFunc(waiting, suits) // the post has overtaken the acknowledgement
	}
	if i < 0 {
		return nil
	}
	return waiting[i]
}

// AwaitEdit implements fakechat.Platform. Slack cannot edit a new message made
// through a response URL, so the next from that URL counts as its later version.
func (s *Server) AwaitEdit(ctx context.Context, of fakechat.Message) (later fakechat.Message, err error) {
	err = s.mu.Await(ctx, fmt.Sprintf("an edit of %q", of.Text), func() bool {
		m, known := s.messages.Get(of.ID)
		switch {
		case known && m.Version > of.Version:
			later = m.Message
		case known && m.followUp != nil:
			later = m.followUp.Message
		}
		return later.ID != ""
	})
	return later, err
}

// AwaitPost implements fakechat.Platform. The channel may have its prefix or not.
func (s *Server) AwaitPost(ctx context.Context, channel string) (post fakechat.Message, err error) {
	if !isChannelID(channel) {
		channel = "C" + channel
	}
	err = s.mu.Await(ctx, "a post in "+channel, func() bool {
		posts := s.unasked[channel]
		if len(posts) > 0 {
			post, s.unasked[channel] = posts[0], posts[1:]
		}
		return len(posts) > 0
	})
	return post, err
}

// History implements fakechat.Platform. A shared file is a message of its own.
func (s *Server) History(of fakechat.Person) (shown []fakechat.Message) {
	channel := channelOf(of)
	if of.Community == "" {
		channel = directChannelOf(of)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.messages.Values() {
		if m.channel == channel && (!m.Private || m.viewer == userOf(of)) {
			shown = append(shown, m.versions...)
		}
	}
	for _, id := range s.files.Keys() {
		if f, _ := s.files.Peek(id); f.sharedIn == channel {
			shown = append(shown, fakechat.Message{ID: id, Version: 1, File: string(f.data)})
		}
	}
	return shown
}

// Thread returns the timestamp of the thread that a message is in, if any.
func (s *Server) Thread(of fakechat.Message) string {
	m, _ := s.current(of)
	return m.thread
}

// ChannelOf returns the ID of the channel that a message is in.
func (s *Server) ChannelOf(of fakechat.Message) string {
	m, _ := s.current(of)
	return m.channel
}

// current takes the lock, and returns a copy of a message's latest version.
func (s *Server) current(of fakechat.Message) (m message, err error) {
	err = fmt.Errorf("fake Slack: no message %q", of.Text)
	s.mu.Update(func() {
		if latest, known := s.messages.Peek(of.ID); known {
			m, err = *latest, nil
		}
	})
	return m, err
}

// Delete removes a message, as a workspace's admin can.
func (s *Server) Delete(m fakechat.Message) {
	s.mu.Update(func() {
		s.messages.Remove(m.ID)
		s.deleted[m.ID] = true
	})
}
