package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"puzzlebot/cmd/puzzlebot/internal/grader"
)

type judgeFlags struct {
	suiteFlags
	cases int
	limit time.Duration
}

func judgeCommand() *cobra.Command {
	var flags judgeFlags
	command := &cobra.Command{
		Use:   "judge [flags] -- COMMAND...",
		Short: "Test your own solver, and name its bug",
		Long: `Run your own program once for each case, with a board on its standard input and
a count expected on its standard output. If it fails, print the smallest failing
input that can be found, and the cause. No shell is involved.

Exit status: 0 if every case passes; 4 if one fails; 2 for wrong usage, or a
command that cannot be run; 1 otherwise.`,
		Example: `  puzzlebot judge -- python3 1525.py
  puzzlebot judge --goal snail --format luogu --solvable -- ./a.out`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the command that runs your program, as in: puzzlebot judge -- python3 main.py")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return grade(cmd.Context(), flags, args) },
	}
	flags.addTo(command)
	command.Flags().IntVar(&flags.cases, "cases", defaultCases, "the `number` of cases")
	command.Flags().DurationVar(&flags.limit, "limit", 5*time.Second, "stop the program after this `time` on a case")
	command.Flags().BoolVar(&flags.json, "json", false, "print the result as one JSON object")
	return command
}

func grade(ctx context.Context, flags judgeFlags, command []string) error {
	if flags.limit <= 0 {
		return &exitError{statusUsage, errors.New("--limit must be above zero")}
	}
	suite, err := flags.suite(flags.cases)
	if err != nil {
		return err
	}
	defer suite.Solver.Close()
	program := grader.Program{Command: command, Format: flags.format, Limit: flags.limit}
	g := grader.Grader{Program: program, Suite: suite, Progress: io.Discard}
	if isTerminal(os.Stderr) {
		g.Progress = os.Stderr
	}

	// The program has a process group of its own, which the terminal's signals miss.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	report, err := g.Grade(ctx, flags.cases)
	_, unstartable := errors.AsType[*grader.StartError](err)
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case unstartable:
		return &exitError{statusUsage, errors.Join(err, commandHint(command[0]))}
	case err != nil:
		return err
	case flags.json:
		err = json.NewEncoder(os.Stdout).Encode(report)
	default:
		_, err = fmt.Print(report)
	}
	if err == nil && report.Passed < report.Cases {
		return exitWith(statusWrong)
	}
	return err
}

// commandHint helps someone who gave a source file, or a command in quotes.
func commandHint(name string) error {
	if _, err := os.Stat(name); err == nil {
		return errors.New("give a compiled program with its folder, as in ./a.out, and a script after its interpreter, as in python3 main.py")
	}
	if strings.Contains(name, " ") {
		return errors.New("no shell is involved, so give the command and its arguments without quotes")
	}
	return nil
}
