package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"puzzlebot/adapters"
	"puzzlebot/adapters/terminal"
	"puzzlebot/bot/chat"
	"puzzlebot/config"
)

func chatCommand() *cobra.Command {
	var files imageFiles
	cmd := &cobra.Command{
		Use:   "chat [MESSAGE]",
		Short: "Talk to the bot in the terminal, with no account",
		Long: `Answer one message, or with none hold a conversation. In a conversation, a
tile's label slides it, a letter in brackets presses that button, and quit leaves.`,
		Example: `  puzzlebot chat
  puzzlebot chat path 1 0 3/4 2 5/7 8 6
  puzzlebot chat play easy
  puzzlebot chat --image screenshot.png hint`,
		RunE: func(cmd *cobra.Command, args []string) error {
			var images []chat.Attachment
			if cmd.Flags().Changed("image") || cmd.Flags().Changed("solved") {
				contents, err := files.read()
				if err != nil {
					return &exitError{status: statusUsage, cause: err}
				}
				for _, data := range contents {
					images = append(images, attach(data))
				}
			}
			return converse(cmd.Context(), images, unshield(args))
		},
	}
	files.addFlags(cmd)
	return cmd
}

// attach sends a file as a platform would, for the bot to judge and read.
func attach(data []byte) chat.Attachment {
	open := func(context.Context, int64) ([]byte, error) { return data, nil }
	return chat.Attachment{Size: int64(len(data)), Open: open}
}

// readAtMost reads a file, or standard input for "-".
func readAtMost(path string, limit int64) (_ []byte, err error) {
	file := os.Stdin
	if path != "-" {
		file, err = os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("the file is over %d MB", limit>>20)
	}
	return data, err
}

// locale is the language tag of the POSIX locale for messages, or "" for none.
func locale() string {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	name, _, _ = strings.Cut(name, "@") // as in ko_KR.UTF-8@modifier
	name, _, _ = strings.Cut(name, ".")
	if name == "C" || name == "POSIX" {
		return ""
	}
	return strings.ReplaceAll(name, "_", "-")
}

func converse(ctx context.Context, images []chat.Attachment, args []string) error {
	settings, err := loadSettings(config.Solver | config.Bot | config.Store)
	if err != nil {
		return err
	}
	// Routine lines, such as that the store is open, would interrupt the conversation.
	settings.LogLevel = slog.LevelWarn
	log := newLog(settings)
	core := newCore(settings, log, inTerminal)
	defer core.close()

	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	conversation := terminal.New(
		terminal.Settings{In: os.Stdin, Out: os.Stdout, Locale: locale()},
		adapters.Host{Handle: core.bot.Handle, Language: core.bot.Language, Log: log},
	)
	if len(args) == 0 && images == nil {
		return conversation.Run(ctx)
	}
	reply, err := conversation.Ask(ctx, strings.Join(args, " "), images)
	if err != nil {
		return err
	}
	return exitFor(reply)
}

// exitFor gives one message the exit status that solve would have.
func exitFor(reply chat.Reply) error {
	exit := &exitError{status: statusFailed}
	switch reply.Outcome {
	case chat.Answered:
		return nil
	case chat.Refused:
		exit.status = statusUsage
	case chat.Unfinished:
		exit.status = statusUnfinished
	default:
	}
	if !isTerminal(os.Stdout) { // else the person has just read it
		exit.cause = errors.New(summary(reply))
	}
	return exit
}

// summary is the start of a reply, as one line that is safe to print.
func summary(reply chat.Reply) string {
	line := reply.Headline
	if cause, _, _ := strings.Cut(reply.Text, "\n"); cause != "" {
		line = strings.TrimSuffix(line, ":") + ": " + cause
	}
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
}
