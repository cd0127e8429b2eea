package fakeslack

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// A File is one that a person attaches to a message.
type File struct {
	Data []byte
	// MediaType is by default that of Data.
	MediaType string
	// Mode is by default "snippet" for text, and else "hosted".
	Mode string
	// Thumbnail is the largest, if there are any.
	Thumbnail []byte
	// Stub has the message give only the ID, as for a file from a Slack Connect channel.
	Stub bool
	// Hidden keeps it from the bot, whatever its scopes.
	Hidden bool
	// ExternalURL makes it a link to a file that is kept elsewhere.
	ExternalURL string
	// RedirectURL is where its download is sent on to.
	RedirectURL string
}

// Store keeps a file for an app's blocks to refer to, and returns its ID.
func (s *Server) Store(f File) (id string) {
	s.mu.Update(func() { id = fmt.Sprint(s.share(f)["id"]) })
	return id
}

func (f File) mediaType() string {
	sniffed, _, _ := strings.Cut(http.DetectContentType(f.Data), ";")
	return cmp.Or(f.MediaType, sniffed)
}

// share stores a file, and returns it as a message lists it.
func (s *Server) share(f File) Object {
	id := s.newID("F")
	s.shared.Add(id, f)
	if f.Stub {
		return Object{"id": id, "mode": "file_access", "file_access": "check_file_info"}
	}
	return s.describe(id, f)
}

func (s *Server) describe(id string, f File) Object {
	described := Object{
		"id": id, "name": "board", "mimetype": f.mediaType(), "size": len(f.Data),
		"mode": "hosted", "is_external": false, "file_access": "visible",
		"url_private": s.http.URL + "/files/pri/" + id,
	}
	if f.mediaType() == "text/plain" {
		described["mode"] = "snippet"
		described["preview"] = string(f.Data[:min(len(f.Data), 4)]) // only its start
	}
	if f.Mode != "" {
		described["mode"] = f.Mode
	}
	if f.Thumbnail != nil {
		described["thumb_360"] = s.http.URL + "/files/small/" + id
		described["thumb_960"] = s.http.URL + "/files/tmb/" + id
	}
	if f.ExternalURL != "" {
		described["mode"] = "external"
		described["is_external"] = true
		described["url_private"] = f.ExternalURL
	}
	return described
}

func (s *Server) fileInfo(form url.Values) Object {
	f, known := s.shared.Get(form.Get("file"))
	switch {
	case !known:
		return failure("file_not_found")
	case f.Hidden:
		return failure("not_visible")
	default:
		return Object{"file": s.describe(form.Get("file"), f)}
	}
}

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request) {
	if fault := s.faultFor(Download, ""); fault != nil {
		s.serveFault(w, r, fault)
		return
	}
	var f File
	var allowed bool
	s.mu.Update(func() {
		f, allowed = s.shared.Get(r.PathValue("id"))
		asBot := r.Header.Get("Authorization") == "Bearer "+BotToken
		allowed = allowed && !f.Hidden && asBot && s.hasScope("files:read")
	})
	switch {
	case !allowed:
		http.Redirect(w, r, "/signin?redir="+url.QueryEscape(r.URL.Path), http.StatusFound)
	case f.RedirectURL != "":
		http.Redirect(w, r, f.RedirectURL, http.StatusFound)
	case f.mediaType() == "application/pdf":
		// Slack sends these on to a host that the token must not follow them to.
		http.Redirect(w, r, strings.Replace(s.http.URL, "127.0.0.1", "localhost", 1)+"/outside", http.StatusFound)
	default:
		versions := map[string][]byte{"pri": f.Data, "tmb": f.Thumbnail, "small": []byte("too small to read")}
		_, _ = w.Write(versions[r.PathValue("version")]) // the caller may have left
	}
}

func serveSignIn(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, `<!DOCTYPE html><html lang="en-US"><title>Sign in</title></html>`)
}
