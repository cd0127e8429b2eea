package fakediscord

import (
	"context"
	"fmt"
	"maps"
	"path"
	"strings"

	"puzzlebot/adapters/internal/fakechat"
)

const (
	mention = "<@" + BotID + ">"
	// timeLayout is ISO 8601 as Discord writes it.
	timeLayout = "2006-01-02T15:04:05.000000-07:00"
)

// A Chat is a message that someone writes.
type Chat struct {
	Text  string
	Files []File
	// Embeds and Components are an app's, or the preview of a link.
	Embeds, Components []map[string]any
	// ReplyTo makes it a reply, with a ping, to the message with this ID: one of
	// the bot's, or an Exchange's. Any other is that of a deleted message of the bot's.
	ReplyTo string
	// Forward is a message that it forwards, and Sticker all that it shows.
	Forward *Chat
	Sticker bool
	// Deleted has it deleted before the bot can answer.
	Deleted bool
	// Unanswered fails the test if the bot answers.
	Unanswered bool
	// Fields are put in the event over the usual ones.
	Fields map[string]any
}

// Mention implements fakechat.Platform.
func (s *Server) Mention(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: mention + " "}.Paste(text)))
}

// Direct implements fakechat.Platform.
func (s *Server) Direct(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	from.Community = ""
	return answerOf(ctx)(s.Say(ctx, from, Chat{}.Paste(text)))
}

// Upload is Mention with an image.
func (s *Server) Upload(
	ctx context.Context, from fakechat.Person, text string, image []byte,
) (fakechat.Message, error) {
	file := File{ContentType: "image/png", Data: image}
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: mention + " " + text, Files: []File{file}}))
}

// UploadFile implements fakechat.Platform. Discord goes by the name alone.
func (s *Server) UploadFile(
	ctx context.Context, from fakechat.Person, text, name string, data []byte,
) (fakechat.Message, error) {
	types := map[string]string{
		".txt": "text/plain; charset=utf-8",
		".csv": "text/csv; charset=utf-8",
		".pdf": "application/pdf",
	}
	file := File{Name: name, ContentType: types[path.Ext(name)], Data: data}
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: mention + " " + text, Files: []File{file}}))
}

// Reply is Mention in reply to a message of the bot's.
func (s *Server) Reply(
	ctx context.Context, from fakechat.Person, to fakechat.Message, text string,
) (fakechat.Message, error) {
	return answerOf(ctx)(s.Say(ctx, from, Chat{Text: mention + " " + text, ReplyTo: to.ID}))
}

// Edit rewords the mention or direct message that got an answer, and waits for
// the answer's next version.
func (s *Server) Edit(
	ctx context.Context, _ fakechat.Person, answer fakechat.Message, text string,
) (fakechat.Message, error) {
	s.mu.Lock()
	m, known := s.messages.Get(answer.ID)
	s.mu.Unlock()
	if !known || m.question == nil {
		return answer, fmt.Errorf("%q does not answer a message", answer.Text)
	}
	if m.question.event.intent == intentGuildMessages {
		text = mention + " " + text
	}
	if err := m.question.Edit(ctx, text); err != nil {
		return answer, err
	}
	return s.AwaitEdit(ctx, answer)
}

// Say writes in the person's channel, or directly to the bot if they are in no server.
func (s *Server) Say(ctx context.Context, from fakechat.Person, chat Chat) (*Exchange, error) {
	s.mu.Lock()
	e := s.newExchange(from.ID, s.channelOf(from))
	e.deleted = chat.Deleted
	e.idle = chat.Unanswered
	e.replyTo = chat.ReplyTo
	e.fields = chat.Fields
	e.written = s.contentOf(chat)
	maps.Copy(e.written, object{
		"id": e.ID, "channel_id": e.channel.id, "author": user(from),
		"timestamp": s.now().UTC().Format(timeLayout), "edited_timestamp": nil,
	})
	intent := e.channel.intent()
	data := e.messageEvent()
	s.mu.Unlock()
	return e.send(ctx, "MESSAGE_CREATE", intent, data)
}

