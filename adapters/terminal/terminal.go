// Package terminal holds the bot's conversation on a terminal or through pipes,
// with no account. Buttons become keys, and images become files.
package terminal

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"os/user"
	"strings"

	"puzzlebot/adapters"
	"puzzlebot/bot"
)

// Settings say where a conversation takes place. If In and Out are both a
// terminal, it has a prompt, line editing and bold type.
type Settings struct {
	In  io.Reader
	Out io.Writer
	// ImageDir receives the images. It is the working directory by default.
	ImageDir string
}

// A Chat is one person's conversation. It is not safe for concurrent use.
type Chat struct {
	settings Settings
	handle   adapters.Handler
	log      *slog.Logger
	screen   screen
	console  *console // nil unless a person is at a terminal
	asker    bot.Request
	keys     keypad // the latest buttons, which outlast a reply that has none
}

// New returns a Chat, which reads nothing until it is asked or run.
func New(settings Settings, host adapters.Host) *Chat {
	console := openConsole(settings.In, settings.Out)
	name := "player"
	if account, err := user.Current(); err == nil && account.Username != "" {
		name = account.Username
	}
	return &Chat{
		settings: settings, handle: host.Handle, log: host.Log, console: console,
		screen: screen{out: settings.Out, styled: console != nil && wantsStyle()},
		asker:  bot.Request{Platform: "terminal", Community: "local", User: name, UserName: name},
	}
}

// Ask answers one message and returns the reply that it showed last. If that
// is a game and a person is at the terminal, it goes on as Run does.
func (c *Chat) Ask(ctx context.Context, text string) (bot.Reply, error) {
	request := c.asker
	request.Text = text
	reply, err := c.consult(ctx, request)
	if err != nil {
		return reply, err
	}
	pad := newKeypad(reply.Buttons)
	if c.console != nil && pad.hasTiles() {
		c.keys = pad
		c.show(reply, pad)
		c.screen.remark("Type a tile's number to slide it. Leave with quit.")
		return reply, c.converse(ctx)
	}
	c.show(reply, pad.tilesOnly())
	if labels := pad.labels(); len(labels) > 0 {
		c.screen.remark("For " + strings.Join(labels, ", ") + ": send this in a conversation (puzzlebot chat).")
	}
	return reply, c.screen.err
}

// Run answers messages until the input or ctx ends, or the person leaves.
func (c *Chat) Run(ctx context.Context) error {
	if c.console != nil {
		c.screen.remark("Send a board, such as 1 0 3/4 2 5/7 8 6, or help. Leave with quit.")
	}
	return c.converse(ctx)
}

func (c *Chat) converse(ctx context.Context) error {
	var lines lineSource
	if c.console != nil {
		lines = c.console.open(ctx)
	} else {
		// With no prompt to come back to, Ctrl-C ends the whole conversation.
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
		lines = openPipe(ctx, c.settings.In)
	}
	messages := messageReader{lines: lines, isKey: func(text string) bool { return c.keys.press(text) != "" }}
	for c.screen.err == nil {
		text, err := messages.next()
		switch {
		case ctx.Err() != nil || errors.Is(err, io.EOF) || isFarewell(text):
			return nil
		case err != nil:
			return err
		}
		c.answer(ctx, text)
		c.screen.print("")
	}
	return c.screen.err
}

func isFarewell(text string) bool {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "q", "quit", "exit":
		return true
	}
	return false
}

func (c *Chat) answer(ctx context.Context, text string) {
	request := c.asker
	if request.Payload = c.keys.press(text); request.Payload == "" {
		request.Text = text
	}
	reply, err := c.consult(ctx, request)
	switch {
	case err != nil:
		c.log.Error("could not answer", "error", err)
		c.screen.print("Sorry, something went wrong. Please try again.")
	case reply.Silent():
		c.screen.remark("Nothing changed.")
	default:
		pad := newKeypad(reply.Buttons)
		if len(pad) > 0 || reply.Replace {
			c.keys = pad
		}
		c.show(reply, pad)
	}
}

// consult returns the bot's last word on a request, showing meanwhile that a
// search is under way. Ctrl-C stops the search.
func (c *Chat) consult(ctx context.Context, request bot.Request) (bot.Reply, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	defer func() {
		if c.console != nil && ctx.Err() != nil {
			c.screen.print("") // the terminal has echoed ^C
		}
	}()
	first, err := c.handle(ctx, request)
	if err != nil || first.Later == nil {
		return first, err
	}
	// A program that reads the output wants the answer on the first line.
	if c.console != nil {
		c.show(first, nil)
		c.screen.remark("Ctrl-C stops the search.")
		c.screen.print("")
	}
	last, err := first.Later(ctx)
	last.Replace = first.Replace
	return last, err
}

func (c *Chat) show(reply bot.Reply, pad keypad) {
	c.screen.headline(reply.Headline)
	for _, part := range []string{reply.Block, reply.Text} {
		if part != "" {
			c.screen.print(part)
		}
	}
	if reply.Image != nil {
		c.screen.print(saveImage(c.settings.ImageDir, reply.Image))
	}
	c.screen.keypad(pad)
}
