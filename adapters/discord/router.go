package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/recent"
	"puzzlebot/bot"
)

const (
	eventsRemembered = 8192
	// shrugsAtOnce bounds the acknowledgements of presses that were turned down.
	shrugsAtOnce = 32
)

// A router turns the events of one Run into requests. Only the gateway's
// goroutine calls route, which never blocks.
type router struct {
	*Adapter
	ctx        context.Context // Run's, which ends the errands
	errands    sync.WaitGroup
	shrugs     chan struct{}
	dispatcher *dispatch.Dispatcher
	seen       *recent.Set

	botID, appID string
	roles        map[string]string // the bot's managed role, by server
}

func newRouter(ctx context.Context, a *Adapter) *router {
	return &router{
		Adapter: a, ctx: ctx, shrugs: make(chan struct{}, shrugsAtOnce),
		dispatcher: dispatch.New(platform, a.host, a.timings.limits),
		seen:       recent.NewSet(eventsRemembered), roles: map[string]string{},
	}
}

func (r *router) drain() {
	r.dispatcher.Drain()
	r.errands.Wait()
}

func (r *router) route(name string, data json.RawMessage) {
	switch name {
	case "READY":
		handle(data, r.onReady)
	case "RESUMED":
		r.link.Up()
	case "GUILD_CREATE", "GUILD_ROLE_CREATE":
		handle(data, r.onRoles)
	case "GUILD_DELETE":
		handle(data, func(g guild) { delete(r.roles, g.ID) })
	case "MESSAGE_CREATE":
		handle(data, r.onMessage)
	case "INTERACTION_CREATE":
		handle(data, r.onInteraction)
	}
}

func handle[Event any](data json.RawMessage, on func(Event)) {
	if event, ok := decode[Event](data); ok {
		on(event)
	}
}

func (r *router) onReady(event ready) {
	r.link.Up()
	r.botID = event.User.ID
	if r.appID != "" {
		return
	}
	// The two IDs differ only for the oldest applications.
	appID := cmp.Or(event.Application.ID, event.User.ID)
	r.appID = appID
	r.log.Info("invite the bot to a server", "bot", event.User.Username, "url", inviteURL(appID))
	r.errands.Go(func() { r.keepRegistering(r.ctx, appID) })
	r.errands.Go(func() { r.warnOfEndpoint(r.ctx) })
}

func (r *router) onRoles(g guild) {
	for _, role := range append(g.Roles, g.Role) {
		if role.ID != "" && role.Tags.BotID == r.botID {
			r.roles[cmp.Or(g.GuildID, g.ID)] = role.ID
		}
	}
}

func (r *router) onMessage(m message) {
	if !m.fromPerson() || m.Author.ID == r.botID || !r.addressed(m) || !r.seen.Add(m.ID) {
		return
	}
	request := bot.Request{
		Platform: platform, Community: m.GuildID, Channel: m.ChannelID,
		User: m.Author.ID, UserName: displayName(m.Author, m.Member),
		Text: markdown.Strip(m.Content), Exposed: m.GuildID != "",
	}
	if m.Content == "" && len(m.Snapshots) > 0 {
		request.Text, request.Quoted = markdown.Strip(m.quotation()), true
	}
	responder := &messageResponder{Adapter: r.Adapter, channel: m.ChannelID, question: m.ID, asReply: request.Exposed}
	if request.Exposed && m.Content == "" {
		// Even a bare mention has text, so Discord has withheld it.
		r.dispatcher.Submit(request, withheldResponder{responder})
		return
	}
	r.dispatcher.Submit(request, responder)
}

// addressed goes by Discord's lists of mentions and never by the text, which a
// reply's ping is not in.
func (r *router) addressed(m message) bool {
	return m.GuildID == "" ||
		slices.ContainsFunc(m.Mentions, func(u user) bool { return u.ID == r.botID }) ||
		slices.Contains(m.MentionRoles, r.roles[m.GuildID])
}

func (r *router) onInteraction(i interaction) {
	answerable := i.isPress() || i.Type == discordgo.InteractionApplicationCommand
	if !answerable || i.Token == "" || !r.seen.Add(i.ID) {
		return
	}
	asker := cmp.Or(i.Member.User, i.User)
	request := bot.Request{
		Platform: platform, Community: i.GuildID, Channel: i.ChannelID,
		User: asker.ID, UserName: displayName(asker, i.Member),
	}
	switch {
	case i.isPress():
		request.Payload = i.Data.CustomID
	case i.Data.TargetID != "":
		request.Text, request.Quoted = markdown.Strip(i.Data.Resolved.Messages[i.Data.TargetID].quotation()), true
	default:
		request.Text = commandText(i.Data.Name, i.Data.Options)
	}
	responder := &interactionResponder{
		Adapter: r.Adapter, id: i.ID, secret: i.Token, appID: cmp.Or(i.AppID, r.appID), channel: i.ChannelID,
		press: i.isPress(), mayAttach: i.mayAttach(), deadline: time.Now().Add(discordgo.InteractionDeadline),
	}
	if !r.dispatcher.Submit(request, responder) && i.isPress() {
		r.shrug(responder)
	}
}

// shrug acknowledges a press that will get no answer, or Discord would show
// "This interaction failed".
func (r *router) shrug(press *interactionResponder) {
	select {
	case r.shrugs <- struct{}{}:
		r.errands.Go(func() {
			defer func() { <-r.shrugs }()
			_ = press.Defer(r.ctx) // a flood must not fill the log
		})
	default:
	}
}
