package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"puzzlebot/config"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the SQLite store to a new file, safely while the bot runs",
		Example: "  puzzlebot backup puzzlebot-monday.db",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("backup needs the name of one new file")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := config.Load(config.Store)
			if err != nil {
				return err
			}
			// A signal lets the store clear away its unfinished copy.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			store := newStore(settings, slog.New(slog.DiscardHandler))
			if err := errors.Join(store.Backup(ctx, args[0]), store.Close()); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "Saved", args[0])
			return err
		},
	}
}
