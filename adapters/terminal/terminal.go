// Package terminal holds the bot's conversation on a terminal or through pipes,
// with no account. Buttons become keys, and images become files.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"os/user"
	"slices"
	"strings"
	"sync"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// Settings say where a conversation takes place. If In and Out are both a
// terminal, it has a prompt, line editing and bold type.
type Settings struct {
	In  io.Reader
	Out io.Writer
	// ImageDir receives the images and text files. It is the working directory by default.
	ImageDir string
	// Locale is the person's language tag, such as "ko-KR", if it is known.
	Locale string
}

// A Chat is one person's conversation. It is not safe for concurrent use.
type Chat struct {
	settings Settings
	host     adapters.Host
	screen   screen
	console  *console // nil unless a person is at a terminal
	asker    chat.Request
	// asked and shown are the latest request and reply.
	asked chat.Request
	shown chat.Reply
	keys  keypad // the latest buttons, which outlast a reply that has none
	// extra are the buttons of a reply to a press in a game, such as a hint. They leave its keys in use.
	extra keypad
	// saved is the path of the latest file, if the reply that has the keys came with one.
	saved string
}

// New returns a Chat, which reads nothing until it is asked or run.
func New(settings Settings, host adapters.Host) *Chat {
	console := openConsole(settings.In, settings.Out)
	name := "player"
	if account, err := user.Current(); err == nil && account.Username != "" {
		name = account.Username
	}
	asker := chat.Request{
		Platform: "terminal", Community: "local", Local: true,
		User: name, UserName: name, Locale: settings.Locale,
	}
	return &Chat{
		settings: settings, host: host, console: console,
		screen: screen{out: settings.Out, styled: console != nil && wantsStyle()},
		asker:  asker, asked: asker,
	}
}

// Ask answers one message, with any images, and returns the reply that it
// showed last. At a terminal it goes on as Run does after a game, and after an
// image, so that the board in that can be confirmed or followed up. After an
// image with no text, or a question about a picture, it goes on from a pipe too.
func (c *Chat) Ask(ctx context.Context, text string, images []chat.Attachment) (chat.Reply, error) {
	request := c.asker
	request.Text = text
	request.Attachments = images
	reply, err := c.ask(ctx, request)
	if err != nil {
		return reply, err
	}
	pad := newKeypad(reply.Buttons, nil)
	_, keyboard := terminalOf(c.settings.In)
	asksAboutPicture := reply.Image != nil && reply.Outcome == chat.Refused
	switch {
	case c.console != nil && pad.hasTiles():
		c.show(reply, pad)
		c.remark(phrase.New("Type what is on a tile to slide it. Leave with quit."))
	case c.console != nil && asksAboutPicture:
		c.show(reply, pad)
		c.remark(phrase.New("Open that file, and type a letter in brackets to answer. Leave with quit."))
	case c.console != nil && images != nil:
		c.show(reply, pad)
		c.remark(phrase.New("Ask more about this board, such as hint or steps. Leave with quit."))
	case images != nil && (text == "" || asksAboutPicture) && !keyboard:
		c.show(reply, pad)
		c.screen.print("")
	default:
		c.show(reply, pad.tilesOnly())
		if labels := pad.labels(); len(labels) > 0 {
			c.remark(phrase.New("For %s: send this in a conversation (puzzlebot chat).", strings.Join(labels, ", ")))
		}
		return reply, c.screen.err
	}
	c.keys = pad
	err = c.converse(ctx)
	if images != nil {
		reply = c.shown
	}
	return reply, err
}

