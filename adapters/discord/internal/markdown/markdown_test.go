package markdown

import (
	"strings"
	"testing"
	"unicode/utf8"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

func TestStrip(t *testing.T) {
	for content, want := range map[string]string{
		"<@1> 1 0 3":                      "1 0 3",
		"<@!1>, help":                     "help",
		"<@1>: <@&2>  help ":              "help",
		"<@1> ,1,3":                       ",1,3",
		"1<@123456780>2 <#3>":             "1 2",
		"</puzzle:12> <t:1700000000:R> x": "x",
		"<@1>\n  1 3\n4 2 5\n7 8 6":       "  1 3\n4 2 5\n7 8 6",
		"<@1>   1 3\n4 2 5":               "  1 3\n4 2 5",
		"<:one:123> <a:blank:456>":        ":one: :blank:",
		"[1 0 3](https://a.example/9) <https://b.example>": "1 0 3 https://b.example",
		"[mine](<https://a.example/?board=103425786>)":     "mine https://a.example/?board=103425786",
		`[a](https://a.example/?board=1_3425786 "title")`:  "a https://a.example/?board=1_3425786",
		"_ABC/DEFG to ABC/DEFG_, *12 to 12*":               "_ABC/DEFG to ABC/DEFG_, *12 to 12*",
		`1 \_ 3\n4 \* 5`:                                   `1 _ 3\n4 * 5`,
		"**1 0 3/4 2 5**":                                  "1 0 3/4 2 5",
		"**1 2/3 ***":                                      "1 2/3 *",
		"1 0 3 ~~to\nsnail~~":                              "1 0 3",
		"힌트~~ 1 0 3 줘~~":                                   "힌트~~ 1 0 3 줘~~",
		"~~~\n1 0\n~~~ `a ~~b~~`":                          "~~~\n1 0\n~~~ `a ~~b~~`",
		"1 (~~a~~) **~~b~~** u~~l~~r":                      "1 ()  ur",
		"**1** **2**":                                      "1 2",
		"1 * 3 to * 1 3":                                   "1 * 3 to * 1 3",
		"```\n1 2\n3 _\n``` ||a||":                         "```\n1 2\n3 _\n``` ||a||",
		"[[1,2],[3,0]] -> <1,2,3,0>":                       "[[1,2],[3,0]] -> <1,2,3,0>",
	} {
		if got := Strip(content); got != want {
			t.Errorf("Strip(%q) = %q, want %q", content, got, want)
		}
	}
}

func FuzzStrip(f *testing.F) {
	f.Add("<@1>, **[a](https://b.example)** <:c:2> \\_")
	f.Fuzz(func(t *testing.T, content string) {
		text := Strip(content)
		if mentions := Mentions(content); len(mentions) > strings.Count(content, "<") {
			t.Errorf("%q has the mentions %v", content, mentions)
		}
		if len(text) > len(content) {
			t.Errorf("%q grew to %q", content, text)
		}
		if !strings.ContainsAny(content, `<[\*~`) && strings.TrimSpace(text) != strings.TrimSpace(content) {
			t.Errorf("%q has no markup, yet became %q", content, text)
		}
	})
}

func TestComposeOrdersTheParts(t *testing.T) {
	const want = "**3 moves**\n```\n1 _ 3\n```\nText\nRemark"
	if got := Compose(chat.Reply{Headline: "3 moves", Block: "1 _ 3\n", Text: "Text"}, "Remark"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrdinaryWordingGetsNoEscapes(t *testing.T) {
	for _, text := range []string{
		"-1", "3 moves", "blank-first", "1 0 3/4 2 5/7 8 6", "(already solved)", "Goal: snail.", "1:02:03",
		"path [easy|hard]", "a < b > c", "#1 Ann", "2 → 5", "~3 s",
	} {
		if got, want := Compose(chat.Reply{Headline: text, Text: text}, ""), "**"+text+"**\n"+text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASpoilerDoesNotShowItsLength(t *testing.T) {
	length := func(spoiler string) int {
		return utf8.RuneCountInString(Compose(chat.Reply{Headline: "Hidden", Spoiler: spoiler}, ""))
	}
	if short, long := length("3 moves\nULU"), length("31 moves\nLDRULDRULDRULDRULDRULDRULDRULDR"); short != long {
		t.Errorf("the messages have %d and %d characters", short, long)
	}
}

func FuzzSpoiler(f *testing.F) {
	f.Add("3 moves\nSlide: 2↑ 5←", 1)
	f.Add("|a||b|||", 1)
	f.Add("```\n> a\\", 2)
	f.Add("A B _\n", 250)
	f.Add("_", 1500)
	f.Fuzz(func(t *testing.T, secret string, repeats int) {
		if repeats < 1 || repeats > 2000 || len(secret) > 10_000/repeats || !utf8.ValidString(secret) {
			t.Skip()
		}
		secret = strings.Repeat(secret, repeats)
		content := Compose(chat.Reply{Headline: "Hidden", Block: "1 0", Text: "Press.", Spoiler: secret}, "Remark.")
		open, covered := fakediscord.Spoilers(content)
		squeezed := func(text string) string {
			return strings.Join(strings.Fields(strings.ReplaceAll(text, "\u200b", "")), "")
		}
		if squeezed(open) != "Hidden10Press.Remark." || utf8.RuneCountInString(content) > maxContent {
			t.Errorf("%q leaves %q in the open", content, open)
		}
		if squeezed(covered) != squeezed(secret) && (covered != "" || len(secret) < maxContent/8) {
			t.Errorf("%q is covered as %q", secret, covered)
		}
	})
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"*a* _b_ `c` \\":         "\\*a\\* \\_b\\_ \\`c\\` \\\\",
		"~~a~~ ||b||":            `\~\~a\~\~ \|\|b\|\|`,
		"<@1> @everyone":         `\<@1> \@everyone`,
		"[a](https://b)":         `[a]\(https://b)`,
		"a :smile:":              `a \:smile:`,
		"# a\n> b\n - c\n-# d":   "\\# a\n\\> b\n \\- c\n\\-# d",
		"1. Ann\n1. Ben\n3. Cyd": "1\\. Ann\n1\\. Ben\n3\\. Cyd",
	} {
		if got := escape(text); got != want {
			t.Errorf("escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzCompose(f *testing.F) {
	f.Add("**a**\n# b", "```go\n`", "> <@1> [a](http://b) ||c||", 1)
	f.Add("DISCORD.GG/x", "1 Discord.Com/invite/x", "• WWW.example.org: ann@example.org", 1)
	f.Add("HTTPS://a", "a.gg ", "discord。gg/x ", 200)
	f.Add("*", "`", "_", 1700)
	f.Add("a\\", "", "🧩*", 800)
	f.Fuzz(func(t *testing.T, headline, block, text string, repeats int) {
		fits := 1 <= repeats && repeats <= 2000 && len(block+text) <= 10_000/repeats
		if !fits || !utf8.ValidString(headline+" "+block+" "+text) {
			t.Skip()
		}
		block = strings.Repeat(block, repeats)
		text = strings.Repeat(text, repeats)
		content := Compose(chat.Reply{Headline: headline, Block: block, Text: text}, "Remark.")
		if n := utf8.RuneCountInString(content); n > maxContent || !strings.HasSuffix(content, "\nRemark.") {
			t.Fatalf("%d characters: %q", n, content)
		}
		if effects := fakediscord.Effects(content); effects != nil {
			t.Errorf("%q takes effect in %q", effects, content)
		}
		if links := fakechat.Links(fakediscord.Shown(content)); links != nil {
			t.Errorf("%q links at %q", content, links)
		}
		written := strings.ReplaceAll(headline+block+text+"Remark.", "\u200b", "")
		shown := fakediscord.Visible(content)
		clipped := strings.Contains(content, "…")
		if !clipped && strings.Join(strings.Fields(shown), "") != strings.Join(strings.Fields(written), "") {
			t.Errorf("%q shows as %q", written, shown)
		}
	})
}
