package slack

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	slackapi "github.com/slack-go/slack"

	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

func (a *Adapter) authority(user string) *chat.Authority {
	return &chat.Authority{
		Check:      func(ctx context.Context) (bool, error) { return a.isAdmin(ctx, user) },
		HasChannel: a.hasChannel,
	}
}

// channelID rules out a direct message, and a user's ID, which a post takes for one.
var channelID = regexp.MustCompile(`^[CG][A-Z0-9]+$`)

// hasChannel is true where the scopes cannot tell: a workspace's token posts
// nowhere else, and a channel is tried with a post before it is saved.
func (a *Adapter) hasChannel(ctx context.Context, id string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, a.timings.check)
	defer cancel()
	team, err := a.Community(ctx, id)
	if err != nil || !channelID.MatchString(id) {
		return false, err
	}
	info, err := a.web.client.GetConversationInfoContext(ctx, &slackapi.GetConversationInfoInput{ChannelID: id})
	code := codeOf(err)
	switch {
	case code == "missing_scope":
		return true, nil
	case code == "channel_not_found":
		return false, nil
	case err != nil:
		return false, a.web.failed("conversations.info", err)
	}
	ours := cmp.Or(info.ContextTeamID, team) == team || slices.Contains(info.SharedTeamIDs, team)
	return ours && !info.IsMpIM, nil
}

// isAdmin asks Slack each time, so that a role that was taken away counts at once.
func (a *Adapter) isAdmin(ctx context.Context, user string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, a.timings.check)
	defer cancel()
	team, err := a.Community(ctx, "")
	if err != nil {
		return false, err
	}
	if !a.profiles.throttle.allow() {
		return false, phrase.Errorf("I can't ask Slack who is an admin just now. Please try again in a minute.")
	}
	found, err := a.web.client.GetUserInfoContext(ctx, user)
	switch {
	case codeOf(err) == "missing_scope":
		return false, phrase.Errorf("I can't tell who is an admin. Add the scope %s to the Slack app and reinstall it.", usersScope)
	case isHidden(err):
		return false, nil
	case err != nil:
		a.profiles.throttle.failed(err)
		return false, a.web.failed("users.info", err)
	}
	// In a shared channel, another organisation's admin may have the same flags.
	ours := found.TeamID == team || slices.Contains(found.Enterprise.Teams, team)
	return ours && (found.IsAdmin || found.IsOwner || found.IsPrimaryOwner), nil
}

// isHidden is true for some people of other organisations, which is no fault.
func isHidden(err error) bool {
	return codeOf(err) == "user_not_visible" || codeOf(err) == "user_not_found"
}
