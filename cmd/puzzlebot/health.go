package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"puzzlebot/cmd/puzzlebot/internal/monitor"
	"puzzlebot/config"
)

func healthCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "health",
		Short: "Exit 0 if the bot at PUZZLEBOT_HTTP_ADDR is alive, and 1 if not",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := config.Load(config.HTTP)
			if err != nil {
				return err
			}
			if err := monitor.Probe(cmd.Context(), settings.HTTPAddr); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "ok")
			return err
		},
	}
}
