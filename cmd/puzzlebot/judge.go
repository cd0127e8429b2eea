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

	"github.com/spf13/cobra"

	"puzzlebot/cmd/puzzlebot/internal/grader"
)

type judgeFlags struct {
	suiteFlags
	cases  int
	limits grader.Limits
}

func judgeCommand() *cobra.Command {
	var flags judgeFlags
	command := &cobra.Command{
		Use:   "judge [flags] -- COMMAND...",
		Short: "Test your own solver, and name its bug",
		Long: `Run your own program on test cases, with the boards on its standard input. If it
fails, print the smallest failing input that can be found, and the cause. No shell
is involved. {input} in the command stands for a file that holds the input.

With --problem, the input, the answers and the limits are that judge's. Without
it, the usual forms of input are tried, the answer may stand in a sentence, and a
run may take 5s.

Problems (an unverified limit is reported, and fails no program):
` + grader.ProblemTable() + `
Exit status: 0 if no case fails; 4 if one does; 2 for wrong usage, or a command
that cannot be run; 1 otherwise.`,
		Example: `  puzzlebot judge --problem baekjoon-1525 -- python3 1525.py
  puzzlebot judge --problem princeton -- java Solver {input}
  puzzlebot judge -- ./a.out`,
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
	command.Flags().DurationVar(&flags.limits.Time, "limit", 0, "the CPU `time` for a run (default: 5s)")
	command.Flags().Var(&flags.limits.Memory, "memory", "the memory for a run, such as 32MB")
	command.Flags().BoolVar(&flags.json, "json", false, "print the result as one JSON object")
	return command
}

func grade(ctx context.Context, flags judgeFlags, command []string) error {
	if flags.changed("limit") && flags.limits.Time <= 0 {
		return &exitError{statusUsage, errors.New("--limit must be above zero")}
	}
	problem, suite, err := flags.suite(flags.cases)
	if err != nil {
		return err
	}
	defer suite.Solver.Close()
	program := grader.Program{Command: command, Limits: problem.LimitsFor(command, flags.limits)}
	g := grader.Grader{Program: program, Problem: problem, Suite: suite, Progress: io.Discard}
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
	if err == nil && report.Diagnosis != nil {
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
