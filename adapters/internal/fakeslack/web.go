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
	form, err := argumentsOf(r)
	if err != nil {
		return // the caller has left
	}
	method := r.PathValue("method")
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

// argumentsOf reads a form, or a JSON object as the form that would stand for it.
func argumentsOf(r *http.Request) (url.Values, error) {
	if r.ContentLength == 0 || !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		err := r.ParseForm()
		return r.PostForm, err
	}
	var fields map[string]json.RawMessage
	err := json.NewDecoder(r.Body).Decode(&fields)
	form := url.Values{}
	for name, value := range fields {
		text := string(value)
		_ = json.Unmarshal(value, &text) // anything but a string stays JSON
		form.Set(name, text)
	}
	return form, err
}

func (s *Server) call(method, token string, form url.Values) Object {
	switch {
	case token == "":
		return failure("not_authed")
	case token != BotToken && token != AppToken:
		return failure("invalid_auth")
	case token == BotToken && s.rejection != "":
		return failure(s.rejection)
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
	case s.left[cmp.Or(form.Get("channel"), form.Get("channel_id"))] && method != "conversations.info":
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
	case "files.info":
		return "files:read", s.fileInfo
	case "users.info":
		return "users:read", s.userInfo
	case "views.open":
		return "", s.openView
	case "conversations.info":
		return s.kindOf(channel) + ":read", s.channelInfo
	case "conversations.history", "conversations.replies":
		return s.kindOf(channel) + ":history", s.history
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
	if !isChannelID(at.channel) {
		return failure("channel_not_found")
	}
	if s.channels[at.channel]["is_archived"] == true {
		return failure("is_archived")
	}
	if form.Get("reply_broadcast") == "true" {
		s.violation("the channel's copy of a reply in a thread can have no buttons")
	}
	if s.deleted[at.thread] {
		at.thread = "" // Slack gives no error
	}
	x := s.asker(at, func(*exchange) bool { return true })
	m, refusal := s.create(x, at, "", form.Get("text"), blocksOf(form))
	if refusal != "" {
		return failure(refusal)
	}
	m.posted = true
	event := m.object()
	event["channel"] = m.channel
	event["channel_type"] = "im"
	s.echo(m.channel, event)
	return Object{"channel": at.channel, "ts": m.ID, "message": m.object()}
}

func (m *message) object() Object {
	return Object{"type": "message", "user": BotUser, "bot_id": BotID, "ts": m.ID, "text": m.text, "blocks": m.blocks}
}

// echo tells the bot of its own post or edit in a direct message, as Slack does.
func (s *Server) echo(channel string, event Object) {
	c := s.newest()
	if c == nil || !isDirect(channel) {
		return
	}
	e := s.callback(Team, event)
	s.expectAck(c, &e, nil)
	s.serving.Go(func() { c.write(e) })
}

func (s *Server) postEphemeral(form url.Values) Object {
	at := placeOf(form)
	user := form.Get("user")
	if !strings.HasPrefix(user, "U") {
		return failure("user_not_found")
	}
	// It reaches its reader from the channel too, when they asked in a thread.
	var x *exchange
	for asked := range s.waiting {
		reaches := asked == at || asked.channel == at.channel && at.thread == ""
		if x == nil && reaches {
			x = s.asker(asked, func(x *exchange) bool { return x.user == user })
		}
	}
	m, refusal := s.create(x, at, user, form.Get("text"), blocksOf(form))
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
	if s.channels[m.channel]["is_archived"] == true {
		return failure("is_inactive")
	}
	before := m.object()
	blocks := blocksOf(form)
	isRichText := func(b block) bool { return b.Type == "rich_text" }
	if slices.ContainsFunc(m.blocks, isRichText) && !slices.ContainsFunc(blocks, isRichText) {
		return failure("block_mismatch")
	}
	if slices.ContainsFunc(blocks, func(b block) bool { return b.Type == "image" }) {
		s.violation("an edit added an upload, which Slack accepts and then shows as broken")
	}
	if refusal := s.fill(m, form.Get("text"), blocks); refusal != "" {
		return failure(refusal)
	}
	s.echo(m.channel, s.changeEvent(m.channel, before, m.object()))
	if x := s.asker(m.place, func(x *exchange) bool { return x.pressed == m }); x != nil {
		s.recordAnswer(x, m)
	}
	return Object{"channel": m.channel, "ts": m.ID, "text": m.text}
}
