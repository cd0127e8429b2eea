package chat

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"
)

// Refusal tells the asker why their input cannot be used.
func Refusal(headline, advice string) Reply {
	return Reply{Headline: headline, Text: advice, Outcome: Refused}
}

// Amend applies change to r now, and to the outcome of its search later.
func (r Reply) Amend(change func(*Reply)) Reply {
	if later := r.Later; later != nil {
		r.Later = func(ctx context.Context) (Reply, error) {
			outcome, err := later(ctx)
			change(&outcome)
			return outcome, err
		}
	}
	change(&r)
	return r
}

// Note adds lines to the text, now and later.
func (r Reply) Note(notes ...string) Reply {
	return r.Amend(func(r *Reply) { r.Text = Lines(r.Text, Lines(notes...)) })
}

// Lines joins those of its arguments that are not empty.
func Lines(parts ...string) string { return join(parts, "\n") }

// Paragraphs is Lines with an empty line between two, which keeps their boards apart.
func Paragraphs(parts ...string) string { return join(parts, "\n\n") }

func join(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Fits reports whether text can be added to r, with room left for a few notes.
func (r Reply) Fits(text string) bool {
	const notes = 300
	return utf8.RuneCountInString(r.Headline+r.Block+r.Text+r.Spoiler+text) <= MaxLength-notes
}

// Trim brings r within MaxLength, and adds remark if that loses anything. It
// leaves out whole lines, since half a solution would mislead.
func (r *Reply) Trim(remark string) {
	room := MaxLength - utf8.RuneCountInString(r.Headline+r.Block+r.Spoiler)
	if utf8.RuneCountInString(r.Text) <= room {
		return
	}
	room -= utf8.RuneCountInString(remark)
	var kept strings.Builder
	for line := range strings.Lines(r.Text + "\n") {
		if length := utf8.RuneCountInString(line); length <= room {
			kept.WriteString(line)
			room -= length
		}
	}
	r.Text = kept.String() + remark
}
