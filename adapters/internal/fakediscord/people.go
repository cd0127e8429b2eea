package fakediscord

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"puzzlebot/adapters/internal/fakechat"
)

// Command implements fakechat.Platform.
func (s *Server) Command(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	return answerOf(ctx)(s.Type(ctx, from, "/puzzle "+text))
}

// Shortcut implements fakechat.Platform.
func (s *Server) Shortcut(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	return s.ShortcutOn(ctx, from, Chat{Text: text})
}

// ShortcutOn uses the message command on somebody's message, and waits for the answer.
func (s *Server) ShortcutOn(ctx context.Context, from fakechat.Person, chat Chat) (fakechat.Message, error) {
	command, err := s.AwaitCommand(ctx, "Solve puzzle")
	if err != nil {
		return fakechat.Message{}, err
	}
	s.mu.Lock()
	id := s.newID()
	target := s.contentOf(chat)
	s.mu.Unlock()
	target["id"] = id
	target["components"] = append(newerComponents(), chat.Components...)
	data := object{"target_id": id, "resolved": object{"messages": object{id: target}}}
	return answerOf(ctx)(s.command(ctx, from, command, data))
}

// Press implements fakechat.Platform.
func (s *Server) Press(
	ctx context.Context, from fakechat.Person, on fakechat.Message, label string,
) (fakechat.Message, error) {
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

// Pick implements fakechat.Platform.
func (s *Server) Pick(
	ctx context.Context, from fakechat.Person, on fakechat.Message, channel string,
) (fakechat.Message, error) {
	picker, ok := on.Picker()
	if !ok {
		return fakechat.Message{}, fmt.Errorf("%q has no menu of channels", on.Text)
	}
	data := object{"component_type": channelMenu, "custom_id": picker.Payload, "values": []string{channel}}
	return answerOf(ctx)(s.use(ctx, from, on, data, false))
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

// Invoke uses a slash command, once the bot has registered it.
func (s *Server) Invoke(
	ctx context.Context, from fakechat.Person, name string, options map[string]string,
) (*Exchange, error) {
	command, err := s.AwaitCommand(ctx, name)
	if err != nil {
		return nil, err
	}
	filled, err := command.fill(options)
	if err != nil {
		return nil, err
	}
	data := object{}
	for _, option := range filled {
		data["options"] = filled
		if id := fmt.Sprint(option["value"]); option["type"] == attachmentOption {
			s.mu.Update(func() { data["resolved"] = object{"attachments": object{id: s.attachment(id)}} })
		}
	}
	return s.command(ctx, from, command, data)
}

func (s *Server) command(ctx context.Context, from fakechat.Person, command Command, data object) (*Exchange, error) {
	data["id"] = "55"
	data["type"] = command.Type
	data["name"] = command.Name
	s.mu.Lock()
	e := s.newExchange(from.ID, s.channelOf(from))
	interaction := e.interaction(2, from, data)
	s.mu.Unlock()
	return e.send(ctx, "INTERACTION_CREATE", 0, interaction)
}

func (s *Server) press(
	ctx context.Context, from fakechat.Person, on fakechat.Message, label string, idle bool,
) (*Exchange, error) {
	buttons := slices.Concat(on.Buttons...)
	i := slices.IndexFunc(buttons, func(b fakechat.Button) bool { return b.Label == label && !b.PicksChannel })
	if i < 0 {
		return nil, fmt.Errorf("%q has no button %q", on.Text, label)
	}
	return s.use(ctx, from, on, object{"component_type": 2, "custom_id": buttons[i].Payload}, idle)
}

// use sends the interaction of one of a message's components.
func (s *Server) use(
	ctx context.Context, from fakechat.Person, on fakechat.Message, data object, idle bool,
) (*Exchange, error) {
	s.mu.Lock()
	m, known := s.messages.Get(on.ID)
	if !known || cmp.Or(m.viewer, from.ID) != from.ID {
		s.mu.Unlock()
		return nil, fmt.Errorf("%s does not see %q", from.Name, on.Text)
	}
	e := s.newExchange(from.ID, m.channel)
	e.pressed = m
	e.idle = idle
	interaction := e.interaction(3, from, data)
	s.mu.Unlock()
	return e.send(ctx, "INTERACTION_CREATE", 0, interaction)
}

func (e *Exchange) interaction(kind int, from fakechat.Person, data object) object {
	interaction := object{
		"id": e.ID, "type": kind, "application_id": AppID, "token": e.token(), "version": 1,
		"locale":     cmp.Or(from.Locale, "en-GB"),
		"channel_id": e.channel.id, "channel": object{"id": e.channel.id}, "data": data,
		"app_permissions": strconv.FormatInt(int64(everyPermission&^e.channel.denied), 10),
	}
	if e.pressed != nil {
		interaction["message"] = e.pressed.object()
	}
	if e.channel.guild == "" {
		interaction["user"] = user(from)
		interaction["authorizing_integration_owners"] = object{"0": "0"}
	} else {
		interaction["guild_id"] = e.channel.guild
		interaction["member"] = object{"user": user(from), "nick": nil, "permissions": permissionsOf(from)}
		interaction["authorizing_integration_owners"] = object{"0": e.channel.guild}
		if e.server.removedFrom[e.channel.guild] {
			interaction["authorizing_integration_owners"] = object{"1": from.ID} // it is on their own account
		}
		interaction["guild_locale"] = "en-US"
	}
	return interaction
}

// permissionsOf gives everyone a moderator's permissions, and bits beyond the
// precision of a float, so that only the right bit can make an admin.
func permissionsOf(p fakechat.Person) string {
	const administrator, manageServer = 1 << 3, 1 << 5
	granted := int64(1<<54-1) &^ administrator
	if !p.Admin {
		granted &^= manageServer
	}
	return strconv.FormatInt(granted, 10)
}

func user(p fakechat.Person) object {
	return object{"id": p.ID, "username": "user" + p.ID, "global_name": p.Name, "discriminator": "0"}
}

// newerComponents are of types that discordgo cannot decode. Every message that
// an event quotes has them, so that no test passes by their absence.
func newerComponents() []object {
	return []object{{"type": 17, "components": []object{{"type": 14, "divider": true}, {"type": 99}}}}
}
