package fakeslack

import (
	"context"
	"fmt"

	"puzzlebot/adapters/internal/fakechat"
)

func channelOf(p fakechat.Person) string { return "C" + p.Channel }
func userOf(p fakechat.Person) string    { return "U" + p.ID }
func teamOf(p fakechat.Person) string    { return "T" + p.Community }

// begin opens an exchange, if the app has the scope to hear of it. It returns
// the exchange's response URL and a timestamp for the person's own message.
func (s *Server) begin(x *exchange, from fakechat.Person, scope string) (responseURL, ts string, err error) {
	s.mu.Update(func() {
		if scope != "" && !s.hasScope(scope) {
			err = fmt.Errorf("fake Slack: the app lacks %s and hears nothing", scope)
			return
		}
		x.user, responseURL, ts = userOf(from), s.newHook(x), s.newTS()
	})
	return responseURL, ts, err
}

// ask sends the envelope of an exchange and waits for the first answer.
func (s *Server) ask(ctx context.Context, x *exchange, e envelope) (fakechat.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, fakechat.Patience)
	defer cancel()
	s.mu.Update(func() { s.waiting[x.place] = append(s.waiting[x.place], x) })
	err := s.send(ctx, e, x)
	if err == nil {
		select {
		case answer := <-x.answers:
			return answer, nil
		case <-ctx.Done():
			err = fmt.Errorf("fake Slack: waiting for an answer: %w", ctx.Err())
		}
	}
	s.mu.Update(func() { s.stopWaiting(x) })
	return fakechat.Message{}, err
}

// Command implements fakechat.Platform.
func (s *Server) Command(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	x := newExchange(place{channel: channelOf(from)})
	responseURL, _, err := s.begin(x, from, "commands")
	if err != nil {
		return fakechat.Message{}, err
	}
	return s.ask(ctx, x, envelope{Type: slashCommands, AcceptsPayload: true, Payload: Object{
		"command": CommandName, "text": rewrite(text), "response_url": responseURL, "trigger_id": "1.2.3",
		"team_id": teamOf(from), "channel_id": x.channel, "user_id": x.user, "user_name": from.Name,
		"api_app_id": "A1", "is_enterprise_install": "false",
	}})
}

// Mention implements fakechat.Platform. Only an answer in the mention's thread counts.
func (s *Server) Mention(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	x := newExchange(place{channel: channelOf(from)})
	_, ts, err := s.begin(x, from, "app_mentions:read")
	if err != nil {
		return fakechat.Message{}, err
	}
	x.thread = ts
	return s.ask(ctx, x, envelope{Type: eventsAPI, Payload: s.callback(teamOf(from), Object{
		"type": "app_mention", "channel": x.channel, "user": x.user, "ts": ts, "event_ts": ts,
		"text": "<@" + BotUser + "> " + rewrite(text),
	})})
}

// Direct implements fakechat.Platform.
func (s *Server) Direct(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	x := newExchange(place{channel: "D" + from.ID})
	_, ts, err := s.begin(x, from, "im:history")
	if err != nil {
		return fakechat.Message{}, err
	}
	return s.ask(ctx, x, envelope{Type: eventsAPI, Payload: s.callback(teamOf(from), Object{
		"type": "message", "channel": x.channel, "channel_type": "im", "user": x.user, "ts": ts, "event_ts": ts,
		"text": rewrite(text),
	})})
}

// Shortcut implements fakechat.Platform.
func (s *Server) Shortcut(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	x := newExchange(place{channel: channelOf(from)})
	responseURL, ts, err := s.begin(x, from, "commands")
	if err != nil {
		return fakechat.Message{}, err
	}
	payload := interaction("message_action", from, x, responseURL)
	payload["callback_id"], payload["message_ts"] = ShortcutID, ts
	payload["message"] = Object{"type": "message", "user": "U0AUTHOR", "ts": ts, "text": rewrite(text)}
	return s.ask(ctx, x, envelope{Type: interactive, Payload: payload})
}

func interaction(kind string, from fakechat.Person, x *exchange, responseURL string) Object {
	return Object{
		"type": kind, "response_url": responseURL, "trigger_id": "1.2.3", "api_app_id": "A1",
		"team": Object{"id": teamOf(from)}, "channel": Object{"id": x.channel},
		"user": Object{"id": x.user, "username": from.Name, "name": from.Name, "team_id": teamOf(from)},
	}
}

// Press implements fakechat.Platform.
func (s *Server) Press(ctx context.Context, from fakechat.Person, on fakechat.Message, label string) (fakechat.Message, error) {
	x, e, err := s.press(from, on, label)
	if err != nil {
		return fakechat.Message{}, err
	}
	return s.ask(ctx, x, e)
}

// PressIdle implements fakechat.Platform.
func (s *Server) PressIdle(ctx context.Context, from fakechat.Person, on fakechat.Message, label string) error {
	x, e, err := s.press(from, on, label)
	if err != nil {
		return err
	}
	s.mu.Update(func() { x.idle = true })
	if err := s.send(ctx, e, x); err != nil {
		return err
	}
	return s.awaitAck(ctx, x)
}

func (s *Server) press(from fakechat.Person, on fakechat.Message, label string) (*exchange, envelope, error) {
	action := actionFor(on, label)
	var pressed *message
	var now message
	s.mu.Update(func() {
		if pressed, _ = s.messages.Get(on.ID); pressed != nil {
			now = *pressed
		}
	})
	if action == nil || pressed == nil {
		return nil, envelope{}, fmt.Errorf("fake Slack: no button %q on a message %q", label, on.Text)
	}
	x := newExchange(now.place)
	x.pressed = pressed
	responseURL, _, err := s.begin(x, from, "")

	payload := interaction("block_actions", from, x, responseURL)
	container := Object{"type": "message", "message_ts": now.ID, "channel_id": x.channel, "is_ephemeral": now.Private}
	shown := Object{"type": "message", "bot_id": BotID, "ts": now.ID, "text": now.text, "blocks": now.blocks}
	if x.thread != "" {
		container["thread_ts"], shown["thread_ts"] = x.thread, x.thread
	}
	payload["container"], payload["actions"] = container, []Object{action}
	if !now.Private {
		payload["message"] = shown
	}
	return x, envelope{Type: interactive, Payload: payload}, err
}

func actionFor(on fakechat.Message, label string) Object {
	for _, row := range on.Buttons {
		for _, b := range row {
			if b.Label == label {
				return Object{
					"type": "button", "block_id": "row", "action_id": "button", "value": b.Payload,
					"text": Object{"type": "plain_text", "text": label},
				}
			}
		}
	}
	return nil
}
