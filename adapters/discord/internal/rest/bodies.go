package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/internal/upload"
)

// An Application has the endpoint URL and the install settings that discordgo's lacks.
type Application struct {
	ID                   string `json:"id"`
	InteractionsEndpoint string `json:"interactions_endpoint_url"`
	RequiresCodeGrant    bool   `json:"bot_require_code_grant"`
	CustomInstallURL     string `json:"custom_install_url"`
	// Installs are the Default Install Settings, by the way of adding the app.
	Installs map[string]struct {
		Params *InstallParams `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

// InstallParams are what the Install Link asks for.
type InstallParams struct {
	Scopes      []string    `json:"scopes"`
	Permissions json.Number `json:"permissions"`
}

// A Command adds where it can be used, and to whom the app can be added.
type Command struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// A Message is a new one or an edit, on any endpoint. discordgo has a type for
// each, but none with a nonce or an attachment's description.
type Message struct {
	Content string `json:"content"`
	// An edit keeps whatever it does not name, so the lists are sent even when empty.
	Components      []discordgo.MessageComponent     `json:"components"`
	Attachments     []Attachment                     `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`

	Flags        discordgo.MessageFlags      `json:"flags,omitempty"`
	Reference    *discordgo.MessageReference `json:"message_reference,omitempty"`
	Nonce        string                      `json:"nonce,omitempty"`
	EnforceNonce bool                        `json:"enforce_nonce,omitempty"`

	// File is uploaded as file 0.
	File *upload.File `json:"-"`
}

// An Attachment describes a Message's File.
type Attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// created is all that is read of what a call has made.
type created struct {
	ID string `json:"id"`
}

// encode gives JSON, or a form for a Message with a File.
func encode(body any) (contentType string, data []byte, err error) {
	if m, ok := body.(Message); ok && m.File != nil {
		file := &discordgo.File{Name: m.File.Name, ContentType: m.File.MediaType, Reader: bytes.NewReader(m.File.Data)}
		return discordgo.MultipartBodyWithJSON(m, []*discordgo.File{file})
	}
	if body != nil {
		data, err = json.Marshal(body)
	}
	return "application/json", data, err
}

// request makes a call with a body and a result of our own types.
func request[T any](ctx context.Context, c *Client, r route, method, url string, body any) (result T, err error) {
	contentType, data, err := encode(body)
	if err != nil {
		return result, err
	}
	response, err := fetch(ctx, c, r, func(s *discordgo.Session) ([]byte, error) {
		return s.RequestWithLockedBucket(method, url, contentType, data, s.Ratelimiter.LockBucket(r.key), 0)
	})
	if err != nil || len(response) == 0 {
		return result, err
	}
	if err := json.Unmarshal(response, &result); err != nil {
		return result, fmt.Errorf("the answer to a %s is not Discord's JSON", method)
	}
	return result, nil
}
