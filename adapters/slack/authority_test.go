package slack

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

func TestOnlyOurOwnAdminsHaveAuthority(t *testing.T) {
	h := newHarness(t).run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		return chat.Reply{Headline: fmt.Sprintln(request.Authority.Check(ctx))}, nil
	})
	admin := ada()
	partner := bob()
	admin.Admin = true
	partner.Admin = true
	partner.Community = "2"
	wantWords(t, h.must(h.Command(h.ctx, admin, userText)).Text, "true <nil>")
	wantWords(t, h.must(h.Command(h.ctx, partner, userText)).Text, "false <nil>")
	admin.Admin = false
	wantWords(t, h.must(h.Command(h.ctx, admin, userText)).Text, "false <nil>")
	h.SetScopes(firstScopes()...)
	admin.Admin = true
	wantWords(t, h.must(h.Command(h.ctx, admin, userText)).Text, "false", "users:read", "reinstall")
}

func TestOnlyTheWorkspacesOwnChannelsAreItsToChoose(t *testing.T) {
	h := newHarness(t)
	in := func(channel string) fakechat.Person { return fakechat.Person{Channel: channel} }
	h.SetChannel(in("6"), fakeslack.Object{"context_team_id": "T2"})
	h.SetChannel(in("7"), fakeslack.Object{"context_team_id": "T2", "shared_team_ids": []string{"T2", fakeslack.Team}})
	h.SetChannel(in("8"), fakeslack.Object{"is_private": true})
	h.Leave(in("8"))
	hasChannel := h.build(echo).authority("U10").HasChannel
	check := func(channels map[string]bool) {
		for id, want := range channels {
			if got, err := hasChannel(h.ctx, id); got != want || err != nil {
				t.Errorf("%s: %t, %v", id, got, err)
			}
		}
	}
	check(map[string]bool{"C5": true, "C6": false, "C7": true, "C8": false, "D10": false, "U11": false})
	h.SetScopes(firstScopes()...)
	check(map[string]bool{"C5": true, "D10": false, "U11": false})
}

func TestMentionsArriveAsIDs(t *testing.T) {
	h := newHarness(t).run(func(_ context.Context, request chat.Request) (chat.Reply, error) {
		return chat.Reply{Headline: fmt.Sprint(request.Mentions)}, nil
	})
	mentions := []chat.Mention{{Kind: chat.MentionsChannel, ID: "C6"}, {Kind: chat.MentionsPerson, ID: "U11"}}
	for _, way := range []entry{(*server).Command, (*server).Mention, (*server).Direct} {
		h.wantText(h.ask(way, "#room-6 @user-11 #name"), fmt.Sprint(mentions))
	}
	h.wantText(h.ask((*server).Shortcut, "#room-6"), "[]")

	answer := h.ask((*server).Direct, "#room-5")
	h.wantText(h.must(h.Edit(h.ctx, ada(), answer, "#room-6")), fmt.Sprint(mentions[:1]))
	named := []chat.Mention{{Kind: chat.MentionsChannel, ID: "C7"}, {Kind: chat.MentionsOther}}
	if got := mentionsIn("<#C7|> <!here>"); !slices.Equal(got, named) {
		t.Errorf("a private channel and a group: %v", got)
	}
}

func TestAChannelIsLinkedInEitherKindOfText(t *testing.T) {
	for _, text := range []string{"in #C6 and #C7", "#C6 and #C7, in New_York, not #C8"} {
		h := harnessFor(t).run(always(chat.Reply{Headline: "Saved", Text: text, Channels: []string{"C7", "C6"}}))
		linked := strings.NewReplacer("#C6", "<#C6>", "#C7", "<#C7>").Replace(text)
		h.wantText(h.ask((*server).Command, userText), "Saved\n"+linked)
	}
}
