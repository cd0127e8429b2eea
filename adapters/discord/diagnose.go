package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/bot"
)

const (
	endpointFact   = "an Interactions Endpoint URL is set, so commands and buttons go there and never reach the bot"
	endpointRemedy = "clear Interactions Endpoint URL on the app's General Information page in the Developer Portal"
	reachRemedy    = "check the network, any proxy variables and DISCORD_API_URL, then try again"
)

// warnOfEndpoint logs the one mistake under which the bot looks well and gets no commands.
func (a *Adapter) warnOfEndpoint(ctx context.Context) {
	if app, err := a.api.Application(ctx); err == nil && app.InteractionsEndpoint != "" {
		a.log.Warn(endpointFact, "remedy", endpointRemedy)
	}
}

// Diagnose checks the token, the app's settings and its commands, and gives the
// invite URL. It changes nothing and does not need Run.
func (a *Adapter) Diagnose(ctx context.Context) []adapters.Finding {
	defer a.api.CloseIdle()
	ctx, cancel := context.WithTimeout(ctx, a.timings.operation)
	defer cancel()

	self, err := a.api.Self(ctx)
	switch {
	case rest.Status(err) == http.StatusUnauthorized:
		return []adapters.Finding{{
			Fact:   "DISCORD_TOKEN was refused, so it is revoked or not a bot token",
			Remedy: gateway.TokenRemedy,
		}}
	case err != nil:
		return []adapters.Finding{unchecked("DISCORD_TOKEN", err)}
	}
	findings := []adapters.Finding{{Fact: "DISCORD_TOKEN belongs to the bot " + self.Username}}

	app, err := a.api.Application(ctx)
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
	if err == nil {
		findings = append(findings, checkInstallLink(app))
	}
	appID := cmp.Or(app.ID, self.ID)
	return append(findings, a.checkCommands(ctx, appID), adapters.Finding{Fact: "invite URL: " + inviteURL(appID)})
}

func (a *Adapter) checkCommands(ctx context.Context, appID string) adapters.Finding {
	registered, err := a.api.Commands(ctx, appID)
	if err != nil {
		return unchecked("the commands", err)
	}
	var missing []string
	for _, wanted := range commands(bot.Translate) {
		isWanted := func(c *discordgo.ApplicationCommand) bool { return c.Name == wanted.Name }
		if !slices.ContainsFunc(registered, isWanted) {
			missing = append(missing, wanted.Name)
		}
	}
	switch {
	case slices.Contains(missing, mainCommand):
		return adapters.Finding{
			Fact:   "/puzzle is not registered",
			Remedy: "run puzzlebot serve, which registers the commands when it connects",
		}
	case len(missing) > 0:
		return adapters.Finding{Fact: "/puzzle is registered; the next start adds " + strings.Join(missing, ", ")}
	default:
		return adapters.Finding{Fact: "/puzzle and the other commands are registered"}
	}
}

// DiagnoseChannel checks that a channel exists and would take a post from the
// bot. It posts nothing and does not need Run.
func (a *Adapter) DiagnoseChannel(ctx context.Context, channel string) (finding adapters.Finding) {
	defer a.api.CloseIdle()
	err := a.inChannel(ctx, channel, func(ctx context.Context) error {
		found, err := a.api.Channel(ctx, channel)
		if err == nil {
			finding = a.checkPosting(ctx, found)
		}
		return err
	})
	if err != nil {
		finding = adapters.Finding{Fact: "cannot be looked up: " + err.Error(), Remedy: reachRemedy}
		if known, ok := errors.AsType[*channelError](err); ok {
			finding = adapters.Finding{Fact: "cannot be looked up: " + known.cause.Error(), Remedy: known.remedy}
		}
	}
	finding.Fact = "the daily channel " + channel + " " + finding.Fact
	return finding
}

// checkPosting returns a Finding whose Fact lacks its subject.
func (a *Adapter) checkPosting(ctx context.Context, channel *discordgo.Channel) adapters.Finding {
	const textRemedy = "put the ID of a text channel, or of an open thread, in PUZZLEBOT_DAILY_CHANNELS"
	switch channel.Type {
	case discordgo.ChannelTypeGuildForum, discordgo.ChannelTypeGuildMedia:
		return adapters.Finding{Fact: "is a forum, which takes only threads", Remedy: textRemedy}
	case discordgo.ChannelTypeGuildCategory, discordgo.ChannelTypeGuildDirectory:
		return adapters.Finding{Fact: "is a list of channels or servers, which takes no posts", Remedy: textRemedy}
	default:
	}
	if channel.ThreadMetadata != nil && channel.ThreadMetadata.Locked {
		return adapters.Finding{Fact: "is a locked thread", Remedy: textRemedy}
	}
	allowed, err := a.mayPost(ctx, channel)
	switch {
	case err != nil:
		return adapters.Finding{Fact: "exists, but the bot's permissions there are unchecked: " + err.Error()}
	case !allowed:
		return adapters.Finding{Fact: "does not let the bot post", Remedy: writeRemedy}
	default:
		return adapters.Finding{Fact: "takes posts"}
	}
}

func (a *Adapter) mayPost(ctx context.Context, channel *discordgo.Channel) (bool, error) {
	if channel.GuildID == "" {
		return true, nil
	}
	self, err := a.api.Self(ctx)
	if err != nil {
		return false, err
	}
	governing := channel.ID
	needed := int64(discordgo.PermissionSendMessages)
	if channel.IsThread() {
		governing = channel.ParentID
		needed = discordgo.PermissionSendMessagesInThreads
	}
	granted, err := a.api.Permissions(ctx, self.ID, governing)
	return granted&(needed|discordgo.PermissionAdministrator) != 0, err
}

func unchecked(what string, err error) adapters.Finding {
	return adapters.Finding{Fact: fmt.Sprintf("could not check %s: %v", what, err), Remedy: reachRemedy}
}
