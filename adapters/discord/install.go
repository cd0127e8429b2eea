package discord

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord/internal/rest"
)

// A permission is named as in the Developer Portal.
type permission struct {
	bit  uint64
	name string
}

// permissions are the least with which the bot can reply, in threads too, and show pictures.
func permissions() []permission {
	return []permission{
		{discordgo.PermissionViewChannel, "View Channels"},
		{discordgo.PermissionSendMessages, "Send Messages"},
		{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"},
		{discordgo.PermissionAttachFiles, "Attach Files"},
		{discordgo.PermissionReadMessageHistory, "Read Message History"},
	}
}

func inviteURL(appID string) string {
	var bits uint64
	for _, p := range permissions() {
		bits |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", appID, bits)
}

// checkInstallLink looks at what the Install Link and the profile's Add App
// button give a server. A new app's give it commands and no bot.
func checkInstallLink(app rest.Application) adapters.Finding {
	params := app.Installs[guildInstall].Params
	if params == nil || app.CustomInstallURL != "" {
		return adapters.Finding{Fact: "Discord provides no Install Link for servers, so they need the invite URL"}
	}
	fact := "the Install Link adds the bot without all its permissions"
	var missing []string
	if !slices.Contains(params.Scopes, "bot") { // which brings applications.commands with it
		fact = "the Install Link adds no bot, so its servers get commands but no mentions, daily post or settings"
		missing = append(missing, "the scope bot")
	}
	granted, _ := strconv.ParseUint(params.Permissions.String(), 10, 64) // none, if it is missing
	for _, p := range permissions() {
		if granted&(p.bit|discordgo.PermissionAdministrator) == 0 {
			missing = append(missing, p.name)
		}
	}
	if len(missing) == 0 {
		return adapters.Finding{Fact: "the Install Link adds the bot with its permissions"}
	}
	return adapters.Finding{Fact: fact, Remedy: "on the app's Installation page in the Developer Portal, " +
		"under Default Install Settings and Guild Install, add " + strings.Join(missing, ", ")}
}
