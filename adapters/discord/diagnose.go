package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/discord/internal/rest"
)

// permissions are the least with which the bot can reply, in threads too, and
// show pictures.
const permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionSendMessagesInThreads | discordgo.PermissionReadMessageHistory |
	discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles

const (
	endpointFact   = "an Interactions Endpoint URL is set, so commands and buttons go there and never reach the bot"
	endpointRemedy = "clear Interactions Endpoint URL on the app's General Information page in the Developer Portal"
	reachRemedy    = "check the network, any proxy variables and DISCORD_API_URL, then try again"
)

func inviteURL(appID string) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", appID, permissions)
}

type application struct {
	ID                   string `json:"id"`
	InteractionsEndpoint string `json:"interactions_endpoint_url"`
	RequiresCodeGrant    bool   `json:"bot_require_code_grant"`
}

func (a *Adapter) application(ctx context.Context) (app application, err error) {
	err = a.api.Get(ctx, "/applications/@me", &app)
	return app, err
}

// warnOfEndpoint logs the one mistake under which the bot looks well and gets no commands.
func (a *Adapter) warnOfEndpoint(ctx context.Context) {
	if app, err := a.application(ctx); err == nil && app.InteractionsEndpoint != "" {
		a.log.Warn(endpointFact, "remedy", endpointRemedy)
	}
}

// Diagnose checks the token, the app's settings and its commands, and gives the
// invite URL. It changes nothing and does not need Run.
func (a *Adapter) Diagnose(ctx context.Context) []adapters.Finding {
	defer a.api.CloseIdle()
	ctx, cancel := context.WithTimeout(ctx, a.timings.errand)
	defer cancel()

	var self user
	switch err := a.api.Get(ctx, "/users/@me", &self); {
	case rest.Status(err) == http.StatusUnauthorized:
		return []adapters.Finding{{Fact: "DISCORD_TOKEN was refused, so it is revoked or not a bot token", Remedy: gateway.TokenRemedy}}
	case err != nil:
		return []adapters.Finding{unchecked("DISCORD_TOKEN", err)}
	}
	findings := []adapters.Finding{{Fact: "DISCORD_TOKEN belongs to the bot " + self.Username}}

	app, err := a.application(ctx)
	switch {
	case err != nil:
		findings = append(findings, unchecked("the Interactions Endpoint URL", err))
	case app.InteractionsEndpoint != "":
		findings = append(findings, adapters.Finding{Fact: endpointFact, Remedy: endpointRemedy})
	default:
		findings = append(findings, adapters.Finding{Fact: "no Interactions Endpoint URL is set"})
	}
	if app.RequiresCodeGrant {
		findings = append(findings, adapters.Finding{
			Fact:   "the app requires an OAuth2 code grant, so the invite URL will not work",
			Remedy: "turn off Requires OAuth2 Code Grant on the app's Bot page in the Developer Portal",
		})
	}
	appID := cmp.Or(app.ID, self.ID)
	return append(findings, a.checkCommands(ctx, appID), adapters.Finding{Fact: "invite URL: " + inviteURL(appID)})
}

func (a *Adapter) checkCommands(ctx context.Context, appID string) adapters.Finding {
	var registered []command
	if err := a.api.Get(ctx, commandsPath(appID), &registered); err != nil {
		return unchecked("the commands", err)
	}
	var missing []string
	for _, wanted := range commands() {
		if !slices.ContainsFunc(registered, func(c command) bool { return c.Name == wanted.Name }) {
			missing = append(missing, wanted.Name)
		}
	}
	switch {
	case slices.Contains(missing, mainCommand):
		return adapters.Finding{Fact: "/puzzle is not registered", Remedy: "run puzzlebot serve, which registers the commands when it connects"}
	case len(missing) > 0:
		return adapters.Finding{Fact: "/puzzle is registered; the next start adds " + strings.Join(missing, ", ")}
	default:
		return adapters.Finding{Fact: "/puzzle and the other commands are registered"}
	}
}

func unchecked(what string, err error) adapters.Finding {
	return adapters.Finding{Fact: fmt.Sprintf("could not check %s: %v", what, err), Remedy: reachRemedy}
}
