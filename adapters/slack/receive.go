package slack

import (
	"cmp"
	"slices"

	"github.com/slack-go/slack/socketmode"

	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// receive deals with one frame and never waits for an answer. An acknowledgement
// that fails needs no handling here: it takes the socket down with it.
func (a *Adapter) receive(s *socket, frame []byte) {
	a.receiving.RLock()
	defer a.receiving.RUnlock()
	envelope := lenient.Decode[socketmode.Request](frame)
	switch envelope.Type {
	case socketmode.RequestTypeHello:
		select {
		case s.hello <- envelope.NumConnections:
		default:
		}
	case socketmode.RequestTypeDisconnect:
		a.disconnected(s, envelope.Reason)
	case socketmode.RequestTypeSlashCommands:
		a.receiveCommand(s, envelope)
	case socketmode.RequestTypeEventsAPI:
		a.receiveEvent(s, envelope)
	case socketmode.RequestTypeInteractive:
		_ = s.ack(envelope.EnvelopeID, nil)
		if q, ok := readInteraction(envelope.Payload); ok {
			a.dispatcher.Submit(a.prepare(q, nil))
		}
	default:
		a.log.Debug("ignoring a frame", "type", errorCode(envelope.Type))
		if envelope.EnvelopeID != "" {
			_ = s.ack(envelope.EnvelopeID, nil)
		}
	}
}

// receiveCommand leaves the acknowledgement to the responder, for it to carry the answer.
func (a *Adapter) receiveCommand(s *socket, envelope socketmode.Request) {
	q := readCommand(envelope.Payload)
	takesAnswer := envelope.AcceptsResponsePayload || q.responseURL == ""
	ack := &pendingAck{socket: s, envelope: envelope.EnvelopeID, takesAnswer: takesAnswer}
	request, r := a.prepare(q, ack)
	if a.dispatcher.Submit(request, r) {
		return
	}
	if a.serving.Err() != nil {
		reply := chat.Reply{
			Headline: r.say(phrase.New("I'm restarting")),
			Text:     r.say(phrase.New("Please try again in a moment.")),
		}
		ack.sendWith(render(reply).shownTo(true))
	}
	ack.send()
}

func (a *Adapter) receiveEvent(s *socket, envelope socketmode.Request) {
	callback := lenient.Decode[callback](envelope.Payload)
	a.noteRemoval(callback)
	q, version, ok := readEvent(callback)
	self := a.self.Load()
	fromSelf := self != nil && q.user == self.user
	if ok && !fromSelf {
		request, r := a.prepare(q, nil)
		taken := a.dispatcher.SubmitMessage(version, request, r)
		if !taken && a.serving.Err() != nil {
			return // unacknowledged, it is sent again to the process that follows
		}
	}
	_ = s.ack(envelope.EnvelopeID, nil)
}

// prepare completes a request with all that takes no call to Slack.
func (a *Adapter) prepare(q question, ack *pendingAck) (chat.Request, *responder) {
	request := q.request
	request.Platform = platform
	request.Channel = q.channel
	request.Thread = q.thread
	request.User = q.user
	// In a shared channel a payload may name the asker's workspace, which has no leaderboard here.
	self := a.self.Load()
	if self != nil {
		request.Community = cmp.Or(self.team, request.Community)
	}
	mayBeSelf := func(m chat.Mention) bool {
		return m.Kind == chat.MentionsPerson && (self == nil || m.ID == self.user)
	}
	request.Mentions = slices.DeleteFunc(request.Mentions, mayBeSelf)
	request.Direct = request.Direct || isDirect(q.channel)
	if !q.alwaysPublic {
		request.Authority = a.authority(q.user)
	}
	request = a.profiles.applyTo(request)
	request.Attachments = a.attachments(q.files)
	if q.quoted != nil {
		quoted := q.quoted.Message(a.attachments)
		if request.Quoted {
			request = request.Quoting(quoted)
		} else if !quoted.Hidden() {
			request.Parent = &quoted
		}
	}
	asker := chat.Request{
		Platform: platform, Community: request.Community, Channel: q.channel, User: q.user,
		Text: request.Text, Quoted: request.Quoted, Payload: request.Payload,
	}
	return request, &responder{adapter: a, origin: q.origin, asker: asker, ack: ack, hook: hook{url: q.responseURL}}
}

// A pendingAck is a command's acknowledgement, which is sent at most once. It is
// nil for any other question.
type pendingAck struct {
	socket   *socket
	envelope string
	// takesAnswer says that Slack takes an answer with it.
	takesAnswer bool
	sent        bool
}

func (p *pendingAck) send() {
	if p != nil && !p.sent {
		p.sent = true
		_ = p.socket.ack(p.envelope, nil) // the response URL works without it
	}
}

// sendWith reports whether the answer went with the acknowledgement. Nothing
// confirms one, so a socket that Slack is about to close is not trusted
// with one.
func (p *pendingAck) sendWith(answer message) bool {
	if p == nil || p.sent || !p.takesAnswer || p.socket.stale.Err() != nil {
		return false
	}
	p.sent = p.socket.ack(p.envelope, &answer) == nil
	return p.sent
}
