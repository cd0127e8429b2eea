package bot_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"puzzlebot/bot/chat"
	"puzzlebot/solver/notation"
)

var update = flag.Bool("update", false, "rewrite the replies in the transcripts")

// In a transcript, lines that start with # are comments, and the bot's replies
// are indented. The others are what people do:
//
//	Ada> text       sends a command, with \n for a line break
//	Ada@ text       mentions the bot in a channel
//	Ada> [Label]    presses the latest button with that label
//	Ada> ...        waits for the end of a long search
var (
	transcriptStep = regexp.MustCompile(`^(\pL+)([>@]) ?(.*)$`)
	// How far a search gets depends on the machine.
	lowerBound = regexp.MustCompile(`(At most |at least |moves up\): )(\d+|[UDLR\d]{50,})`)
)

func TestTranscripts(t *testing.T) {
	skipIfShort(t)
	files, err := filepath.Glob("testdata/transcript.*.txt")
	if len(files) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := replay(t, strings.Split(filepath.Base(file), ".")[1], string(want))
			if *update {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("run with -update if this is meant (-want +got):\n%s", diff)
			}
		})
	}
}

func replay(t *testing.T, locale, transcript string) string {
	w := newWorld(t)
	w.fixBoard()
	var out strings.Builder
	var onScreen, searching chat.Reply
	onPrivate := map[string]bool{} // by payload
	for line := range strings.Lines(transcript) {
		if strings.HasPrefix(line, " ") {
			continue
		}
		out.WriteString(line)
		step := transcriptStep.FindStringSubmatch(strings.TrimSpace(line))
		if step == nil {
			continue
		}
		request := w.person(step[1]).Request
		text := step[3]
		if step[2] == ">" {
			request.Locale = locale // as on Discord, a mention has none
			request.Authority = authority(step[1] == "Admin", nil)
		}
		var reply chat.Reply
		var err error
		switch {
		case text == "...":
			reply, err = searching.Later(t.Context())
		case strings.HasPrefix(text, "[") && !strings.Contains(text, ","):
			request.Payload = w.button(onScreen, strings.Trim(text, "[]")).Payload
			request.FromPrivate = onPrivate[request.Payload]
			reply, err = w.bot.Handle(t.Context(), request)
		default:
			request.Text = strings.ReplaceAll(text, `\n`, "\n")
			request.Exposed = step[2] == "@"
			reply, err = w.bot.Handle(t.Context(), request)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		w.readsBack(reply)
		if reply.Later != nil {
			searching = reply
		}
		for _, button := range slices.Concat(reply.Buttons...) {
			onPrivate[button.Payload] = reply.Private && !request.Exposed
		}
		onScreen.Buttons = slices.Concat(reply.Buttons, onScreen.Buttons)
		for line := range strings.Lines(lowerBound.ReplaceAllString(describe(reply), "${1}…")) {
			out.WriteString("    " + line)
		}
		w.wait(5 * time.Second)
	}
	return out.String()
}

// readsBack checks that nothing in the bot's own wording is taken for a rule of
// another puzzle, or else "solve this" under that reply would be refused.
func (w *world) readsBack(reply chat.Reply) {
	w.Helper()
	contents, err := notation.Read(shown(reply), notation.Hints{})
	onlyGivesExamples := reply.Verb == "help" || reply.Verb == "settings" || reply.Outcome != chat.Answered
	if err != nil || len(contents.Readings) == 0 || onlyGivesExamples {
		return
	}
	if _, err := contents.Leftovers(true); err != nil {
		w.Errorf("%v in:\n%s", err, shown(reply))
	}
}

// describe writes all of a reply but its payloads and its image's bytes.
func describe(reply chat.Reply) string {
	var out strings.Builder
	for line := range strings.Lines(reply.Headline) {
		fmt.Fprintf(&out, "*%s*\n", line)
	}
	for line := range strings.Lines(reply.Block) {
		fmt.Fprintln(&out, strings.TrimSpace("| "+line))
	}
	for line := range strings.Lines(reply.Text) {
		fmt.Fprintln(&out, strings.TrimSpace(line))
	}
	for line := range strings.Lines(reply.Spoiler) {
		fmt.Fprintf(&out, "||%s||\n", strings.TrimSpace(line))
	}
	if reply.Image != nil {
		fmt.Fprintf(&out, "<%s: %s>\n", reply.Image.Name, reply.Image.Alt)
	}
	if reply.File != nil {
		fmt.Fprintf(&out, "<%s>\n", reply.File.Name)
	}
	for _, row := range reply.Buttons {
		var labels []string
		for _, button := range row {
			label := button.Label
			if button.Accent {
				label += "*"
			}
			labels = append(labels, "["+label+"]")
		}
		fmt.Fprintln(&out, strings.Join(labels, " "))
	}
	var private, inPlace string
	if reply.Private {
		private = ", private"
	}
	if reply.Replace {
		inPlace = ", in place"
	}
	fmt.Fprintf(&out, "(%s, %s%s%s)\n", reply.Verb, reply.Outcome, private, inPlace)
	return out.String()
}
