package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// These types hold the few fields that the adapter reads. discordgo's own fail to
// decode, and lose the whole event, when any message in it has a component newer
// than the library.

type user struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type member struct {
	Nick string `json:"nick"`
	User user   `json:"user"`
}

func displayName(u user, m member) string { return cmp.Or(m.Nick, u.GlobalName, u.Username) }

type ready struct {
	User        user `json:"user"`
	Application struct {
		ID string `json:"id"`
	} `json:"application"`
}

// A guild is the data of GUILD_CREATE, or of GUILD_ROLE_CREATE with one Role.
type guild struct {
	ID      string `json:"id"`
	Roles   []role `json:"roles"`
	GuildID string `json:"guild_id"`
	Role    role   `json:"role"`
}

type role struct {
	ID   string `json:"id"`
	Tags struct {
		BotID string `json:"bot_id"`
	} `json:"tags"`
}

type message struct {
	ID           string                `json:"id"`
	Type         discordgo.MessageType `json:"type"`
	GuildID      string                `json:"guild_id"`
	ChannelID    string                `json:"channel_id"`
	WebhookID    string                `json:"webhook_id"`
	Author       user                  `json:"author"`
	Member       member                `json:"member"`
	Content      string                `json:"content"`
	Mentions     []user                `json:"mentions"`
	MentionRoles []string              `json:"mention_roles"`
	Embeds       []struct {
		Description string `json:"description"`
	} `json:"embeds"`
	Snapshots []struct {
		Message message `json:"message"`
	} `json:"message_snapshots"`
}

// fromPerson leaves out bots, webhooks, and notices such as that of a pin.
func (m message) fromPerson() bool {
	written := m.Type == discordgo.MessageTypeDefault || m.Type == discordgo.MessageTypeReply
	return written && m.Author.ID != "" && !m.Author.Bot && m.WebhookID == ""
}

// quotation is the text that a message shows: its own, or else that of the
// message it forwards or of its embed.
func (m message) quotation() string {
	switch {
	case m.Content == "" && len(m.Snapshots) > 0:
		return m.Snapshots[0].Message.quotation()
	case m.Content == "" && len(m.Embeds) > 0:
		return m.Embeds[0].Description
	default:
		return m.Content
	}
}

type interaction struct {
	ID             string                    `json:"id"`
	Type           discordgo.InteractionType `json:"type"`
	Token          string                    `json:"token"`
	AppID          string                    `json:"application_id"`
	AppPermissions string                    `json:"app_permissions"`
	GuildID        string                    `json:"guild_id"`
	ChannelID      string                    `json:"channel_id"`
	Member         member                    `json:"member"` // in a server
	User           user                      `json:"user"`   // elsewhere
	Data           struct {
		Name     string   `json:"name"`
		Options  []option `json:"options"`
		CustomID string   `json:"custom_id"`
		TargetID string   `json:"target_id"`
		Resolved struct {
			Messages map[string]message `json:"messages"`
		} `json:"resolved"`
	} `json:"data"`
}

type option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (i interaction) isPress() bool { return i.Type == discordgo.InteractionMessageComponent }

// mayAttach is true unless Discord has said otherwise.
func (i interaction) mayAttach() bool {
	permissions, _ := strconv.ParseUint(i.AppPermissions, 10, 64)
	return permissions == 0 || permissions&discordgo.PermissionAttachFiles != 0
}

// decode reports whether data is usable. A field of an unexpected type is left
// empty, and costs nothing else.
func decode[Event any](data json.RawMessage) (event Event, ok bool) {
	err := json.Unmarshal(data, &event)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return event, err == nil || mistyped
}