// Run answers messages until the input or ctx ends, or the person leaves.
func (c *Chat) Run(ctx context.Context) error {
	if c.console != nil {
		c.remark(phrase.New("Send a board, such as 1 0 3/4 2 5/7 8 6, or help. Leave with quit."))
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
	messages := messageReader{lines: lines, isKey: func(text string) bool { return c.press(text) != "" }}
	for c.screen.err == nil {
		messages.topic = c.topic()
		text, err := messages.next()
		switch {
		case ctx.Err() != nil || errors.Is(err, io.EOF) || isQuit(text) && c.press(text) == "":
			return nil
		case err != nil:
			return err
		}
		c.answer(ctx, text)
		c.screen.print("")
	}
	return c.screen.err
}

func (c *Chat) topic() topic {
	switch {
	case c.shown.Verb == "cases":
		return afterCases
	case c.keys.hasTiles():
		return inGame
	default:
		return anyTopic
	}
}

// quitWords has the word for leaving in every language.
var quitWords = sync.OnceValue(func() []string {
	words := []string{"q", "exit"}
	for _, tag := range bot.Languages() {
		words = append(words, bot.Translate(tag, phrase.New("quit")))
	}
	return words
})

func isQuit(text string) bool {
	return slices.Contains(quitWords(), strings.ToLower(strings.TrimSpace(text)))
}

func (c *Chat) press(text string) string { return cmp.Or(c.extra.press(text), c.keys.press(text)) }

func (c *Chat) answer(ctx context.Context, text string) {
	request := c.asker
	request.Payload = c.press(text)
	if request.Payload == "" {
		request.Text = text
		c.keys.retireLabels()
		c.extra.retireLabels()
	}
	reply, err := c.ask(ctx, request)
	switch {
	case err != nil:
		c.host.Log.Error("could not answer", "error", err)
		c.screen.print(c.say(phrase.New("Sorry, something went wrong. Please try again.")))
	case reply.Form != nil && c.console != nil:
		c.remark(phrase.New("Edit this and press Enter. %s marks the end of a row.", newlineMark))
		c.console.editor.prefill(reply.Form.Text)
	case reply.Silent():
		c.remark(phrase.New("Nothing changed."))
	default:
		pad := newKeypad(reply.Buttons, c.keys.tilesOnly())
		pressedInGame := request.Payload != "" && c.keys.hasTiles()
		replacesGame := pad.hasTiles() || reply.Replace && c.extra.press(text) == ""
		if pressedInGame && !replacesGame {
			c.extra = pad
		} else if len(pad) > 0 || reply.Replace {
			c.keys = pad
			c.extra = nil
		}
		c.show(reply, pad)
	}
}

// ask returns the bot's final reply to a request, showing meanwhile that a
// search is under way. Ctrl-C stops the search.
func (c *Chat) ask(ctx context.Context, request chat.Request) (chat.Reply, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	defer func() {
		if c.console != nil && ctx.Err() != nil {
			c.screen.print("") // the terminal has echoed ^C
		}
	}()
	c.asked = request
	first, err := c.host.Handle(ctx, request)
	if err != nil || first.Later == nil {
		return first, err
	}
	// A program that reads the output wants the answer on the first line.
	if c.console != nil {
		c.show(first, nil)
		c.remark(phrase.New("Ctrl-C stops the search."))
		c.screen.print("")
	}
	last, err := first.Later(ctx)
	last.Replace = first.Replace
	return last, err
}

func (c *Chat) show(reply chat.Reply, pad keypad) {
	c.shown = reply
	c.screen.headline(reply.Headline)
	for _, part := range []string{reply.Block, reply.Text} {
		if part != "" {
			c.screen.print(part)
		}
	}
	if reply.Spoiler != "" {
		c.screen.print("||" + reply.Spoiler + "||") // nobody else is looking, and it can be pasted into Discord
	}
	if file := upload.Of(reply); file != nil {
		c.screen.print(c.say(c.save(file, reply.Replace)))
	} else if len(pad) > 0 {
		c.saved = ""
	}
	c.screen.keypad(pad)
}

// say words the terminal's own remark in the language of the latest reply.
func (c *Chat) say(remark phrase.Phrase) string { return c.host.Say(c.asked, remark) }

func (c *Chat) remark(remark phrase.Phrase) { c.screen.remark(c.say(remark)) }
