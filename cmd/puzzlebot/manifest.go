package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebot/adapters/slack"
)

func manifestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "manifest",
		Short: "Print the manifest to paste in when creating the Slack app",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSpace(slack.Manifest()))
			return err
		},
	}
}
