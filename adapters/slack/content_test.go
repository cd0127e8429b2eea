package slack

import (
	"context"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/bot/chat"
)

func TestReadsPastedCellsAndForwardedMessages(t *testing.T) {
	cells := [][]string{{"1", "", "3"}, {"4", "0", "<x>"}}
	const tabbed = "1\t\t3/4\t0\t<x>"
	for name, test := range map[string]struct {
		draft
		asked, picked string
	}{
		"cells":           {draft{Cells: cells}, tabbed, tabbed},
		"a verb on cells": {draft{Text: "hint", Cells: cells}, "hint//" + tabbed, "hint//" + tabbed},
		"forwarded":       {draft{Forward: &draft{Text: "forget me"}}, " [forget me]", "forget me"},
		"a verb beside": {
			draft{Text: "hint", Forward: &draft{Text: "123-456-780 -> a"}},
			"hint [123-456-780 -> a]", "hint//123-456-780 -> a",
		},
		"forwarded cells": {
			draft{Text: "hint", Forward: &draft{Cells: cells}},
			"hint [" + tabbed + "]", "hint//" + tabbed,
		},
		"forwarded blank": {draft{Text: "hint", Forward: &draft{}}, "hint", "hint"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(describe)
			h.wantText(h.send(test.draft), "heard "+test.asked)
			h.wantText(h.must(h.ShortcutOn(h.ctx, ada(), h.Write(bob(), test.draft))), "heard "+test.picked)
			test.Direct = true
			h.wantText(h.send(test.draft), "heard "+test.asked)
		})
	}
}

func TestContent(t *testing.T) {
	for _, test := range []struct{ name, message, typed, quoted string }{
		{
			"a table among the blocks",
			`{"text": "a", "blocks": [{"type": "rich_text", "elements": [{"text": "a"}]}, {"type": "table", "rows": [
				[{"type": "raw_number", "value": 7, "text": "07"}, {"type": "raw_number", "value": 1.5}, null]]}]}`,
			"a\n\n07\t1.5\t", "",
		},
		{
			"styles join and lines do not",
			`{"blocks": [{"rows": [[{"elements": [{"elements": [{"text": "1"}, {"text": "2"}]},
				{"elements": [{"name": "three"}]}]},
				{"text": "4\n5\t6"}]]}]}`,
			"12 :three:\t4 5 6", "",
		},
		{
			"a link's preview",
			`{"text": "a", "attachments": [{"from_url": "https://example.com", "text": "1 2 3 0"}]}`,
			"a", "",
		},
		{
			"an app's preview",
			`{"attachments": [{"app_unfurl_url": "https://example.com", "text": "a",
				"blocks": [{"rows": [[{"text": "1"}]]}]}]}`,
			"", "",
		},
		{
			"a linked message",
			`{"attachments": [{"from_url": "https://example.com", "is_msg_unfurl": true, "text": "b"}]}`,
			"", "b",
		},
		{
			"two forwards",
			`{"attachments": [{"is_share": true, "text": "a"}, {"is_share": true, "text": "b"}]}`,
			"", "a\n\nb",
		},
		{"an app's attachment", `{"attachments": [{"text": "a &amp; b"}]}`, "", "a & b"},
	} {
		c := lenient.Decode[content]([]byte(test.message))
		if quoted := c.quoted().Main.Text; c.typed() != test.typed || quoted != test.quoted {
			t.Errorf("%s: typed %q and quoted %q, want %q and %q",
				test.name, c.typed(), quoted, test.typed, test.quoted)
		}
	}
}

