package fakediscord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

// A Permission is something the bot may do in a channel.
type Permission int64

// The permissions that the fake enforces. A channel starts with them all.
const (
	ViewChannel        Permission = 1 << 10
	SendMessages       Permission = 1 << 11
	AttachFiles        Permission = 1 << 15
	ReadMessageHistory Permission = 1 << 16
	SendInThreads      Permission = 1 << 38

	everyPermission = ViewChannel | SendMessages | AttachFiles | ReadMessageHistory | SendInThreads
)

// A Kind is a type of channel in a server.
type Kind int

// The kinds that the fake knows. A channel starts as Text.
const (
	Text     Kind = 0
	Category Kind = 4
	Thread   Kind = 11
	Forum    Kind = 15
)

type channel struct {
	id     string
	guild  string // empty for a direct channel
	kind   Kind
	parent string // of a Thread
	denied Permission
	posts  []fakechat.Message // made unasked, and not yet awaited

	limit, used int // messages in a window, if limit is not 0
	window      time.Duration
	resets      time.Time
	oldEdits    callLimit
}

func (s *Server) channel(id string) *channel {
	if s.channels[id] == nil {
		s.channels[id] = &channel{id: id, guild: Guild}
	}
	return s.channels[id]
}

// channelOf is the person's channel, or their direct one if they are in no server.
func (s *Server) channelOf(from fakechat.Person) *channel {
	id := from.Channel
	if from.Community == "" {
		id = "9" + from.ID
	}
	c := s.channel(id)
	c.guild = from.Community
	return c
}

func (c *channel) intent() int {
	if c.guild == "" {
		return intentDirectMessages
	}
	return intentGuildMessages
}

// Place puts a channel in a server before anyone has spoken in it.
func (s *Server) Place(channel, guild string) {
	s.mu.Update(func() { s.channel(channel).guild = guild })
}

// SetKind changes what a channel is. A Thread needs its parent.
func (s *Server) SetKind(channel string, kind Kind, parent string) {
	s.mu.Update(func() {
		c := s.channel(channel)
		c.kind = kind
		c.parent = parent
	})
}

// Deny takes permissions from the bot in a channel, and restores the others.
func (s *Server) Deny(channel string, denied Permission) {
	s.mu.Update(func() { s.channel(channel).denied = denied })
}

// AwaitPost implements fakechat.Platform.
func (s *Server) AwaitPost(ctx context.Context, channel string) (post fakechat.Message, err error) {
	err = s.mu.Await(ctx, "a post in channel "+channel, func() bool {
		c := s.channel(channel)
		if len(c.posts) == 0 {
			return false
		}
		post, c.posts = c.posts[0], c.posts[1:]
		return true
	})
	return post, err
}

func (s *Server) getChannel(r request) response {
	c := s.channel(r.PathValue("channel_id"))
	switch {
	case c.denied&ViewChannel != 0, s.removedFrom[c.guild]:
		return failure(http.StatusForbidden, 50001, "Missing Access")
	case c.guild == "":
		return ok(object{"id": c.id, "type": 1})
	case c.kind == Thread:
		return ok(object{
			"id": c.id, "type": c.kind, "guild_id": c.guild,
			"parent_id": c.parent, "thread_metadata": object{"locked": false},
		})
	default:
		return ok(object{"id": c.id, "type": c.kind, "guild_id": c.guild, "permission_overwrites": []object{
			{"id": c.guild, "type": 0, "allow": "0", "deny": fmt.Sprint(c.denied)},
		}})
	}
}

func getGuild(r request) response {
	id := r.PathValue("guild_id")
	return ok(object{"id": id, "owner_id": "1", "roles": []object{
		{"id": id, "permissions": "0"}, {"id": BotRole, "permissions": fmt.Sprint(everyPermission)},
	}})
}

func getBotMember(request) response { return ok(object{"user": botUser(), "roles": []string{BotRole}}) }

