package fakediscord

import (
	"context"
	"maps"
	"slices"
)

// guildsOf returns the servers of a session's shard. The bot is in Guild and in
// the server of any channel that has been used, until it is removed.
func (s *Server) guildsOf(session *session) []string {
	known := map[string]bool{Guild: true}
	for _, c := range s.channels {
		known[c.guild] = true
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(id string) bool {
		return id == "" || s.removedFrom[id] || s.gateway.sessionOf(id) != session
	})
}

func guildObject(id string) object {
	roles := []object{{"id": id, "name": "@everyone"}}
	if id == Guild {
		roles = append(roles,
			object{"id": "77", "name": "another bot", "managed": true, "tags": object{"bot_id": "78"}},
			object{"id": BotRole, "name": "puzzlebot", "managed": true, "tags": object{"bot_id": BotID}},
			object{"id": "79", "name": "Booster", "managed": true, "tags": object{"premium_subscriber": nil}})
	}
	return object{"id": id, "name": "Puzzlers", "roles": roles}
}

// Remove implements fakechat.Platform. Commands go on arriving from that server,
// from people who have added the app to their own accounts.
func (s *Server) Remove(ctx context.Context, guild string) error {
	s.RemoveOffline(guild)
	return s.emit(ctx, guildDelete(guild, object{"id": guild}))
}

// RemoveOffline is Remove while the bot has no session, so that no event tells of it.
func (s *Server) RemoveOffline(guild string) { s.mu.Update(func() { s.removedFrom[guild] = true }) }

// MakeUnavailable begins an outage of one server. READY goes on listing it.
func (s *Server) MakeUnavailable(ctx context.Context, guild string) error {
	s.mu.Update(func() { s.unavailable[guild] = true })
	return s.emit(ctx, guildDelete(guild, object{"id": guild, "unavailable": true}))
}

func guildDelete(guild string, data object) event {
	return event{name: "GUILD_DELETE", intent: intentGuilds, guild: guild, data: marshal(data)}
}
