package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

// The calls for which discordgo has a method.

// Self returns the bot's user.
func (c *Client) Self(ctx context.Context) (*discordgo.User, error) {
	return fetch(ctx, c, route{key: "self"}, func(s *discordgo.Session) (*discordgo.User, error) {
		return s.User("@me")
	})
}

// Gateway returns the gateway's URL.
func (c *Client) Gateway(ctx context.Context) (string, error) {
	return fetch(ctx, c, route{key: "gateway"}, func(s *discordgo.Session) (string, error) { return s.Gateway() })
}

// GatewayBot returns the gateway's URL and how many sessions are left for the day.
func (c *Client) GatewayBot(ctx context.Context) (*discordgo.GatewayBotResponse, error) {
	return fetch(ctx, c, route{key: "gateway bot"}, func(s *discordgo.Session) (*discordgo.GatewayBotResponse, error) {
		return s.GatewayBot()
	})
}

// Channel looks a channel up.
func (c *Client) Channel(ctx context.Context, id string) (*discordgo.Channel, error) {
	return fetch(ctx, c, route{key: "channel " + id}, func(s *discordgo.Session) (*discordgo.Channel, error) {
		return s.Channel(id)
	})
}

// Permissions works out what a user may do in a server's channel that is not a thread.
func (c *Client) Permissions(ctx context.Context, user, channel string) (int64, error) {
	return fetch(ctx, c, route{key: "channel " + channel}, func(s *discordgo.Session) (int64, error) {
		return s.UserChannelPermissions(user, channel)
	})
}

// Commands lists the application's global commands.
func (c *Client) Commands(ctx context.Context, app string) ([]*discordgo.ApplicationCommand, error) {
	return fetch(ctx, c, route{key: "commands"}, func(s *discordgo.Session) ([]*discordgo.ApplicationCommand, error) {
		return s.ApplicationCommands(app, "")
	})
}

// ErrUnconfirmed marks a failure of Respond that Discord may have accepted all the same.
var ErrUnconfirmed = errors.New("the acknowledgement was not confirmed, though it may have arrived")

// Respond acknowledges an interaction, and gives each attempt the timeout.
func (c *Client) Respond(
	ctx context.Context, i *discordgo.Interaction, response *discordgo.InteractionResponse, timeout time.Duration,
) error {
	unconfirmed := false
	err := c.do(ctx, route{interaction: i.Token, timeout: timeout}, func(s *discordgo.Session) error {
		err := s.InteractionRespond(i, response)
		unconfirmed = unconfirmed || mayHaveArrived(err)
		return err
	})
	switch {
	case err == nil || !unconfirmed:
		return err
	case Code(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		return nil // by an earlier attempt
	default:
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
}

// DeleteResponse deletes the message that Respond made.
func (c *Client) DeleteResponse(ctx context.Context, i *discordgo.Interaction) error {
	return c.do(ctx, route{interaction: i.Token}, func(s *discordgo.Session) error {
		return s.InteractionResponseDelete(i)
	})
}

// The calls whose discordgo methods lack a field that the types in bodies.go have.

// Application returns the bot's application.
func (c *Client) Application(ctx context.Context) (Application, error) {
	url := discordgo.EndpointApplication("@me")
	return request[Application](ctx, c, route{key: "application"}, http.MethodGet, url, nil)
}

// SetCommands replaces the application's global commands.
func (c *Client) SetCommands(ctx context.Context, app string, commands []Command) error {
	url := discordgo.EndpointApplicationGlobalCommands(app)
	_, err := request[[]created](ctx, c, route{key: "set commands"}, http.MethodPut, url, commands)
	return err
}

// Post returns the ID of the new message. The nonce makes a retry safe.
func (c *Client) Post(ctx context.Context, channel, nonce string, m Message) (string, error) {
	m.Nonce = nonce
	m.EnforceNonce = true
	url := discordgo.EndpointChannelMessages(channel)
	posted, err := request[created](ctx, c, route{key: "post " + channel}, http.MethodPost, url, m)
	return posted.ID, err
}

// Edit replaces a message that Post made.
func (c *Client) Edit(ctx context.Context, channel, id string, m Message) error {
	return c.edit(ctx, route{key: "edit " + channel}, channel, id, m)
}

// EditOld is Edit for a message that may be over an hour old. Discord limits
// those edits apart, and a wait for that limit must not hold up the others.
func (c *Client) EditOld(ctx context.Context, channel, id string, m Message) error {
	return c.edit(ctx, route{key: "edit old " + channel}, channel, id, m)
}

func (c *Client) edit(ctx context.Context, r route, channel, id string, m Message) error {
	_, err := request[created](ctx, c, r, http.MethodPatch, discordgo.EndpointChannelMessage(channel, id), m)
	return err
}

// FollowUp adds a message to an acknowledged interaction and returns its ID.
func (c *Client) FollowUp(ctx context.Context, i *discordgo.Interaction, m Message) (string, error) {
	r := route{interaction: i.Token, unrepeatable: true}
	posted, err := request[created](ctx, c, r, http.MethodPost, discordgo.EndpointFollowupMessage(i.AppID, i.Token), m)
	return posted.ID, err
}

// EditResponse replaces a follow-up, or the message "@original".
func (c *Client) EditResponse(ctx context.Context, i *discordgo.Interaction, id string, m Message) error {
	url := discordgo.EndpointWebhookMessage(i.AppID, i.Token, id)
	_, err := request[created](ctx, c, route{interaction: i.Token}, http.MethodPatch, url, m)
	return err
}
