package fakeslack

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

func failure(code string) Object { return Object{"ok": false, "error": code} }

func writeJSON(w http.ResponseWriter, status int, body Object) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller may have left
}

func (s *Server) serveMethod(w http.ResponseWriter, r *http.Request) {
	if r.ParseForm() != nil {
		return // the caller has left
	}
	method, form := r.PathValue("method"), r.PostForm
	token := cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), form.Get("token"))
	s.serveCall(w, r, method, form.Get("channel"), func(w http.ResponseWriter) {
		if token == BotToken {
			w.Header().Set("X-OAuth-Scopes", strings.Join(s.scopes, ","))
		}
		result := s.call(method, token, form)
		if result["ok"] == nil {
			result["ok"] = true
		}
		writeJSON(w, http.StatusOK, result)
	})
}

func (s *Server) call(method, token string, form url.Values) Object {
	switch {
	case token == "":
		return failure("not_authed")
	case token != BotToken && token != AppToken:
		return failure("invalid_auth")
	case method == "auth.test" && token == AppToken:
		return Object{"app_id": "A1"}
	case (method == "apps.connections.open") != (token == AppToken):
		return failure("not_allowed_token_type")
	}
	scope, work := s.method(method, form.Get("channel"))
	switch {
	case work == nil:
		s.violation("unknown method %s", method)
		return failure("unknown_method")
	case scope != "" && !s.hasScope(scope):
		return Object{"ok": false, "error": "missing_scope", "needed": scope, "provided": strings.Join(s.scopes, ",")}
	case s.left[cmp.Or(form.Get("channel"), form.Get("channel_id"))]:
		return failure("not_in_channel")
	default:
		return work(form)
	}
}

func (s *Server) method(name, channel string) (scope string, work func(url.Values) Object) {
	switch name {
	case "apps.connections.open":
		return "", func(url.Values) Object { return s.openConnection() }
	case "auth.test":
		return "", func(url.Values) Object {
			return Object{"team": "Puzzlers", "team_id": Team, "user": "puzzlebot", "user_id": BotUser, "bot_id": BotID}
		}
	case "chat.postMessage":
		return "chat:write", s.postMessage
	case "chat.postEphemeral":
		return "chat:write", s.postEphemeral
	case "chat.update":
		return "chat:write", s.update
	case "files.getUploadURLExternal":
		return "files:write", s.startUpload
	case "files.completeUploadExternal":
		return "files:write", s.completeUpload
	case "conversations.history", "conversations.replies":
		if strings.HasPrefix(channel, "D") {
			return "im:history", s.history
		}
		return "channels:history", s.history
	default:
		return "", nil
	}
}

// blocksOf returns one invalid block for any that cannot be read.
func blocksOf(form url.Values) (blocks []block) {
	if form.Has("blocks") && json.Unmarshal([]byte(form.Get("blocks")), &blocks) != nil {
		return []block{{Type: "unreadable"}}
	}
	return blocks
}

func placeOf(form url.Values) place { return place{form.Get("channel"), form.Get("thread_ts")} }

func (s *Server) postMessage(form url.Values) Object {
	at := placeOf(form)
	if strings.IndexAny(at.channel, "CDG") != 0 {
		return failure("channel_not_found")
	}
	x := s.asker(at, func(*exchange) bool { return true })
	m, refusal := s.create(x, at, false, form.Get("text"), blocksOf(form))
	if refusal != "" {
		return failure(refusal)
	}
	m.posted = true
	if strings.HasPrefix(at.channel, "D") {
		s.echo(m)
	}
	return Object{"channel": at.channel, "ts": m.ID, "message": m.object()}
}

func (m *message) object() Object {
	return Object{"type": "message", "user": BotUser, "bot_id": BotID, "ts": m.ID, "text": m.text, "blocks": m.blocks}
}

// echo tells the bot of its own direct message, as Slack does.
func (s *Server) echo(m *message) {
	c := s.newest()
	if c == nil {
		return
	}
	event := m.object()
	event["channel"], event["channel_type"] = m.channel, "im"
	e := envelope{Type: eventsAPI, Payload: Object{"type": "event_callback", "team_id": Team, "event_id": s.newID("Ev"), "event": event}}
	s.expectAck(c, &e, nil)
	s.serving.Go(func() { c.write(e) })
}

func (s *Server) postEphemeral(form url.Values) Object {
	at, user := placeOf(form), form.Get("user")
	if !strings.HasPrefix(user, "U") {
		return failure("user_not_found")
	}
	// It reaches its reader from the channel too, when they asked in a thread.
	var x *exchange
	for asked := range s.waiting {
		if x == nil && (asked == at || asked.channel == at.channel && at.thread == "") {
			x = s.asker(asked, func(x *exchange) bool { return x.user == user })
		}
	}
	m, refusal := s.create(x, at, true, form.Get("text"), blocksOf(form))
	if refusal != "" {
		return failure(refusal)
	}
	return Object{"message_ts": m.ID}
}

func (s *Server) update(form url.Values) Object {
	m, known := s.messages.Get(form.Get("ts"))
	if !known || m.Private || m.channel != form.Get("channel") {
		return failure("message_not_found")
	}
	if refusal := s.fill(m, form.Get("text"), blocksOf(form)); refusal != "" {
		return failure(refusal)
	}
	if x := s.asker(m.place, func(x *exchange) bool { return x.pressed == m }); x != nil {
		s.settle(x, m)
	}
	return Object{"channel": m.channel, "ts": m.ID, "text": m.text}
}

// history lists the bot's messages in a channel or thread, after one of a person's.
func (s *Server) history(form url.Values) Object {
	at := place{form.Get("channel"), form.Get("ts")}
	messages := []Object{{"type": "message", "user": "U0AUTHOR", "ts": cmp.Or(at.thread, "1.000100"), "text": "hello"}}
	for _, m := range s.messages.Values() {
		if m.place == at && !m.Private {
			messages = append(messages, m.object())
		}
	}
	if at.thread == "" {
		slices.Reverse(messages)
	}
	return Object{"messages": messages, "has_more": false}
}
