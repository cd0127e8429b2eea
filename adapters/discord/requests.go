package discord

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot/chat"
)

func (r *router) onMessage(m message) {
	if !m.fromPerson() || m.Author.ID == r.botID {
		return
	}
	if !r.addressed(m) {
		if m.EditedAt == "" {
			r.unaddressed.Add(m.ID)
		}
		return
	}
	version := dispatch.Message{ID: m.ID}
	version.Sent, _ = discordgo.SnowflakeTimestamp(m.ID) // without it, only edits of known questions count
	version.Edited, _ = time.Parse(time.RFC3339, m.EditedAt)
	newlyAddressed := r.unaddressed.Remove(m.ID)
	if newlyAddressed {
		version.Sent = time.Now() // however old it is, it can have no answer yet
	}

	request := r.messageRequest(m)
	responder := &messageResponder{place: r.placeOf(request), question: m.ID, asReply: request.Exposed}
	switch {
	case m.hasOwnContent() || len(m.Snapshots) > 0:
		r.dispatcher.SubmitMessage(version, request, responder)
	case r.mentionsRole(m) && (m.EditedAt == "" || newlyAddressed):
		r.dispatcher.SubmitMessage(version, request, withheldResponder{responder})
	default:
		// A sticker, a poll, or a reply whose text Discord has withheld.
	}
}

// onUpdate leaves out link previews and pins, which set no time of editing. If
// they follow an edit they repeat its time, and the dispatcher drops them.
func (r *router) onUpdate(m message) {
	if m.EditedAt != "" {
		r.onMessage(m)
	}
}

// addressed goes by Discord's lists of mentions and never by the text, which a
// reply's ping is not in.
func (r *router) addressed(m message) bool {
	isBot := func(u user) bool { return u.ID == r.botID }
	return m.GuildID == "" || r.mentionsRole(m) || slices.ContainsFunc(m.Mentions, isBot)
}

// namesBot leaves out the ping of a reply.
func (r *router) namesBot(m message) bool {
	inText := strings.Contains(m.Text, "<@"+r.botID+">") || strings.Contains(m.Text, "<@!"+r.botID+">")
	return inText || r.mentionsRole(m)
}

func (r *router) mentionsRole(m message) bool {
	return slices.Contains(m.MentionRoles, r.roles[m.GuildID])
}

func (r *router) messageRequest(m message) chat.Request {
	request := chat.Request{
		Platform:  platform,
		Community: m.GuildID,
		Channel:   m.ChannelID,
		Direct:    m.GuildID == "",
		User:      m.Author.ID,
		UserName:  displayName(m.Author, m.Member),
		Exposed:   m.GuildID != "",
	}
	if !m.hasOwnContent() && len(m.Snapshots) > 0 {
		return request.Quoting(r.read(m.content))
	}

	// The previews of the asker's links are left out: they may come after the answer.
	request.Text, request.Mentions = r.readTyped(withoutOptionName(m.Text), m.GuildID)
	request.Attachments = r.attachments(m.Files)
	switch {
	case len(m.Snapshots) > 0:
		request.Parent = new(r.read(m.Snapshots[0].Message))
	case m.Type == discordgo.MessageTypeReply:
		request.Incidental = request.Exposed && !r.namesBot(m)
		request.Parent = new(chat.Parent)
		if m.Referenced != nil {
			request.Parent = new(r.read(m.Referenced.content))
		}
	}
	return request
}

// readTyped reads what the asker has written in a server, or in none.
func (r *router) readTyped(typed, guild string) (text string, mentions []chat.Mention) {
	return markdown.Strip(typed), markdown.Mentions(typed, r.botID, r.roles[guild])
}

// read returns what a person sees in somebody's message.
func (r *router) read(c content) chat.Parent {
	var v view
	v.addContent(c)
	return v.Message(r.attachments)
}

func (r *router) onInteraction(i interaction, replayed bool) {
	request, known := r.interactionRequest(i)
	if !known || i.Token == "" {
		return
	}
	isNew := r.seen.Add(i.ID)
	if !isNew {
		return
	}
	responder := &interactionResponder{
		place:       r.placeOf(request),
		interaction: &discordgo.Interaction{ID: i.ID, Token: i.Token, AppID: cmp.Or(i.AppID, r.appID)},
		press:       i.isPress(),
		fromPrivate: request.FromPrivate,
		mayAttach:   i.mayAttach(),
		received:    time.Now(),
	}
	lag, long := r.lag.measure(i.ID)
	switch {
	case i.Data.Name == formCommand:
		open := func() error { return responder.openForm(r.ctx, chat.Form{}) }
		r.acknowledge("could not open the form", request, open)
	case long || replayed:
		submit := func() error { return r.submitLate(request, responder, lag) }
		r.acknowledge("dropped a command or press that arrived late", request, submit)
	default:
		taken := r.dispatcher.Submit(request, responder)
		if !taken && i.isPress() {
			// Or Discord would show "This interaction failed".
			r.callbacks.TryGo(func() error { return responder.Defer(r.ctx) })
		}
	}
}

// submitLate defers first, which Discord takes only if the interaction has not
// expired. One whose answer nobody can see must not start a player's clock.
func (r *router) submitLate(request chat.Request, responder *interactionResponder, lag time.Duration) error {
	if err := responder.Defer(r.ctx); err != nil {
		return err
	}
	r.lag.accept(lag)
	taken := r.dispatcher.Submit(request, responder)
	if !taken {
		_ = responder.showNothing(r.ctx) // a flood must not fill the log
	}
	return nil
}

// acknowledge makes a callback in the background, and logs its failure.
func (r *router) acknowledge(failure string, request chat.Request, callback func() error) {
	r.callbacks.TryGo(func() error {
		err := callback()
		if err != nil {
			r.log.Warn(failure, "channel", request.Channel, "error", err)
		}
		return err
	})
}

func (r *router) interactionRequest(i interaction) (request chat.Request, known bool) {
	asker := cmp.Or(i.Member.User, i.User)
	request = chat.Request{
		Platform:    platform,
		Community:   i.GuildID,
		Channel:     i.ChannelID,
		Direct:      i.GuildID == "",
		User:        asker.ID,
		UserName:    displayName(asker, i.Member),
		Locale:      i.Locale,
		FromPrivate: i.fromPrivate(),
		Authority:   r.authority(i),
	}
	data := i.Data
	switch {
	case i.isPress():
		request.Payload = data.CustomID
		for _, id := range data.Picked {
			request.Mentions = append(request.Mentions, chat.Mention{Kind: chat.MentionsChannel, ID: id})
		}
	case i.Type == discordgo.InteractionModalSubmit && len(data.Components) > 0:
		request.Text, request.Mentions = r.readTyped(data.Components[0].Component.Value, i.GuildID)
	case i.Type != discordgo.InteractionApplicationCommand:
		return request, false
	case data.TargetID != "":
		request = request.Quoting(r.read(data.Resolved.Messages[data.TargetID].content))
	default:
		request.Text, request.Mentions = r.readTyped(commandText(r.verbs, data.Name, data.Options), i.GuildID)
		if image, given := data.Resolved.Files[data.Options.value(imageOption)]; given {
			request.Attachments = r.attachments([]file{image})
		}
	}
	return request, true
}
