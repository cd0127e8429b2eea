package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot/chat"
)

func TestReplyIsDrawnInOrder(t *testing.T) {
	reply := chat.Reply{Headline: "3 moves", Block: "block", Text: "text"}
	reply.Buttons = buttons("1 ·", "12 3", "Steps Share Quit")
	got := converse(t, "hi", (&stub{replies: []chat.Reply{reply}}).handle)
	want := "3 moves\nblock\ntext\n[ 1] [ ·]\n[12] [ 3]\n[s] Steps  [h] Share  [u] Quit\n\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEqualTilesThatCanMoveEachHaveAName(t *testing.T) {
	var names []string
	for key := range newKeypad(buttons("A B A", "A A ·", "B C B"), nil).all() {
		names = append(names, key.name)
	}
	if got, want := strings.Join(names, ","), ",,A,A'',A',·,,C,B"; got != want {
		t.Errorf("the names are %s, want %s", got, want)
	}
}

func TestKeys(t *testing.T) {
	hint, over := chat.Reply{Headline: "hint"}, chat.Reply{Headline: "over", Replace: true}
	nextHint := chat.Reply{Headline: "hint", Buttons: buttons("Next")}
	for name, test := range map[string]struct {
		replies []chat.Reply
		input   string
		want    []string
	}{
		"number, letter and label": {
			[]chat.Reply{game()}, "play\n2\nU\n restart \n9", []string{"play", "<2>", "<Undo>", "<Restart>", "9"},
		},
		"tiles keep their letters": {
			[]chat.Reply{{Headline: "game", Buttons: buttons("H · Q", "U N R", "Undo Hint")}, nextHint},
			"play\ni\ne\nn\nh\nq\nd\nquit\nh", []string{"play", "<Hint>", "<Next>", "<N>", "<H>", "<Q>", "<Undo>"},
		},
		"a hint leaves the game live": {
			[]chat.Reply{game(), hint}, "play\nh\n2", []string{"play", "<Hint>", "<2>"},
		},
		"the end of a game ends its keys": {[]chat.Reply{game(), over}, "play\n2\n5", []string{"play", "<2>", "5"}},
		"new buttons retire the old": {
			[]chat.Reply{{Headline: "sure?", Buttons: buttons("Delete")}, game()}, "forget me\nplay\nd",
			[]string{"forget me", "play", "d"},
		},
		"a label is for the last message": {
			[]chat.Reply{{Headline: "3", Buttons: buttons("Hint")}}, "103425786\nhint\n360812745\nhint\nh",
			[]string{"103425786", "<Hint>", "360812745", "hint", "<Hint>"},
		},
		"a game's labels last": {
			[]chat.Reply{game()}, "play\nthanks\nundo", []string{"play", "thanks", "<Undo>"},
		},
		"keys after a board in rows": {
			[]chat.Reply{game()}, "play\n" + sample + "\n2\n5", []string{"play\n" + sample, "<2>", "<5>"},
		},
		"a size line is not a tile": {
			[]chat.Reply{game()}, "play\n2\n3\n" + sample, []string{"play", "<2>", "3\n" + sample},
		},
		"a verb above rows is not a label": {
			[]chat.Reply{game()}, "play\nhint\n" + sample + "\nhint", []string{"play", "hint\n" + sample, "<Hint>"},
		},
		"a letter above rows is a key": {
			[]chat.Reply{game()}, "play\nu\n" + sample, []string{"play", "<Undo>", sample},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := stub{replies: test.replies}
			converse(t, test.input, s.handle)
			if diff := cmp.Diff(test.want, s.heard()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestSilentReplyIsExplained(t *testing.T) {
	got := converse(t, "play\n7", (&stub{replies: []chat.Reply{game(), {}}}).handle)
	if !strings.HasSuffix(got, "Nothing changed.\n\n") {
		t.Errorf("got %q", got)
	}
}

func TestAskerIsTheSameInEveryConversation(t *testing.T) {
	var s stub
	converse(t, "daily", s.handle)
	converse(t, "daily", s.handle)
	first := s.requests[0]
	isNamed := first.User != "" && first.UserName != "" && first.Community != ""
	if !cmp.Equal(first, s.requests[1]) || first.Platform != "terminal" || !isNamed {
		t.Errorf("got %+v", s.requests)
	}
}

func TestControlCharactersAreDropped(t *testing.T) {
	const hostile = "a\x1b[2J\a\r\u009b\u202e\x9bb"
	reply := chat.Reply{Headline: hostile, Block: hostile, Text: hostile, Buttons: buttons("a\x1bb")}
	got := converse(t, "hi", (&stub{replies: []chat.Reply{reply}}).handle)
	if want := strings.Repeat("a[2J\uFFFDb\n", 3) + "[a] ab\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailureIsAnApologyAndTheConversationGoesOn(t *testing.T) {
	got := converse(t, "help\nhelp", func(context.Context, chat.Request) (chat.Reply, error) {
		return chat.Reply{}, errors.New("for the operator")
	})
	if strings.Count(got, "Sorry") != 2 || strings.Contains(got, "operator") {
		t.Errorf("got %q", got)
	}
}

func TestLaterIsAwaitedAndStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	searching := chat.Reply{Headline: "Searching", Later: func(ctx context.Context) (chat.Reply, error) {
		cancel()
		<-ctx.Done()
		return chat.Reply{Headline: "At least 60 moves", Outcome: chat.Unfinished}, nil
	}}
	var out strings.Builder
	reply, err := newChat(nil, &out, (&stub{replies: []chat.Reply{searching}}).handle).Ask(ctx, "hard", nil)
	if err != nil || reply.Outcome != chat.Unfinished || out.String() != "At least 60 moves\n" {
		t.Errorf("got %q, %v, %q", reply.Outcome, err, out.String())
	}
}

func TestAskOffersNoKeysThatCannotBePressed(t *testing.T) {
	var out strings.Builder
	s := stub{replies: []chat.Reply{game()}}
	if _, err := newChat(nil, &out, s.handle).Ask(t.Context(), "play", nil); err != nil {
		t.Fatal(err)
	}
	got := out.String()
	onlyTiles := strings.Contains(got, "[4] [2] [5]") && !strings.Contains(got, "[u]")
	if !onlyTiles || !strings.Contains(got, "Undo, Hint, Restart") {
		t.Errorf("got %q", got)
	}
}

func TestAnImageGoesWithTheFirstMessageOnly(t *testing.T) {
	image := []chat.Attachment{{Size: 1}}
	for text, want := range map[string][]string{"": {"", "<Yes>", "why?"}, "hint to snail": {"hint to snail"}} {
		s := stub{replies: []chat.Reply{{Headline: "Is this it?", Buttons: buttons("Yes"), Outcome: chat.Refused}}}
		last, err := newChat(strings.NewReader("y\nwhy?"), io.Discard, s.handle).Ask(t.Context(), text, image)
		refused := last.Outcome == chat.Refused
		if diff := cmp.Diff(want, s.heard()); diff != "" || err != nil || refused != (len(want) == 1) {
			t.Errorf("ended with %q, %v (-want +got):\n%s", last.Headline, err, diff)
		}
		for i, request := range s.requests {
			if (len(request.Attachments) == 1) != (i == 0) {
				t.Errorf("request %d has the attachments %v", i, request.Attachments)
			}
		}
	}
}

func TestRunEndsWithTheContextWhileWaitingForInput(t *testing.T) {
	in, feed := io.Pipe()
	defer feed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := newChat(in, io.Discard, new(stub).handle).Run(ctx); err != nil {
		t.Error(err)
	}
}

func TestRunReportsAFailureToWrite(t *testing.T) {
	closed, out := io.Pipe()
	closed.Close()
	var s stub
	err := newChat(strings.NewReader("help\nhelp"), out, s.handle).Run(t.Context())
	if !errors.Is(err, io.ErrClosedPipe) || len(s.requests) != 1 {
		t.Errorf("got %v after %d requests", err, len(s.requests))
	}
}

func TestImagesOverwriteNothing(t *testing.T) {
	dir := t.TempDir()
	c := New(Settings{ImageDir: dir}, adapters.Host{})
	for _, name := range []string{"puzzle.png", "puzzle-2.png", "puzzle-3.png"} {
		got := c.save(&upload.File{Name: "puzzle.png", Data: []byte(name)}, false).String()
		if want := "Saved " + filepath.Join(dir, name); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if first, err := os.ReadFile(filepath.Join(dir, "puzzle.png")); err != nil || string(first) != "puzzle.png" {
		t.Errorf("the first image holds %q, %v", first, err)
	}
	c.settings.ImageDir = filepath.Join(dir, "absent")
	got := c.save(&upload.File{Name: "puzzle.png"}, false).String()
	if !strings.Contains(got, "could not be saved") {
		t.Errorf("got %q", got)
	}
}

func TestATextFileIsSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	s := &stub{replies: []chat.Reply{{Headline: "Here", File: &chat.File{Name: "boards.txt", Text: "1 0 3\n"}}}}
	out := converse(t, "path\n", s.handle)
	saved, err := os.ReadFile("boards.txt")
	if string(saved) != "1 0 3\n" || !strings.Contains(out, "Saved boards.txt") {
		t.Errorf("printed %q and saved %q, %v", out, saved, err)
	}
}
