package terminal

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"puzzlebot/bot/chat"
)

// A window is the person's side of a pseudo-terminal.
type window struct {
	t      *testing.T
	master *os.File
	unread string
}

func openWindow(t *testing.T) (w *window, device *os.File) {
	t.Helper()
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		t.Skipf("there are no pseudo-terminals: %v", err)
	}
	master := os.NewFile(uintptr(fd), "ptmx")
	t.Cleanup(func() { master.Close() })
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { device.Close() })
	return &window{t: t, master: master}, device
}

// after waits for text to appear and then presses keys.
func (w *window) after(text, keys string) {
	w.t.Helper()
	err := w.master.SetReadDeadline(time.Now().Add(time.Minute))
	for buffer := make([]byte, 1024); err == nil && !strings.Contains(w.unread, text); {
		var n int
		n, err = w.master.Read(buffer)
		w.unread += string(buffer[:n])
	}
	if err == nil {
		_, err = w.master.WriteString(keys)
	}
	if err != nil {
		w.t.Fatalf("waiting for %q in %q: %v", text, w.unread, err)
	}
	_, w.unread, _ = strings.Cut(w.unread, text)
}

func TestConversationOnATerminal(t *testing.T) {
	w, device := openWindow(t)
	searching := chat.Reply{Headline: "Searching", Later: func(ctx context.Context) (chat.Reply, error) {
		<-ctx.Done()
		return chat.Reply{Headline: "Stopped"}, nil
	}}
	ok, form := chat.Reply{Headline: "ok"}, chat.Reply{Form: &chat.Form{Text: "1 2\n3 ?"}}
	s := stub{replies: []chat.Reply{game(), searching, ok, ok, form}}
	finished := make(chan error)
	go func() {
		_, err := newChat(device, device, s.handle).Ask(t.Context(), "play", nil)
		finished <- err
	}()

	w.after("\x1b[1mgame\x1b[0m", "")
	w.after("> ", "2\r")
	w.after("Ctrl-C stops", "")
	// The pseudo-terminal does not control this process, so it sends no signal itself.
	if err := unix.Kill(os.Getpid(), unix.SIGINT); err != nil {
		t.Fatal(err)
	}
	w.after("Stopped", "")
	w.after("> ", "1\t0\t3\r")
	w.after(". ", "4 2 5\r7 8 6\r")
	w.after("ok", "")
	w.after("> ", "\x1b[200~103425786\r123456780\r\x1b[201~")
	w.after("ok", "")
	w.after("> ", "u\r")
	w.after("1 2↵3 ?", "\x7f0\r")
	w.after("ok", "")
	w.after("> ", "\x04")
	if err := <-finished; err != nil {
		t.Error(err)
	}
	want := []string{"play", "<2>", "1\t0\t3\n4 2 5\n7 8 6", "103425786\n123456780", "<Undo>", "1 2\n3 0"}
	if diff := cmp.Diff(want, s.heard()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if state, err := unix.IoctlGetTermios(int(device.Fd()), unix.TCGETS); err != nil || state.Lflag&unix.ECHO == 0 {
		t.Errorf("the terminal was not restored: %v", err)
	}
}
