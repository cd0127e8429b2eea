package fakediscord

import (
	"context"
	"fmt"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

// A message is one of the bot's, through all its edits.
type message struct {
	id        string
	channel   *channel
	made      time.Time
	viewer    string    // the one user who sees it, if it is ephemeral
	byWebhook bool      // it answers an interaction
	question  *Exchange // the message that it answers, if any
	// versions is empty while the message only says that the bot is thinking.
	versions []fakechat.Message
	details  Details
	rows     []component
}

// Details are what a fakechat.Message leaves out.
type Details struct {
	Content string // the latest, with its markup
	ReplyTo string // the ID of the message that Discord shows it as a reply to, if any
	Deleted bool
}

// Details describes a message as it is now.
func (s *Server) Details(of fakechat.Message) Details {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m, known := s.messages.Get(of.ID); known {
		return m.details
	}
	return Details{}
}

// Delete removes a message, as a moderator would.
func (s *Server) Delete(message fakechat.Message) {
	s.mu.Update(func() {
		if m, known := s.messages.Get(message.ID); known {
			m.details.Deleted = true
		}
	})
}

// Age makes a message older.
func (s *Server) Age(message fakechat.Message, by time.Duration) {
	s.mu.Update(func() {
		if m, known := s.messages.Get(message.ID); known {
			m.made = m.made.Add(-by)
		}
	})
}

// AwaitEdit implements fakechat.Platform. It returns the very next version.
func (s *Server) AwaitEdit(ctx context.Context, of fakechat.Message) (edited fakechat.Message, err error) {
	err = s.mu.Await(ctx, fmt.Sprintf("an edit of %q", of.Text), func() bool {
		m, known := s.messages.Get(of.ID)
		if !known || len(m.versions) <= of.Version {
			return false
		}
		edited = m.versions[of.Version]
		return true
	})
	return edited, err
}

func (s *Server) newMessage(c *channel) *message {
	m := &message{id: s.newID(), channel: c, made: s.now()}
	s.messages.Add(m.id, m)
	return m
}

func (m *message) edit(d *draft) fakechat.Message {
	shown := fakechat.Message{ID: m.id, Private: m.viewer != ""}
	if len(m.versions) > 0 {
		shown = m.versions[len(m.versions)-1]
	}
	shown = d.applyTo(shown)
	shown.Version++
	m.versions = append(m.versions, shown)
	if d.Components != nil {
		m.rows = *d.Components
	}
	if d.Content != nil {
		m.details.Content = *d.Content
	}
	return shown
}

func (m *message) response() response { return ok(m.object()) }

func (m *message) object() object {
	flags := 0
	if m.viewer != "" {
		flags = flagEphemeral
	}
	components := newerComponents()
	for _, row := range m.rows {
		components = append(components, object{"type": row.Type, "components": row.Components})
	}
	data := object{
		"id": m.id, "type": 0, "channel_id": m.channel.id, "author": botUser(),
		"content": m.details.Content, "flags": flags, "components": components,
	}
	if m.byWebhook {
		data["type"] = 20
		data["webhook_id"] = AppID
	}
	return data
}

// announce tells the bot of its own post or edit, as Discord does.
func (s *Server) announce(m *message) {
	name := "MESSAGE_CREATE"
	data := m.object()
	if len(m.versions) > 1 {
		name = "MESSAGE_UPDATE"
		data["edited_timestamp"] = s.now().UTC().Format(timeLayout)
	}
	if m.channel.guild != "" {
		data["guild_id"] = m.channel.guild
	}
	if session := s.gateway.sessionOf(m.channel.guild); session != nil {
		session.dispatch(event{name: name, intent: m.channel.intent(), data: marshal(data)})
	}
}
