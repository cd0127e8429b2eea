package discord

import (
	"net/http"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

// nextRequest checks whether it has an Authority, and returns it without one.
func (r *fixture) nextRequest() chat.Request {
	r.t.Helper()
	request := <-r.requests
	want(r.t, "has an authority", request.Authority != nil, !request.Direct && !request.Exposed)
	request.Authority = nil
	return request
}

func TestAuthorityTakesManageServerOrAdministrator(t *testing.T) {
	for permissions, manages := range map[string]bool{
		"32": true, "8": true, "2251799813685207": false, "": false, "99999999999999999999999": false,
	} {
		got, err := interaction{GuildID: "1", Member: member{Permissions: permissions}}.managesGuild()
		want(t, "the authority of "+permissions, got && err == nil, manages)
	}
}

func TestOnlyAServersOwnChannelsAreItsToChoose(t *testing.T) {
	r := newFixture(t).start()
	r.Place("31", "8")
	r.Deny("32", fakediscord.ViewChannel)
	r.Inject(fakediscord.Fault{Path: "/channels/33", Status: http.StatusNotFound, Code: 10003})
	r.Inject(fakediscord.Fault{Path: "/channels/34", Status: http.StatusBadGateway})
	r.shown(r.Direct(r.ctx, ann(), "a"))
	<-r.requests
	r.shown(r.Command(r.ctx, ann(), "settings"))
	authority := (<-r.requests).Authority
	for channel, own := range map[string]bool{"22": true, "31": false, "32": false, "33": false, "911": false} {
		got, err := authority.HasChannel(r.ctx, channel)
		r.check(err)
		want(t, "channel "+channel, got, own)
	}
	if own, err := authority.HasChannel(r.ctx, "34"); own || err == nil {
		t.Errorf("in an outage: %t, %v", own, err)
	}
}

func TestMentionsArriveAsIDs(t *testing.T) {
	r := newFixture(t).start()
	const text = "daily #room-22 @user-12 <@&77> 09:00"
	mentions := []chat.Mention{
		{Kind: chat.MentionsChannel, ID: "22"},
		{Kind: chat.MentionsPerson, ID: "12"},
		{Kind: chat.MentionsOther},
	}
	r.shown(r.Command(r.ctx, ann(), text))
	want(t, "in a command", (<-r.requests).Mentions, mentions)
	r.shown(r.Mention(r.ctx, ann(), text+" <@&"+fakediscord.BotRole+">"))
	want(t, "in a message", (<-r.requests).Mentions, mentions)
	r.shown(r.Shortcut(r.ctx, ann(), "<#22>"))
	want(t, "in somebody else's", (<-r.requests).Mentions, nil)
}
