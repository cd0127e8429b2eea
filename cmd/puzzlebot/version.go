package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is for a build outside a checkout to set, with -ldflags "-X main.version=...".
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), versionLine())
			return err
		},
	}
}

func versionLine() string {
	var stamped string
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "(devel)" {
		stamped = build.Main.Version
	}
	release := cmp.Or(version, stamped, "devel")
	return fmt.Sprintf("puzzlebot %s (%s %s/%s)", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
