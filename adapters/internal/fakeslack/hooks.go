package fakeslack

import (
	"encoding/json"
	"net/http"
	"slices"
)

const postsPerHook = 5

// A hook is a response URL.
type hook struct {
	exchange *exchange
	posts    int
}

// A response is a message in an acknowledgement or at a response URL.
type response struct {
	Text    string  `json:"text"`
	Blocks  []block `json:"blocks"`
	Type    string  `json:"response_type"`
	Replace *bool   `json:"replace_original"`
	Delete  bool    `json:"delete_original"`
	Thread  string  `json:"thread_ts"`
}

func (s *Server) newHook(x *exchange) string {
	id := s.newID(Secret)
	x.hook = &hook{exchange: x}
	s.hooks.Add(id, x.hook)
	return s.http.URL + "/hooks/" + id
}

func (s *Server) serveHook(w http.ResponseWriter, r *http.Request) {
	var body response
	err := json.NewDecoder(r.Body).Decode(&body)
	s.serveCall(w, r, ResponseURL, "", func(w http.ResponseWriter) {
		h, known := s.hooks.Get(r.PathValue("id"))
		var refusal string
		switch {
		case !known:
			refusal = "expired_url"
		case err != nil || r.Header.Get("Authorization") != "":
			s.violation("a response URL takes JSON and no token: %v", err)
			refusal = "invalid_payload"
		case h.posts == postsPerHook:
			s.violation("more than %d posts to one response URL", postsPerHook)
			refusal = "used_url"
		default:
			h.posts++
			refusal = s.respond(h.exchange, body)
		}
		if refusal != "" {
			writeJSON(w, http.StatusNotFound, failure(refusal))
			return
		}
		writeJSON(w, http.StatusOK, Object{"ok": true})
	})
}

// respond replaces a pressed message unless told not to. Where nothing was
// pressed, replace_original does nothing and a new message appears.
func (s *Server) respond(x *exchange, r response) (refusal string) {
	if r.Delete {
		if x.pressed == nil || r.Text != "" || r.Blocks != nil || r.Replace != nil {
			s.violation("delete_original is for a press, and goes alone")
			return "invalid_payload"
		}
		s.messages.Remove(x.pressed.ID)
		return ""
	}
	if x.pressed != nil && (r.Replace == nil || *r.Replace) {
		if slices.ContainsFunc(r.Blocks, func(b block) bool { return b.Type == "image" }) {
			s.violation("an edit added an upload, which Slack accepts and then shows as broken")
		}
		if !s.messages.Contains(x.pressed.ID) {
			return "message_not_found"
		}
		refusal = s.fill(x.pressed, r.Text, r.Blocks)
		if refusal == "" {
			s.recordAnswer(x, x.pressed)
		}
		return refusal
	}
	if r.Type != "" && r.Type != "ephemeral" && r.Type != "in_channel" {
		s.violation("unknown response_type %q", r.Type)
		return "invalid_payload"
	}
	viewer := x.user
	if r.Type == "in_channel" {
		viewer = ""
	}
	_, refusal = s.create(x, place{x.channel, r.Thread}, viewer, r.Text, r.Blocks)
	return refusal
}
