package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebot/cmd/puzzlebot/internal/grader"
	"puzzlebot/cmd/puzzlebot/internal/solve"
	"puzzlebot/config"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/study"
)

const (
	defaultCases = 200
	maxCases     = 10_000
)

// suiteFlags choose the cases of judge and cases.
type suiteFlags struct {
	goal, size     string
	seed           int64
	format         grader.Format
	solvable, json bool
}

func (f *suiteFlags) addTo(command *cobra.Command) {
	f.format = grader.Rows
	flags := command.Flags()
	flags.StringVar(&f.goal, "goal", "standard", "the `goal`: standard, blank-first, snail, or a board")
	flags.StringVar(&f.size, "size", "", "the `size` in rows and columns, such as 2x3 (default: the goal's, or 3x3)")
	flags.Int64Var(&f.seed, "seed", 1, "another `number` gives other boards")
	flags.Var(&f.format, "format", "rows, or one line: line (1 0 3 ...), poj (1 x 3 ...) or luogu (103...)")
	flags.BoolVar(&f.solvable, "solvable", false, "leave out unsolvable boards")
}

// suite checks the flags and the number of cases. The caller closes the solver.
func (f *suiteFlags) suite(n int) (study.Suite, error) {
	goal, err := f.goalBoard()
	switch {
	case err != nil:
	case n < 1 || n > maxCases:
		err = fmt.Errorf("the number of cases is from 1 to %d", maxCases)
	case f.format == grader.Luogu && goal.Size().Cells() > 10:
		err = errors.New("--format luogu has one digit for each tile, so it needs a board of up to ten cells")
	}
	if err != nil {
		return study.Suite{}, &exitError{statusUsage, err}
	}
	settings, err := config.Load(config.Solver)
	s := solver.New(solver.Options{SmallTables: settings.SmallTables})
	return study.Suite{Solver: s, Goal: goal, Seed: uint64(f.seed), Solvable: f.solvable}, err
}

func (f *suiteFlags) goalBoard() (solver.Board, error) {
	goal, err := notation.ReadGoal(f.goal)
	if err != nil {
		return solver.Board{}, fmt.Errorf("--goal: %w", err)
	}
	size, hasSize := goal.Size()
	if f.size != "" || !hasSize {
		size = parseSize(cmp.Or(f.size, "3x3"))
	}
	if !size.Valid() {
		return solver.Board{}, fmt.Errorf("--size is from %[1]dx%[1]d to %[2]dx%[2]d, not %q",
			solver.MinSide, solver.MaxSide, f.size)
	}
	return goal.For(size)
}

// parseSize reads 2x3, or 3 for a square. Anything else gives a size that is not valid.
func parseSize(text string) (size solver.Size) {
	rows, cols, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		cols = rows
	}
	size.Rows, _ = strconv.Atoi(rows)
	size.Cols, _ = strconv.Atoi(cols)
	return size
}

func casesCommand() *cobra.Command {
	var flags suiteFlags
	var dir string
	command := &cobra.Command{
		Use:   "cases [N]",
		Short: "Print test cases with their answers",
		Long:  fmt.Sprintf("Print the cases that judge runs, with their answers: %d, unless N is given.", defaultCases),
		Example: `  puzzlebot cases 20
  puzzlebot cases --dir tests`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return listCases(cmd.Context(), flags, dir, args) },
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.json, "json", false, "print one JSON object a case")
	command.Flags().StringVar(&dir, "dir", "", "write 1.in, 1.out and so on in this `folder`")
	return command
}

func listCases(ctx context.Context, flags suiteFlags, dir string, args []string) error {
	n := defaultCases
	if len(args) > 0 {
		n, _ = strconv.Atoi(args[0]) // what is no number is out of range
	}
	suite, err := flags.suite(n)
	if err != nil {
		return err
	}
	defer suite.Solver.Close()
	cases, err := suite.Cases(ctx, n)
	if err != nil {
		return err
	}
	if len(cases) < n {
		fmt.Fprintf(os.Stderr, "puzzlebot: found only %d different %s boards\n", len(cases), suite.Goal.Size())
	}
	if dir != "" {
		if err := saveCases(dir, flags.format, cases); err != nil || !flags.json {
			return err
		}
	}
	return printCases(os.Stdout, flags, cases)
}

type jsonCase struct {
	Board []int `json:"board"`
	Moves int   `json:"moves"`
}

func printCases(w io.Writer, flags suiteFlags, cases []study.Case) error {
	out := bufio.NewWriter(w) // which keeps any error for Flush
	for i, c := range cases {
		if flags.json {
			_ = json.NewEncoder(out).Encode(jsonCase{solve.Numbers(c.Board.Tiles()), c.Moves})
			continue
		}
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%sanswer: %d\n", flags.format.Input(c.Board), c.Moves)
	}
	return out.Flush()
}

// saveCases writes nothing if it would change a file that is there.
func saveCases(dir string, format grader.Format, cases []study.Case) error {
	type file struct{ path, text string }
	var files []file
	for i, c := range cases {
		stem := filepath.Join(dir, strconv.Itoa(i+1))
		files = append(files, file{stem + ".in", format.Input(c.Board)}, file{stem + ".out", fmt.Sprintln(c.Moves)})
	}
	for _, f := range files {
		present, err := os.ReadFile(f.path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case string(present) != f.text:
			return fmt.Errorf("%s holds something else, so nothing was written: remove it, or choose another folder", f.path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(f.path, []byte(f.text), 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "Wrote 1.in and 1.out to %d.in and %[1]d.out in %s\n", len(cases), dir)
	return nil
}
