package fakediscord

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

const (
	callbackMessage        = 4
	callbackDeferred       = 5
	callbackDeferredUpdate = 6
	callbackUpdate         = 7
	callbackModal          = 9

	acknowledgeWithin = 3 * time.Second
)

func (e *Exchange) token() string { return TokenPrefix + e.ID }

func (s *Server) callback(r request) response {
	e, known := s.exchanges.Get(r.PathValue("interaction_id"))
	switch {
	case !known || r.PathValue("interaction_token") != e.token():
		return s.reject(r, http.StatusNotFound, 10062, "Unknown interaction")
	case e.callback != 0 && s.faults.lostResponses > 0:
		s.faults.lostResponses--
		return failure(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case e.callback != 0:
		return s.reject(r, http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case e.delivered.Sub(e.created) > acknowledgeWithin:
		return failure(http.StatusNotFound, 10062, "Unknown interaction") // it had expired on its way
	case time.Since(e.delivered) > acknowledgeWithin:
		return s.reject(r, http.StatusNotFound, 10062, "Unknown interaction: acknowledged after 3 s")
	}
	var body struct {
		Type int
		Data json.RawMessage
	}
	if err := json.Unmarshal(r.payload, &body); err != nil {
		return s.invalid(r, err)
	}
	acknowledge := func(original *message) response {
		e.callback = body.Type
		e.original = original
		close(e.acknowledged)
		return noContent()
	}
	switch {
	case body.Type == callbackMessage:
		return s.withDraft(r, body.Data, e.channel, func(d *draft) response {
			m := e.newMessage(d.Flags)
			e.answerWith(m.edit(d))
			return acknowledge(m)
		})
	case body.Type == callbackDeferred:
		var data struct{ Flags int }
		_ = json.Unmarshal(body.Data, &data) // it may be absent
		return acknowledge(e.newMessage(data.Flags))
	case body.Type == callbackDeferredUpdate && e.pressed != nil:
		return acknowledge(e.pressed)
	case body.Type == callbackUpdate && e.pressed != nil:
		return s.withDraft(r, body.Data, e.channel, func(d *draft) response {
			e.answerWith(e.pressed.edit(d))
			return acknowledge(e.pressed)
		})
	case body.Type == callbackModal && !e.submitted:
		var err error
		e.modal, err = readModal(body.Data)
		if err != nil {
			return s.invalid(r, err)
		}
		// The phone apps show a modal as they first saw one with its custom_id.
		if first, seen := s.modals.Get(e.user + e.modal.CustomID); seen {
			e.modal = first
		}
		s.modals.Add(e.user+e.modal.CustomID, e.modal)
		e.answerWith(fakechat.Message{ID: e.ID, Version: 1, Text: e.modal.Title, Private: true})
		return acknowledge(nil)
	default:
		return s.invalid(r, errors.New("this interaction does not take that type of callback"))
	}
}

func (e *Exchange) newMessage(flags int) *message {
	m := e.server.newMessage(e.channel)
	m.byWebhook = true
	if flags&flagEphemeral != 0 {
		m.viewer = e.user
	}
	return m
}

func (s *Server) asWebhook(serve func(request, *Exchange) response) endpoint {
	return func(r request) response {
		e, known := s.exchanges.Get(strings.TrimPrefix(r.PathValue("webhook_token"), TokenPrefix))
		switch {
		case !known || r.PathValue("webhook_id") != AppID || r.PathValue("webhook_token") != e.token():
			return s.reject(r, http.StatusUnauthorized, 50027, "Invalid Webhook Token")
		case time.Since(e.created) > s.app.TokenLife:
			return s.reject(r, http.StatusUnauthorized, 50027, "Invalid Webhook Token: expired")
		case e.callback == 0 && s.faults.lostCallbacks:
			return failure(http.StatusNotFound, 10015, "Unknown Webhook")
		case e.callback == 0:
			return s.reject(r, http.StatusNotFound, 10015, "Unknown Webhook: not yet acknowledged")
		case e.callback == callbackModal:
			return s.reject(r, http.StatusNotFound, 10008, "Unknown Message: a modal leaves none")
		default:
			return serve(r, e)
		}
	}
}

func (s *Server) followUp(r request, e *Exchange) response {
	return s.withDraft(r, r.payload, e.channel, func(d *draft) response {
		// Discord makes a follow-up to a deferral an edit of it, whatever its flags.
		m := e.original
		if len(m.versions) > 0 || m.details.Deleted {
			m = e.newMessage(d.Flags)
			e.followUps = append(e.followUps, m)
		}
		shown := m.edit(d)
		// A deferral that was edited away has counted as the answer already.
		if e.callback == callbackDeferred && e.Answered() && len(e.followUps) == 1 {
			e.channel.posts = append(e.channel.posts, shown)
		} else {
			e.answerWith(shown)
		}
		return m.response()
	})
}

func (s *Server) editResponse(r request, e *Exchange) response {
	m := e.original
	if id := r.PathValue("message_id"); id != "" {
		i := slices.IndexFunc(e.followUps, func(m *message) bool { return m.id == id })
		if i < 0 {
			return s.reject(r, http.StatusNotFound, 10008, "Unknown Message")
		}
		m = e.followUps[i]
	}
	if m.details.Deleted {
		return s.reject(r, http.StatusNotFound, 10008, "Unknown Message")
	}
	return s.withDraft(r, r.payload, e.channel, func(d *draft) response {
		if d.Flags&flagEphemeral != 0 {
			return s.invalid(r, errors.New("an edit cannot make a message ephemeral"))
		}
		shown := m.edit(d)
		if !e.Answered() {
			e.answerWith(shown)
		}
		return m.response()
	})
}

func (s *Server) deleteOriginal(_ request, e *Exchange) response {
	if e.original.details.Deleted {
		return failure(http.StatusNotFound, 10008, "Unknown Message")
	}
	e.original.details.Deleted = true
	return noContent()
}
