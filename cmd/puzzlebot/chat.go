package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"puzzlebot/adapters"
	"puzzlebot/adapters/terminal"
	"puzzlebot/bot"
	"puzzlebot/config"
)

func chatCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "chat [MESSAGE]",
		Short: "Talk to the bot in the terminal, with no account",
		Long: `Answer one message, or with none hold a conversation. In a conversation, a
tile's number slides it, a letter in brackets presses that button, and quit leaves.`,
		Example: `  puzzlebot chat
  puzzlebot chat path 1 0 3/4 2 5/7 8 6
  puzzlebot chat play easy`,
		RunE: func(cmd *cobra.Command, args []string) error { return chat(cmd.Context(), unshield(args)) },
	}
}

func chat(ctx context.Context, args []string) error {
	settings, err := config.Load(config.Solver | config.Bot | config.Store)
	if err != nil {
		return err
	}
	// Routine lines, such as that the store is open, would interrupt the conversation.
	settings.LogLevel = slog.LevelWarn
	log := newLog(settings)
	core := newCore(settings, log)
	defer core.close()

	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	conversation := terminal.New(terminal.Settings{In: os.Stdin, Out: os.Stdout}, adapters.Host{Handle: core.bot.Handle, Log: log})
	if len(args) == 0 {
		return conversation.Run(ctx)
	}
	reply, err := conversation.Ask(ctx, strings.Join(args, " "))
	if err != nil {
		return err
	}
	return exitFor(reply)
}

// exitFor gives one message the exit status that solve would have.
func exitFor(reply bot.Reply) error {
	exit := &exitError{status: statusFailed}
	switch reply.Outcome {
	case bot.Answered:
		return nil
	case bot.Refused:
		exit.status = statusUsage
	case bot.Unfinished:
		exit.status = statusUnfinished
	default:
	}
	if !isTerminal(os.Stdout) { // else the person has just read it
		exit.cause = errors.New(summary(reply))
	}
	return exit
}

// summary is the start of a reply, as one line that is safe to print.
func summary(reply bot.Reply) string {
	line := reply.Headline
	if cause, _, _ := strings.Cut(reply.Text, "\n"); cause != "" {
		line = strings.TrimSuffix(line, ":") + ": " + cause
	}
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
}
