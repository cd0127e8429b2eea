package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"puzzlebot/adapters/internal/download"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// fileHosts are Slack's own. A download starts at files.slack.com, and may be
// sent on to the workspace's host or to Slack's content network.
func fileHosts() []string {
	return []string{"*.slack.com", "*.slack-gov.com", "*.slack-edge.com"}
}

// A file is one that came with a message.
type file struct {
	ID        string `json:"id"`
	MediaType string `json:"mimetype"`
	Size      int64  `json:"size"`
	URL       string `json:"url_private"`
	Mode      string `json:"mode"`
	External  bool   `json:"is_external"`
	Access    string `json:"file_access"`

	Thumb1024 string `json:"thumb_1024"`
	Thumb960  string `json:"thumb_960"`
	Thumb800  string `json:"thumb_800"`
	Thumb720  string `json:"thumb_720"`
	Thumb480  string `json:"thumb_480"`
	Thumb360  string `json:"thumb_360"`
}

// isStub reports whether Slack has left out all but the ID, as it does for a
// file from a Slack Connect channel.
func (f file) isStub() bool { return f.Access == stubAccess }

const (
	stubAccess = "check_file_info"
	anyImage   = "image/*"
)

// pictureWithID is an image in an app's message. One that has no ID is kept outside Slack.
func pictureWithID(id string) file {
	if id == "" {
		return file{MediaType: anyImage, External: true}
	}
	return file{MediaType: anyImage, ID: id, Access: stubAccess}
}

// readable returns the file itself or, for a format such as HEIC that the bot
// cannot decode, its largest thumbnail. Those under 360 pixels are cropped square.
func (f file) readable() file {
	thumbnail := cmp.Or(f.Thumb1024, f.Thumb960, f.Thumb800, f.Thumb720, f.Thumb480, f.Thumb360)
	decodable := slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, f.MediaType)
	if thumbnail == "" || decodable || !strings.HasPrefix(f.MediaType, "image/") {
		return f
	}
	return file{MediaType: anyImage, URL: thumbnail, External: f.External, Mode: f.Mode}
}

// attachments leaves out the tombstones of files that have been deleted.
func (a *Adapter) attachments(files []file) (attachments []chat.Attachment) {
	for _, f := range files {
		if f.Mode == "tombstone" {
			continue
		}
		readable := f.readable()
		attachments = append(attachments, chat.Attachment{
			MediaType: readable.MediaType, Size: readable.Size,
			Open: func(ctx context.Context, limit int64) ([]byte, error) {
				data, err := a.web.fetch(ctx, f, limit)
				return data, a.explainFetch(err)
			},
		})
	}
	return attachments
}

var (
	errExternal = phrase.Errorf("I don't open files that are kept outside Slack. Upload the image itself.")
	errDenied   = errors.New("no access to the file")
)

func (w *web) fetch(ctx context.Context, f file, limit int64) ([]byte, error) {
	if f.isStub() {
		var err error
		f, err = w.fileInfo(ctx, f.ID)
		if err != nil {
			return nil, err
		}
	}
	f = f.readable()
	switch {
	case f.External || f.Mode == "external":
		return nil, errExternal // its address is whatever its creator chose
	case f.Mode == "hidden_by_limit":
		return nil, phrase.Errorf("Slack hides that file because of its age. Upload it anew, or type the board.")
	case f.Size > limit:
		return nil, chat.ErrTooLarge
	case f.URL == "":
		return nil, errDenied
	}
	data, err := w.downloads.Get(ctx, f.URL, limit)
	status, failed := errors.AsType[*download.StatusError](err)
	// Slack's usual refusal is its sign-in page, with status 200.
	signIn := err == nil && int64(len(data)) != f.Size && strings.HasPrefix(http.DetectContentType(data), "text/html")
	forbidden := failed && status.Code/100 == 4 && status.Code != http.StatusTooManyRequests
	if signIn || forbidden {
		return nil, errDenied
	}
	return data, err
}

func (w *web) fileInfo(ctx context.Context, id string) (f file, err error) {
	ctx, cancel := context.WithTimeout(ctx, w.timings.calls.Timeout)
	defer cancel()
	type fileInfo struct {
		File file `json:"file"`
	}
	info, err := get[fileInfo](ctx, w, "files.info", url.Values{"file": {id}})
	if err != nil && classify(err) == refused {
		err = fmt.Errorf("%w: %w", errDenied, err)
	}
	return info.File, err
}

// explainFetch words the failures that the asker or the host can do something about.
func (a *Adapter) explainFetch(err error) error {
	self := a.self.Load()
	denied := errors.Is(err, errDenied)
	switch {
	case err == nil, errors.Is(err, errExternal), errors.Is(err, chat.ErrTooLarge):
		return err
	case self.lacks(filesScope), denied && !self.has(filesScope):
		a.warnings.Once("", "cannot read images", "error", botScopeError(filesScope))
		return phrase.Errorf("I am not allowed to read files here. Whoever hosts me can add the scope %s and reinstall the app. Until then, please type the board.", filesScope)
	case denied:
		return phrase.Errorf("Slack won't let me open that file. Send it to me in a direct message, or type the board.")
	default:
		return err
	}
}
