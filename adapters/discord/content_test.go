package discord

import (
	"slices"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

func buttonRow(labels ...string) fields {
	var buttons []fields
	for _, label := range labels {
		buttons = append(buttons, fields{"type": 2, "label": label})
	}
	return fields{"type": 1, "components": buttons}
}

// The fake fails the test if a picture is fetched from its author's address.
func TestSolvePuzzleReadsWhatAPersonSees(t *testing.T) {
	r := newFixture(t).readingImages().start()
	picture := func(name string) fields { return r.Picture([]byte(name)) }
	display := func(text string) fields { return fields{"type": 10, "content": text} }
	upload := fields{"type": 13, "name": "a.txt", "file": fields{"url": picture("upload")["proxy_url"]}}
	type written = fakediscord.Chat
	for name, c := range map[string]struct {
		written
		want string
	}{
		"embeds after the text": {written{Text: "a", Embeds: []fields{
			{
				"title": "b", "description": "**c**",
				"fields": []fields{{"name": "d", "value": "e"}}, "footer": fields{"text": "f"},
			},
			{"description": "g"},
		}}, `"a\n\nb\n\nc\n\nd: e\n\nf\n\ng"`},
		"a picture before its thumbnail": {
			written{Embeds: []fields{{"thumbnail": picture("logo")}, {"image": picture("board")}}},
			`"" "board" "logo"`,
		},
		"the preview of a link": {
			written{Embeds: []fields{{"type": "link", "title": "a", "thumbnail": picture("board")}}},
			`"" extra: "a" "board"`,
		},
		"Components V2": {written{Components: []fields{display("a"), {"type": 17, "components": []fields{
			{
				"type": 9, "components": []fields{display("b"), display("c")},
				"accessory": fields{"type": 11, "media": picture("logo")},
			},
			{"type": 12, "items": []fields{{"media": picture("one")}, {"media": picture("two")}}},
			upload, buttonRow("1", "2", "3"),
		}}}}, `"a\n\nb\n\nc" "one" "two" "upload" "logo"`},
		"a game": {written{Text: "Moves: 2", Components: []fields{
			buttonRow("1", "\u200b"), buttonRow("3", "2"), buttonRow("Undo"),
		}}, `"Moves: 2" extra: "1 _\n3 2"`},
		"a forward of an app's message": {
			written{Text: "a", Forward: &written{Embeds: []fields{{"title": "b", "image": picture("board")}}}},
			`"a\n\nb" "board"`,
		},
	} {
		want(t, name, r.shown(r.ShortcutOn(r.ctx, ann(), c.written)).Text, c.want)
	}
}

func TestOutsidePicturesComeThroughDiscordsProxies(t *testing.T) {
	for _, host := range []string{"images-ext-1.discordapp.net", "images-ext-2.discordapp.net"} {
		want(t, host, slices.Contains(fileHosts(), host), true)
	}
}

func TestAForwardWithACommentIsItsParent(t *testing.T) {
	r := newFixture(t).start()
	request := r.ask(fakediscord.Chat{Text: atBot + "hint", Forward: &fakediscord.Chat{Text: "1 0 / 3 2"}})
	want(t, "text", request.Text, "hint")
	want(t, "parent", request.Parent, &chat.Parent{Text: "1 0 / 3 2"})
}

func TestThePreviewOfTheAskersOwnLinkIsNotTheirText(t *testing.T) {
	r := newFixture(t).start()
	previewed := fakediscord.Chat{Text: atBot + "hint", Embeds: []fields{{"description": "daily"}}}
	want(t, "text", r.ask(previewed).Text, "hint")
}

func TestALongPasteArrivesAsAFile(t *testing.T) {
	r := newFixture(t).always(chat.Reply{Headline: "Read"}).start()
	paste := strings.Repeat("1 0 3\n", 400)
	r.shown(r.Mention(r.ctx, ann(), paste))
	request := <-r.requests
	data, err := request.Attachments[0].Open(r.ctx, downloadLimit)
	r.check(err)
	want(t, "text and file", request.Text+string(data), paste)
}
