// Package upload treats a reply's picture and its text file alike.
package upload

import (
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// A File is what a reply has beside its words.
type File struct {
	Name, MediaType string
	Alt             string // only a picture has one
	Data            []byte
}

// In reports whether a reply has a picture or a text file.
func In(reply chat.Reply) bool { return reply.Image != nil || reply.File != nil }

// Of returns a reply's picture or text file, or nil.
func Of(reply chat.Reply) *File {
	image, text := reply.Image, reply.File
	switch {
	case image != nil:
		return &File{image.Name, image.MediaType, image.Alt, image.Data}
	case text != nil:
		return &File{Name: text.Name, MediaType: "text/plain; charset=utf-8", Data: []byte(text.Text)}
	default:
		return nil
	}
}

// Drop takes the picture or text file out of a reply, and returns a remark that says why.
func Drop(reply chat.Reply, why phrase.Phrase) (chat.Reply, phrase.Phrase) {
	remark := phrase.New("No file: %v", why)
	if reply.Image != nil {
		remark = phrase.New("No picture: %v", why)
	}
	reply.Image, reply.File = nil, nil
	return reply, remark
}