func (s *Server) contentOf(chat Chat) object {
	attachments := []object{}
	for _, f := range chat.Files {
		attachments = append(attachments, s.attachment(s.upload(f)))
	}
	content := object{
		"type": 0, "content": chat.Text,
		"attachments": attachments, "embeds": chat.Embeds, "components": chat.Components,
	}
	if chat.Forward != nil {
		content["message_reference"] = object{"type": 1, "message_id": s.newID()}
		content["message_snapshots"] = []object{{"message": s.contentOf(*chat.Forward)}}
	}
	if chat.Sticker {
		content["sticker_items"] = []object{{"id": "58", "name": "Wave", "format_type": 1}}
	}
	return content
}

// Edit changes the text of what was said.
func (e *Exchange) Edit(ctx context.Context, text string) error {
	e.server.mu.Lock()
	now := e.server.now()
	e.server.mu.Unlock()
	return e.update(ctx, object{"content": text, "edited_timestamp": now.UTC().Format(timeLayout)})
}

// Pin updates what was said without editing it, as Preview does.
func (e *Exchange) Pin(ctx context.Context) error { return e.update(ctx, object{"pinned": true}) }

// Preview adds the preview of a link.
func (e *Exchange) Preview(ctx context.Context, description string) error {
	return e.update(ctx, object{"embeds": []object{{"type": "link", "description": description}}})
}

func (e *Exchange) update(ctx context.Context, changes object) error {
	e.server.mu.Lock()
	maps.Copy(e.written, changes)
	data := marshal(e.messageEvent())
	updated := event{name: "MESSAGE_UPDATE", intent: e.channel.intent(), guild: e.channel.guild, data: data}
	e.server.mu.Unlock()
	return e.server.emit(ctx, updated)
}

func (e *Exchange) messageEvent() object {
	data := e.visible()
	if e.replyTo != "" {
		data["referenced_message"] = nil
		if m, own := e.server.messages.Get(e.replyTo); own {
			data["referenced_message"] = m.object()
		} else if other, known := e.server.exchanges.Get(e.replyTo); known {
			data["referenced_message"] = other.visible()
		}
	}
	if e.channel.guild != "" {
		data["guild_id"] = e.channel.guild
		data["member"] = object{"nick": nil}
	}
	maps.Copy(data, e.fields)
	return data
}

// visible is the message as a bot without the Message Content intent gets it.
func (e *Exchange) visible() object {
	data := maps.Clone(e.written)
	text := fmt.Sprint(e.written["content"])
	data["mentions"] = []object{}
	data["mention_roles"] = []string{}
	if e.replyTo != "" {
		data["type"] = 19
		data["message_reference"] = object{"type": 0, "message_id": e.replyTo}
	}
	if strings.Contains(text, "<@&"+BotRole+">") {
		data["mention_roles"] = []string{BotRole}
	}
	switch {
	case e.pingsBot() || strings.Contains(text, mention) || strings.Contains(text, "<@!"+BotID+">"):
		data["mentions"] = []object{botUser()}
	case e.channel.guild != "":
		data["content"] = ""
		data["attachments"] = []object{}
		data["embeds"] = []object{}
		data["components"] = []object{}
		if data["message_snapshots"] != nil {
			data["message_snapshots"] = []object{{"message": e.server.contentOf(Chat{})}}
		}
	}
	return data
}

// pingsBot is false for a reply to the answer to an interaction, which a webhook sent.
func (e *Exchange) pingsBot() bool {
	m, own := e.server.messages.Get(e.replyTo)
	if own {
		return !m.byWebhook
	}
	return e.replyTo != "" && !e.server.exchanges.Contains(e.replyTo) // a deleted message of the bot's
}
