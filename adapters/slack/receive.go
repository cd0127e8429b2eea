package slack

import (
	"cmp"
	"encoding/json"

	"github.com/slack-go/slack/socketmode"

	"puzzlebot/bot"
)

// decode reads what it can. A field of an unexpected type is left empty and the
// rest are filled, so a change in one corner of a payload loses no question.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// receive deals with one frame and never waits for an answer. An acknowledgement
// that fails needs no handling here: it takes the socket down with it.
func (a *Adapter) receive(s *socket, frame []byte) {
	a.receiving.RLock()
	defer a.receiving.RUnlock()
	envelope := decode[socketmode.Request](frame)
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
			a.submit(q, nil)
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
	owed := &receipt{socket: s, envelope: envelope.EnvelopeID, carries: envelope.AcceptsResponsePayload || q.responseURL == ""}
	if a.submit(q, owed) {
		return
	}
	if a.stopping.Load() {
		owed.sendWith(render(bot.Reply{Headline: "I'm restarting", Text: "Please try again in a moment."}).shownTo(true))
	}
	owed.send()
}

func (a *Adapter) receiveEvent(s *socket, envelope socketmode.Request) {
	q, key, ok := readEvent(envelope.Payload)
	if self := a.self.Load(); self != nil && q.user == self.user {
		ok = false
	}
	if ok && a.answered.Add(key) && !a.submit(q, nil) && a.stopping.Load() {
		return // unacknowledged, it is sent again to the process that follows
	}
	_ = s.ack(envelope.EnvelopeID, nil)
}

func (a *Adapter) submit(q question, owed *receipt) bool {
	q.request.Platform, q.request.Channel, q.request.User = platform, q.channel, q.user
	if self := a.self.Load(); self != nil {
		q.request.Community = cmp.Or(q.request.Community, self.team)
	}
	return a.dispatcher.Submit(q.request, &responder{adapter: a, origin: q.origin, receipt: owed, hook: hook{url: q.responseURL}})
}

// A receipt is the acknowledgement owed for a command. It is sent at most once,
// and a nil one is owed to nobody.
type receipt struct {
	socket   *socket
	envelope string
	// carries says that Slack takes an answer with it.
	carries bool
	sent    bool
}

func (r *receipt) send() {
	if r != nil && !r.sent {
		r.sent = true
		_ = r.socket.ack(r.envelope, nil) // the response URL works without it
	}
}

// sendWith reports whether the answer went with the receipt. Nothing confirms
// an acknowledgement, so a socket that Slack is about to close is not trusted
// with one.
func (r *receipt) sendWith(answer message) bool {
	if r == nil || r.sent || !r.carries || r.socket.spent.Err() != nil {
		return false
	}
	r.sent = r.socket.ack(r.envelope, &answer) == nil
	return r.sent
}