// refusal is the channel's answer to a draft that the bot may not show there.
func (c *channel) refusal(d *draft) (answer response, refused bool) {
	switch {
	case len(d.file) > maxFile:
		return failure(http.StatusRequestEntityTooLarge, 40005, "Request entity too large"), true
	case d.file != nil && c.denied&AttachFiles != 0:
		return missingPermissions(), true
	default:
		return response{}, false
	}
}

func missingPermissions() response {
	return failure(http.StatusForbidden, 50013, "Missing Permissions")
}

func (s *Server) createMessage(r request) response {
	d, err := readDraft(r.payload, r.files)
	if err == nil && (d.Content == nil || d.Flags&flagEphemeral != 0) {
		err = errors.New("a channel's message needs content and cannot be ephemeral")
	}
	if err != nil {
		return s.invalid(r, err)
	}
	if earlier, known := s.nonces.Get(d.Nonce); known && d.EnforceNonce {
		return earlier.response()
	}
	c := s.channel(r.PathValue("channel_id"))
	var replyTo string
	if d.Reference != nil {
		replyTo = d.Reference.MessageID
	}
	// An answer that is not a reply shows what it answers only by its nonce.
	question, asked := s.exchanges.Get(cmp.Or(replyTo, d.Nonce))
	post, posted := s.messages.Get(replyTo)
	exists := asked && !question.deleted || posted && post.viewer == "" && !post.details.Deleted
	switch {
	case c.denied&ViewChannel != 0, s.removedFrom[c.guild]:
		return failure(http.StatusForbidden, 50001, "Missing Access")
	case c.kind == Category || c.kind == Forum:
		return failure(http.StatusBadRequest, 50008, "Cannot send messages in a non-text channel")
	case c.denied&SendMessages != 0, c.kind == Thread && s.channel(c.parent).denied&SendInThreads != 0:
		return missingPermissions()
	case replyTo != "" && c.denied&ReadMessageHistory != 0:
		return failure(http.StatusBadRequest, 160002, "Cannot reply without permission to read message history")
	case asked && question.channel != c, posted && post.channel != c:
		return s.invalid(r, errors.New("the message that it answers is in another channel"))
	case replyTo != "" && !exists:
		if strict := d.Reference.FailIfNotExists; strict == nil || *strict {
			return invalidField("message_reference", "Unknown message")
		}
		replyTo = ""
	}
	if answer, refused := c.refusal(d); refused {
		return answer
	}
	m := s.newMessage(c)
	m.details.ReplyTo = replyTo
	if d.Nonce != "" {
		s.nonces.Add(d.Nonce, m)
	}
	shown := m.edit(d)
	if asked && !question.lostAnswer() {
		m.question = question
		question.answerWith(shown)
	} else {
		c.posts = append(c.posts, shown)
	}
	s.announce(m)
	return m.response()
}

func (s *Server) editMessage(r request) response {
	m, known := s.messages.Get(r.PathValue("message_id"))
	if !known || m.viewer != "" || m.channel.id != r.PathValue("channel_id") {
		return s.reject(r, http.StatusNotFound, 10008, "Unknown Message")
	}
	switch c := m.channel; {
	case c.denied&ViewChannel != 0, s.removedFrom[c.guild]:
		return failure(http.StatusForbidden, 50001, "Missing Access")
	case m.details.Deleted:
		return failure(http.StatusNotFound, 10008, "Unknown Message")
	case s.now().Sub(m.made) > time.Hour:
		if wait := c.oldEdits.admit(oldEdits, oldEditWindow); wait > 0 {
			return tooManyOldEdits(wait)
		}
	}
	return s.withDraft(r, r.payload, m.channel, func(d *draft) response {
		m.edit(d)
		s.announce(m)
		return m.response()
	})
}

// withDraft calls show if the body is valid and the channel allows it.
func (s *Server) withDraft(r request, payload json.RawMessage, c *channel, show func(*draft) response) response {
	d, err := readDraft(payload, r.files)
	if err != nil {
		return s.invalid(r, err)
	}
	if answer, refused := c.refusal(d); refused {
		return answer
	}
	return show(d)
}
