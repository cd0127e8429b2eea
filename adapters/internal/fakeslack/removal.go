package fakeslack

import "context"

// The events of an app's removal, which Slack sends in either order.
const (
	AppUninstalled = "app_uninstalled"
	TokensRevoked  = "tokens_revoked"
)

// Remove implements fakechat.Platform. The bot token stays valid, as it would
// seem to if the app were installed again at once.
func (s *Server) Remove(ctx context.Context, community string) error {
	return s.announceRemoval(ctx, "T"+community, AppUninstalled)
}

// Revoke rejects the bot token from now on, and sends each of the events. The
// socket stays open, for it has a token of its own.
func (s *Server) Revoke(ctx context.Context, events ...string) error {
	s.mu.Update(func() { s.rejection = "account_inactive" })
	for _, event := range events {
		if err := s.announceRemoval(ctx, Team, event); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) announceRemoval(ctx context.Context, team, kind string) error {
	event := Object{"type": kind}
	if kind == TokensRevoked {
		event["tokens"] = Object{"oauth": []string{}, "bot": []string{BotUser}}
	}
	// With the app gone, these events have no authorizations.
	callback := Object{"type": "event_callback", "team_id": team, "api_app_id": "A1", "event": event}
	return s.Deliver(ctx, eventsAPI, callback)
}
