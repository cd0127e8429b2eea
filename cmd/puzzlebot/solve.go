package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlebot/cmd/puzzlebot/internal/judge"
	"puzzlebot/config"
	"puzzlebot/solver/notation"
)

type solveFlags struct {
	judge.Options
	goal  string
	lines bool
}

func solveCommand() *cobra.Command {
	var flags solveFlags
	command := &cobra.Command{
		Use:   "solve [BOARD...]",
		Short: "Print the fewest moves for a board, or -1",
		Long: `Print the fewest moves that solve a board, or -1 if none do. The board is read
from the arguments, else from standard input.

Exit status: 0 for an answer, -1 included; 2 for unreadable input; 3 when
--timeout ended a search; 1 otherwise.`,
		Example: `  puzzlebot solve 1 0 3 4 2 5 7 8 6
  puzzlebot solve --goal snail --json 283164705
  puzzlebot solve --lines < boards.txt`,
		RunE: func(cmd *cobra.Command, args []string) error { return solve(cmd.Context(), flags, unshield(args)) },
	}
	command.Flags().BoolVar(&flags.lines, "lines", false, "read one board a line and print one answer a line, in order")
	command.Flags().BoolVar(&flags.JSON, "json", false, "print one JSON object a board, with the tiles to slide")
	command.Flags().StringVar(&flags.goal, "goal", "", "the `goal`: standard (the default), blank-first, snail, or a board")
	command.Flags().DurationVar(&flags.Timeout, "timeout", 0, "stop each search after this `time`, such as 30s (default: no limit)")
	return command
}

func solve(ctx context.Context, flags solveFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	j := judge.New(options)
	defer j.Close()

	if slices.Equal(args, []string{"-"}) {
		args = nil
	}
	var verdict judge.Verdict
	if flags.lines {
		verdict, err = j.Lines(ctx, boards(args, "\n"))
	} else {
		verdict, err = j.One(ctx, boards(args, " "))
	}
	switch {
	case err != nil:
		return err
	case verdict == judge.Unreadable:
		return &exitError{statusUsage, fileHint(args)}
	case verdict == judge.Unfinished:
		return exitWith(statusUnfinished)
	}
	return nil
}

func (f solveFlags) options() (options judge.Options, err error) {
	options = f.Options
	if f.Timeout < 0 {
		return options, &exitError{statusUsage, errors.New("--timeout cannot be negative")}
	}
	if f.goal != "" {
		if options.Goal, err = notation.ReadGoal(f.goal); err != nil {
			return options, &exitError{statusUsage, fmt.Errorf("--goal: %w", err)}
		}
	}
	settings, err := config.Load(config.Solver)
	options.SmallTables = settings.SmallTables
	options.Out, options.Err = os.Stdout, os.Stderr
	options.OutIsTerminal, options.ErrIsTerminal = isTerminal(os.Stdout), isTerminal(os.Stderr)
	return options, err
}

// boards returns the arguments joined by separator, else standard input.
func boards(args []string, separator string) io.Reader {
	if len(args) > 0 {
		return strings.NewReader(strings.Join(args, separator))
	}
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr, "Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return notation.Decode(os.Stdin)
}

// fileHint helps someone who gave a file's name in place of a board.
func fileHint(args []string) error {
	if len(args) != 1 {
		return nil
	}
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
		return fmt.Errorf("to read that file, give it as standard input: < %q", args[0])
	}
	return nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
