package fakediscord

import (
	"cmp"
	"net/http"
	"net/url"
)

const (
	filesPath = "/attachments/"
	proxyPath = "/proxy/"
	// outsidePath stands for a host that a message's author has chosen.
	outsidePath = "/outside/"
	// Signature is in the query of every file's URL, so that a test can look for leaks.
	Signature = "5167ed0f"
)

// A File is something that a person uploads.
type File struct {
	// Name is board.png if empty. Discord may give no ContentType.
	Name, ContentType string
	Data              []byte
	// Converted is what the media proxy makes of it as a JPEG, if it can.
	Converted []byte
	// Status, if set, answers its download, with Location for a redirect.
	Status   int
	Location string
}

// Attach uploads a file, and returns the value for a command's attachment option.
func (s *Server) Attach(f File) (id string) {
	s.mu.Update(func() { id = s.upload(f) })
	return id
}

// Picture returns the media object of an embed or component that shows an outside
// picture. The test fails if the bot fetches anything but Discord's copy.
func (s *Server) Picture(data []byte) (media map[string]any) {
	s.mu.Update(func() {
		media = object{"url": s.http.URL + outsidePath, "proxy_url": s.attachment(s.upload(File{Data: data}))["url"]}
	})
	return media
}

func (s *Server) upload(f File) (id string) {
	id = s.newID()
	f.Name = cmp.Or(f.Name, "board.png")
	s.files.Add(id, f)
	return id
}

func (s *Server) attachment(id string) object {
	f, _ := s.files.Get(id)
	signed := id + "/" + url.PathEscape(f.Name) + "?ex=7fffffff&is=1&hm=" + Signature + "&"
	attachment := object{
		"id": id, "filename": f.Name, "size": len(f.Data),
		"url": s.http.URL + filesPath + signed, "proxy_url": s.http.URL + proxyPath + signed,
	}
	if f.ContentType != "" {
		attachment["content_type"] = f.ContentType
	}
	return attachment
}

// serveFile stands for the file host, or for the media proxy.
func (s *Server) serveFile(proxy bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		f, known := s.files.Get(r.PathValue("id"))
		s.mu.Unlock()
		if r.Header.Get("Authorization") != "" {
			s.violation("a token was sent to the file host")
		}
		answer := response{status: http.StatusOK, body: f.Data}
		query := r.URL.Query()
		switch {
		case !known || query.Get("hm") != Signature || !query.Has("ex") || !query.Has("is"):
			s.violation("a file's URL was not kept whole")
			answer = response{status: http.StatusNotFound}
		case f.Status != 0:
			answer = response{status: f.Status, header: map[string]string{"Location": f.Location}}
		case proxy && f.Converted == nil:
			answer = response{status: http.StatusUnsupportedMediaType}
		case proxy && query.Get("format") == "jpeg":
			answer.body = f.Converted
		}
		answer.write(w)
	}
}
