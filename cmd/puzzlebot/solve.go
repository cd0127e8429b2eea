package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlebot/cmd/puzzlebot/internal/solve"
	"puzzlebot/config"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

type solveFlags struct {
	solve.Options
	imageFiles
	goal        string
	lines       bool
	metric      string
	effortGiven bool
}

func solveCommand() *cobra.Command {
	var flags solveFlags
	command := &cobra.Command{
		Use:   "solve [BOARD...]",
		Short: "Print the fewest moves for a board, or -1",
		Long: `Print the fewest moves that solve a board, or -1 if none do. The board is read
from the arguments, else from standard input. With --image it is read from a
screenshot, with its goal if that is shown too. The arguments may give the goal.

Proving the fewest moves of a random 5x5 or larger is out of reach. --short
prints the length of a short solution in about a second, and says on standard
error if it is not proved shortest. --metric multi is proved up to 15 cells and
on 4x4, where --short skips the proof; other boards get a short solution.

Exit status: 0 for an answer, -1 included; 2 for unreadable input, or an image
without exactly one sure board; 3 when --timeout ended a search; 1 otherwise.`,
		Example: `  puzzlebot solve 1 0 3 4 2 5 7 8 6
  puzzlebot solve --goal snail --json 283164705
  puzzlebot solve --image screenshot.png
  puzzlebot solve --image scrambled.png --solved picture.png --json
  puzzlebot solve --short --json < 5x5.txt
  puzzlebot solve --metric multi 3x3 R2D2LULDRU
  puzzlebot solve --all 8 6 7/2 5 4/3 0 1
  puzzlebot solve --lines < boards.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.effortGiven = cmd.Flags().Changed("effort")
			return runSolve(cmd.Context(), flags, unshield(args))
		},
	}
	set := command.Flags()
	set.BoolVar(&flags.lines, "lines", false, "read one board a line and print one answer a line, in order")
	set.BoolVar(&flags.JSON, "json", false, "print one JSON object a board, with the tiles to slide")
	set.StringVar(&flags.goal, "goal", "", "the `goal`: standard (the default), blank-first, snail, or a board")
	flags.addFlags(command)
	set.BoolVar(&flags.Short, "short", false, "print the length of a short solution, which may not be the shortest")
	set.Float64Var(&flags.Effort, "effort", 1, "multiply the work of --short by `N`, which is roughly its CPU seconds")
	set.StringVar(&flags.metric, "metric", "single",
		"the `metric`: single, or multi to count tiles pushed together as one move")
	set.BoolVar(&flags.All, "all", false,
		fmt.Sprintf("print every shortest solution, up to %d, as a line of tiles to slide", solver.MaxSolutions))
	set.DurationVar(&flags.Timeout, "timeout", 0,
		"stop each search after this `time`, such as 30s (default: no limit)")
	return command
}

func runSolve(ctx context.Context, flags solveFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	if slices.Equal(args, []string{"-"}) {
		args = nil
	}
	if flags.image != "" && len(args) > 0 {
		if options.Goal, err = goalBesideImage(args); err != nil {
			return err
		}
	}
	input, err := flags.input(ctx, args, options)
	if err != nil {
		return err
	}
	runner := solve.New(options)
	defer runner.Close()

	answer := runner.One
	if flags.lines {
		answer = runner.Lines
	}
	verdict, err := answer(ctx, input)
	switch {
	case err != nil:
		return err
	case verdict == solve.Unreadable:
		return &exitError{statusUsage, fileHint(args)}
	case verdict == solve.Unfinished:
		return exitWith(statusUnfinished)
	}
	return nil
}

func (f solveFlags) check() error {
	switch {
	case f.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case f.lines && f.image != "":
		return errors.New("--lines cannot be used with --image")
	case f.metric != "single" && f.metric != "multi":
		return fmt.Errorf("--metric is single or multi, not %q", f.metric)
	case f.All && (f.Short || f.effortGiven):
		return errors.New("--all cannot be used with --short or --effort: it lists solutions that are proved shortest")
	case f.All && f.metric == "multi":
		return errors.New("--all cannot be used with --metric multi: it lists the shortest in single-tile moves")
	case f.All && f.lines && !f.JSON:
		return errors.New("--all with --lines needs --json, which keeps each board's solutions on one line")
	case !(f.Effort >= 0 && f.Effort <= solver.MaxEffort): // NaN fails both
		return fmt.Errorf("--effort is from 0 to %d, not %v", solver.MaxEffort, f.Effort)
	case f.effortGiven && !f.Short && f.metric != "multi":
		return errors.New("--effort needs --short: a proof takes all the work that it needs")
	}
	return nil
}

func (f solveFlags) options() (options solve.Options, err error) {
	options = f.Options
	options.MultiTile = f.metric == "multi"
	if err := f.check(); err != nil {
		return options, &exitError{statusUsage, err}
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

// input returns the text to answer: the board in the image, else the arguments, else standard input.
func (f solveFlags) input(ctx context.Context, args []string, options solve.Options) (io.Reader, error) {
	switch {
	case f.imageFiles != imageFiles{}:
		return puzzleInImage(ctx, f.imageFiles, options)
	case len(args) > 0 && f.lines:
		return strings.NewReader(strings.Join(args, "\n")), nil
	case len(args) > 0:
		return strings.NewReader(strings.Join(args, " ")), nil
	}
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr, "Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return os.Stdin, nil
}

// fileHint helps someone who gave a file's name in place of a board.
func fileHint(args []string) error {
	if len(args) != 1 {
		return nil
	}
	if info, err := os.Stat(args[0]); err != nil || info.IsDir() {
		return nil //nolint:nilerr // What names no file needs no hint.
	}
	if slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp"}, strings.ToLower(filepath.Ext(args[0]))) {
		return fmt.Errorf("to read that image, give it as --image %q", args[0])
	}
	return fmt.Errorf("to read that file, give it as standard input: < %q", args[0])
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
