package bot

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"puzzlebot/bot/store"
)

// Leave deletes the settings of a community from which the bot has been removed.
func (b *Bot) Leave(ctx context.Context, platform, community string) error {
	reset := func(s *store.Settings) { *s = store.Settings{} }
	return b.settings.Update(ctx, store.Community{Platform: platform, ID: community}, reset)
}

// A Roster says which communities one bot account is in.
type Roster struct {
	Platform, Account string
	// Covers reports whether the roster would have a community if the account
	// were in it, and Has whether it does.
	Covers, Has func(community string) bool
}

// Reconcile marks the settings of an account's communities as its own, and deletes
// those so marked of any that has removed it unnoticed. The marks keep a second
// bot on the same store, or a start with the wrong token, from losing anything.
func (b *Bot) Reconcile(ctx context.Context, roster Roster) error {
	all, err := b.settings.Reload(ctx)
	if err != nil {
		return err
	}
	maps.DeleteFunc(all, func(c store.Community, _ store.Settings) bool { return c.Platform != roster.Platform })
	// A store that serves one bot shows whose it is by any community that they share.
	isMember := func(c store.Community) bool { return roster.Has(c.ID) }
	ownsUnmarked := !b.sharedStore && slices.ContainsFunc(slices.Collect(maps.Keys(all)), isMember)
	mark := func(s *store.Settings) { s.Account = cmp.Or(s.Account, roster.Account) }
	for community, s := range all {
		unmarked := s.Account == ""
		isOurs := s.Account == roster.Account || unmarked && ownsUnmarked
		switch {
		case !roster.Covers(community.ID):
		case isMember(community) && unmarked:
			if err := b.settings.Update(ctx, community, mark); err != nil {
				return err
			}
		case !isMember(community) && isOurs:
			if err := b.Leave(ctx, community.Platform, community.ID); err != nil {
				return err
			}
			b.log.Info("deleted the settings of a community that removed the bot",
				"platform", community.Platform, "community", community.ID)
		}
	}
	return nil
}
