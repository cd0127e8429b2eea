package fakediscord

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/adapters/internal/fakechat"
)

// Command implements fakechat.Platform.
func (s *Server) Command(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	return answerOf(ctx)(s.Invoke(ctx, from, "puzzle", map[string]string{"grid": text}))
}

// Mention implements fakechat.Platform.
func (s *Server) Mention(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: "<@" + BotID + "> " + text}))
}

// Direct implements fakechat.Platform.
func (s *Server) Direct(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	from.Community = ""
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: text}))
}

// Shortcut implements fakechat.Platform.
func (s *Server) Shortcut(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	command, err := s.AwaitCommand(ctx, "Solve puzzle")
	if err != nil {
		return fakechat.Message{}, err
	}
	target := s.newID()
	return answerOf(ctx)(s.command(ctx, from, command, object{"target_id": target, "resolved": object{
		"messages": object{target: object{"id": target, "content": text, "components": newerComponents()}},
	}}))
}

// Press implements fakechat.Platform.
func (s *Server) Press(ctx context.Context, from fakechat.Person, on fakechat.Message, label string) (fakechat.Message, error) {
	return answerOf(ctx)(s.press(ctx, from, on, label, false))
}

// PressIdle implements fakechat.Platform.
func (s *Server) PressIdle(ctx context.Context, from fakechat.Person, on fakechat.Message, label string) error {
	e, err := s.press(ctx, from, on, label, true)
	if err == nil {
		_, err = e.AwaitAcknowledgement(ctx)
	}
	return err
}

// Tap is Press without the wait.
func (s *Server) Tap(ctx context.Context, from fakechat.Person, on fakechat.Message, label string) (*Exchange, error) {
	return s.press(ctx, from, on, label, false)
}

func answerOf(ctx context.Context) func(*Exchange, error) (fakechat.Message, error) {
	return func(e *Exchange, err error) (fakechat.Message, error) {
		if err != nil {
			return fakechat.Message{}, err
		}
		return e.Await(ctx)
	}
}

// A Chat is a message that someone writes.
type Chat struct {
	Text string
	// Reply makes it a reply, with a ping, to a message of the bot's.
	Reply bool
	// Deleted has it deleted before the bot can answer.
	Deleted bool
	// Unanswered fails the test if the bot answers.
	Unanswered bool
	// Fields are put in the event over the usual ones.
	Fields map[string]any
}

// Say writes in the person's channel, or directly to the bot if they are in no
// server. As on Discord, the bot gets the text only where it is addressed.
func (s *Server) Say(ctx context.Context, from fakechat.Person, chat Chat) (*Exchange, error) {
	s.mu.Lock()
	e := s.newExchange(from.ID, s.channelOf(from))
	e.deleted, e.idle = chat.Deleted, chat.Unanswered
	s.mu.Unlock()

	data := object{
		"id": e.ID, "type": 0, "channel_id": e.channel.id, "author": user(from), "content": chat.Text,
		"mentions": []object{}, "mention_roles": []string{}, "timestamp": "2026-01-01T12:00:00.000000+00:00",
	}
	mentioned := chat.Reply || strings.Contains(chat.Text, "<@"+BotID+">") || strings.Contains(chat.Text, "<@!"+BotID+">")
	if mentioned {
		data["mentions"] = []object{botUser()}
	}
	if strings.Contains(chat.Text, "<@&"+BotRole+">") {
		data["mention_roles"] = []string{BotRole}
	}
	if chat.Reply {
		data["type"] = 19
		data["referenced_message"] = object{"id": s.newID(), "author": botUser(), "components": newerComponents()}
	}
	intent := intentDirectMessages
	if from.Community != "" {
		intent, data["guild_id"], data["member"] = intentGuildMessages, from.Community, object{"nick": nil}
		if !mentioned {
			data["content"] = ""
		}
	}
	maps.Copy(data, chat.Fields)
	return e.send(ctx, "MESSAGE_CREATE", intent, data)
}

// Invoke uses a slash command, once the bot has registered it.
func (s *Server) Invoke(ctx context.Context, from fakechat.Person, name string, options map[string]string) (*Exchange, error) {
	command, err := s.AwaitCommand(ctx, name)
	if err != nil {
		return nil, err
	}
	filled, err := command.fill(options)
	if err != nil {
		return nil, err
	}
	return s.command(ctx, from, command, object{"options": filled})
}

func (s *Server) command(ctx context.Context, from fakechat.Person, command Command, data object) (*Exchange, error) {
	data["id"], data["type"], data["name"] = "55", command.Type, command.Name
	s.mu.Lock()
	e := s.newExchange(from.ID, s.channelOf(from))
	interaction := e.interaction(2, from, data)
	s.mu.Unlock()
	return e.send(ctx, "INTERACTION_CREATE", 0, interaction)
}

func (s *Server) press(ctx context.Context, from fakechat.Person, on fakechat.Message, label string, idle bool) (*Exchange, error) {
	buttons := slices.Concat(on.Buttons...)
	i := slices.IndexFunc(buttons, func(b fakechat.Button) bool { return b.Label == label })
	s.mu.Lock()
	m, known := s.messages.Get(on.ID)
	if i < 0 || !known || cmp.Or(m.viewer, from.ID) != from.ID {
		s.mu.Unlock()
		return nil, fmt.Errorf("%s sees no button %q on %q", from.Name, label, on.Text)
	}
	e := s.newExchange(from.ID, m.channel)
	e.pressed, e.idle = m, idle
	interaction := e.interaction(3, from, object{"component_type": 2, "custom_id": buttons[i].Payload})
	pressed := m.object()
	s.mu.Unlock()
	pressed["components"] = newerComponents()
	interaction["message"] = pressed
	return e.send(ctx, "INTERACTION_CREATE", 0, interaction)
}

func (e *Exchange) interaction(kind int, from fakechat.Person, data object) object {
	interaction := object{
		"id": e.ID, "type": kind, "application_id": AppID, "token": e.token(), "version": 1, "locale": "en-GB",
		"channel_id": e.channel.id, "channel": object{"id": e.channel.id}, "data": data,
		"app_permissions": strconv.FormatInt(int64(everyPermission&^e.channel.denied), 10),
	}
	if e.channel.guild == "" {
		interaction["user"] = user(from)
	} else {
		interaction["guild_id"], interaction["member"] = e.channel.guild, object{"user": user(from), "nick": nil}
	}
	return interaction
}

func user(p fakechat.Person) object {
	return object{"id": p.ID, "username": "user" + p.ID, "global_name": p.Name, "discriminator": "0"}
}

// newerComponents are of types that discordgo cannot decode. Every message that
// an event quotes has them, so that no test passes by their absence.
func newerComponents() []object {
	return []object{{"type": 17, "components": []object{{"type": 10, "content": "a text display"}}}}
}
