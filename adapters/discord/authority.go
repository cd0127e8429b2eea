package discord

import (
	"context"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// guildInstall is the key, among the ways to add an app, of adding it to a server.
const guildInstall = "0"

// authority is nil outside a server.
func (r *router) authority(i interaction) *chat.Authority {
	if i.GuildID == "" {
		return nil
	}
	manages, err := i.managesGuild()
	return &chat.Authority{
		Account:    r.botID,
		Check:      func(context.Context) (bool, error) { return manages, err },
		HasChannel: func(ctx context.Context, id string) (bool, error) { return r.hasChannel(ctx, i.GuildID, id) },
	}
}

// managesGuild goes by the permissions that Discord worked out for this very interaction.
func (i interaction) managesGuild() (bool, error) {
	// Someone who has added the app to their own account can use it in any server.
	if len(i.Installs) > 0 && i.Installs[guildInstall] != i.GuildID {
		return false, phrase.Errorf("I have not been added to this server, so it has no settings. Invite me to it first.")
	}
	const managing = discordgo.PermissionManageServer | discordgo.PermissionAdministrator
	granted, err := strconv.ParseUint(i.Member.Permissions, 10, 64)
	return err == nil && granted&managing != 0, nil
}

// hasChannel keeps one server's admin from having the bot post in another.
func (a *Adapter) hasChannel(ctx context.Context, guild, channel string) (bool, error) {
	owner, err := a.Community(ctx, channel)
	if status := rest.Status(err); status == http.StatusForbidden || status == http.StatusNotFound {
		return false, nil
	}
	return owner == guild, err
}
