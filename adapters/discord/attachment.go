package discord

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"puzzlebot/adapters/internal/download"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// fileHosts are where Discord keeps uploads, and its proxies for those and for outside pictures.
func fileHosts() []string {
	return []string{
		"cdn.discordapp.com",
		"media.discordapp.net",
		"images-ext-1.discordapp.net",
		"images-ext-2.discordapp.net",
	}
}

// heif matches the start of a HEIC or AVIF image, which the bot cannot decode.
var heif = regexp.MustCompile(`^(?s:.{4})ftyp(?:hei|hev|m[is]f1|avi)`)

// A file is an upload. Its URLs are signed, so they are as secret as it is.
type file struct {
	ContentType string `json:"content_type"`
	Size        int64  `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
}

func (a *Adapter) attachments(files []file) (attachments []chat.Attachment) {
	for _, f := range files {
		attachments = append(attachments, chat.Attachment{
			MediaType: f.ContentType, Size: f.Size,
			Open: func(ctx context.Context, limit int64) ([]byte, error) { return a.download(ctx, f, limit) },
		})
	}
	return attachments
}

func (a *Adapter) download(ctx context.Context, f file, limit int64) ([]byte, error) {
	data, err := a.files.Get(ctx, f.URL, limit)
	status, refused := errors.AsType[*download.StatusError](err)
	switch {
	case refused && (status.Code == http.StatusNotFound || status.Code == http.StatusForbidden):
		return nil, phrase.Errorf("Discord no longer has that file. Send it again, or type the board.")
	case heif.Match(data):
		// The proxy converts what it can. Given the original, the bot asks for a screenshot.
		address, signature, _ := strings.Cut(f.ProxyURL, "?")
		if converted, err := a.files.Get(ctx, address+"?format=jpeg&"+signature, limit); err == nil {
			return converted, nil
		}
	}
	return data, err
}