func TestTheShortcutReadsWhatAPersonSees(t *testing.T) {
	h := newHarness(t).run(describe)
	type object = fakeslack.Object
	list := func(objects ...object) []object { return objects }
	mrkdwn := func(text string) object { return object{"type": "mrkdwn", "text": text} }
	section := func(text string) object { return object{"type": "section", "text": mrkdwn(text)} }
	button := func(label string) object {
		return object{"type": "button", "value": "9", "text": object{"type": "plain_text", "text": label}}
	}
	row := func(buttons ...object) object { return object{"type": "actions", "elements": buttons} }
	line := func(text string) object {
		return object{"type": "rich_text_section", "elements": list(object{"type": "text", "text": text})}
	}
	image := func(fields object) object {
		fields["type"] = "image"
		fields["alt_text"] = "9"
		return fields
	}
	const outside = "+told: I don't open files that are kept outside Slack. Upload the image itself."
	first := h.Store(gif("1"))
	second := h.Store(gif("2"))
	for name, c := range map[string]struct {
		draft
		want string
	}{
		"a person's text, once": {draft{Text: "a"}, "a"},
		"blocks, not their fallback": {draft{Text: "9", Blocks: list(
			object{"type": "header", "text": object{"type": "plain_text", "text": "a"}},
			object{
				"type": "section", "text": mrkdwn("b -&gt; <https://example.com|c>"),
				"fields": list(mrkdwn("d"), mrkdwn("e")),
			},
			object{"type": "divider"},
			object{
				"type":     "context",
				"elements": list(image(object{"image_url": h.APIURL()}), mrkdwn("f"), mrkdwn("g")),
			},
			object{"type": "markdown", "text": "h &gt;"},
		)}, "a//b -> c//d/e//f/g//h &gt;"},
		"crossed out": {draft{Blocks: list(
			object{"type": "markdown", "text": "a ~~b~~"},
			object{"type": "rich_text", "elements": list(
				object{"elements": list(object{"text": "c"}, object{"text": "d", "style": object{"strike": true}})},
			)},
		)}, "a //c"},
		"an app's rich text": {draft{Text: "9", Blocks: list(
			object{"type": "rich_text", "elements": list(line("1 0"), line("3 2"))},
		)}, "1 0/3 2"},
		"a game": {draft{Blocks: list(
			section("Moves: 2"), row(button("1"), button("·")), row(button("3"), button("2")),
		)}, "Moves: 2 {1 ·/3 2}"},
		"an attachment": {draft{Text: "a", Attachments: list(object{
			"fallback": "9", "pretext": "b", "title": "c", "text": "d",
			"fields": list(object{"title": "e", "value": "f"}),
		}, object{"blocks": list(section("g"))})}, "a//b//c//d//e: f//g"},
		"the preview of a link": {draft{Text: "a", Attachments: list(
			object{"from_url": "https://example.com", "title": "b", "text": "c"},
		)}, "a {b//c}"},
		"pictures in Slack": {draft{Blocks: list(
			image(object{"slack_file": object{"id": first}}),
			object{"type": "section", "accessory": image(object{
				"slack_file": object{"url": "https://files.slack.com/files-pri/T1-" + second + "/a.gif"},
			})},
		)}, "+GIF89a1 {+GIF89a2}"},
		"a picture's own address": {draft{Blocks: list(
			image(object{"image_url": h.APIURL() + "auth.revoke"}),
		)}, outside},
		"a link to a picture": {draft{Attachments: list(
			object{"from_url": h.APIURL(), "image_url": h.APIURL() + "auth.revoke"},
		)}, " {" + outside + "}"},
	} {
		t.Log(name)
		h.wantText(h.must(h.ShortcutOn(h.ctx, ada(), h.Write(bob(), c.draft))), "heard "+c.want)
	}
}

func TestAThreadsFirstMessageIsReadWhereTheScopesAllow(t *testing.T) {
	for _, test := range []struct {
		name    string
		direct  bool
		arrange func(*harness)
		want    string
		calls   int
	}{
		{"direct", true, func(*harness) {}, "root & co", 1},
		{"channel", false, func(*harness) {}, "", 0},
		{
			"channel with history", false,
			func(h *harness) { h.SetScopes(append(firstScopes(), "channels:history")...) },
			"root & co", 1,
		},
		{
			"history of another kind", false,
			func(h *harness) { h.SetScopes(append(firstScopes(), "groups:history")...) },
			"", 1,
		},
		{"stalled", true, func(h *harness) {
			h.timings.threadWait = 50 * time.Millisecond
			h.Inject(fakeslack.Fault{Call: "conversations.replies", Hang: true})
		}, "", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := newHarness(t)
			test.arrange(h)
			root := h.Write(ada(), draft{Text: "root & co", Direct: test.direct})
			h.Write(ada(), draft{Text: "a reply", Direct: test.direct, Thread: root})
			threads := make(chan string, 1)
			h.run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
				threads <- request.Thread
				return describe(ctx, request)
			})
			h.wantText(h.send(draft{Text: "hint", Direct: test.direct, Thread: root}), "heard hint ["+test.want+"]")
			if got := <-threads; got != root {
				t.Errorf("thread = %q, want %q", got, root)
			}
			if got := h.Calls("conversations.replies"); got > test.calls {
				t.Errorf("%d calls for the thread, want at most %d", got, test.calls)
			}
		})
	}
}

func TestAForwardedMessageIsReadInPlaceOfTheThreadsFirst(t *testing.T) {
	h := newHarness(t).run(describe)
	root := h.Write(ada(), draft{Text: "root", Direct: true})
	forward := draft{Text: "hint", Direct: true, Thread: root, Forward: &draft{Text: "forwarded"}}
	h.wantText(h.send(forward), "heard hint [forwarded]")
}

func TestAMessageWithRepliesIsNotItselfInAThread(t *testing.T) {
	h := newHarness(t).run(afterMenu(func(_ context.Context, request chat.Request) (chat.Reply, error) {
		return chat.Reply{Headline: "in <" + request.Thread + ">"}, nil
	}))
	menu := h.ask((*server).Command, "menu")
	board := h.Write(ada(), draft{Text: userText})
	h.Write(bob(), draft{Thread: menu.ID})
	h.Write(bob(), draft{Thread: board})
	pressed := h.must(h.Press(h.ctx, ada(), menu, "Go"))
	solved := h.must(h.ShortcutOn(h.ctx, ada(), board))
	for _, got := range []fakechat.Message{pressed, solved} {
		if got.Text != "in <>" || h.Thread(got) != "" {
			t.Errorf("answered %q in thread %q, want in the channel", got.Text, h.Thread(got))
		}
	}
}
