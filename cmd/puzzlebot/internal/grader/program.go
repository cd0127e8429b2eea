package grader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"puzzlebot/solver/study"
)

const (
	maxOutput = 64 << 10
	// stderrKept is enough for the end of a stack trace.
	stderrKept = 1 << 10
	// drainWait bounds the wait for pipes that a child out of reach holds open.
	drainWait = time.Second
)

// The codes of a run that gave no count.
const (
	timeout   = "timeout"
	crash     = "crash"
	badOutput = "bad-output"
)

var errFlood = errors.New("too much output")

// A Program is somebody's solver.
type Program struct {
	// Command is its name and arguments. No shell reads them.
	Command []string
	Format  Format
	Limit   time.Duration // for each case
}

// A result is one run of the program.
type result struct {
	study.Answer
	fault        string // the code of a Missing answer
	instead      string // what came in its place
	stderr       string // its end
	leftChildren bool
}

func (r result) failed() bool     { return !r.Right() }
func (r result) miscounted() bool { return !r.Right() && !r.Missing }

// run returns an error only if the program cannot be started or ctx ends.
func (p Program) run(ctx context.Context, c study.Case) (result, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command := exec.CommandContext(limited, p.Command[0], p.Command[1:]...)
	command.Stdin = strings.NewReader(p.Format.Input(c.Board))
	command.WaitDelay = drainWait
	var stdout, stderr []byte
	readStdout := func(r io.Reader) {
		stdout, _ = io.ReadAll(io.LimitReader(r, maxOutput+1))
		if len(stdout) > maxOutput {
			stop(errFlood)
		}
	}
	readStderr := func(r io.Reader) { stderr = tail(r, stderrKept) }
	pipes, err := capture(command, readStdout, readStderr)
	if err != nil {
		return result{}, err
	}
	killGroup, err := startGroup(command)
	if err != nil {
		pipes.drain()
		return result{}, &StartError{err}
	}
	timer := time.AfterFunc(p.Limit, func() { stop(context.DeadlineExceeded) })
	exit := command.Wait()
	late := !timer.Stop()
	hadChildren := killGroup()
	drained := pipes.drain()
	r := result{Answer: study.Answer{Case: c}, leftChildren: hadChildren || !drained, stderr: string(stderr)}

	text := strings.TrimSpace(string(stdout))
	r.Got, err = strconv.Atoi(text)
	switch {
	case len(stdout) > maxOutput:
		r.fault = badOutput
		r.instead = fmt.Sprintf("over %d KiB of output, beginning %.40q", maxOutput>>10, text)
	case late:
		r.fault = timeout
		r.instead = fmt.Sprintf("still running after %s", p.Limit)
	case exit != nil && !errors.Is(exit, exec.ErrWaitDelay):
		r.fault = crash
		r.instead = exit.Error()
	case text == "":
		r.fault = badOutput
		r.instead = "no output"
	case err != nil:
		r.fault = badOutput
		r.instead = fmt.Sprintf("%.200q", text)
	}
	r.Missing = r.fault != ""
	return r, ctx.Err()
}

// A StartError means that the command is not a program that can be run.
type StartError struct{ cause error }

func (e *StartError) Error() string { return "cannot run the program: " + e.cause.Error() }

// pipes carry a program's output. With those of os/exec, Wait would not return
// while a child held them.
type pipes struct {
	readers, writers []*os.File
	reading          sync.WaitGroup
}

func capture(command *exec.Cmd, stdout, stderr func(io.Reader)) (*pipes, error) {
	p := &pipes{}
	for _, read := range []func(io.Reader){stdout, stderr} {
		r, w, err := os.Pipe()
		if err != nil {
			p.drain()
			return nil, err
		}
		p.readers = append(p.readers, r)
		p.writers = append(p.writers, w)
		p.reading.Go(func() { read(r) })
	}
	command.Stdout = p.writers[0]
	command.Stderr = p.writers[1]
	return p, nil
}

// drain finishes the reading, and reports false if some process kept a pipe open.
func (p *pipes) drain() bool {
	closeAll(p.writers)
	defer closeAll(p.readers)
	timer := time.AfterFunc(drainWait, func() { closeAll(p.readers) })
	p.reading.Wait()
	return timer.Stop()
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// tail reads to the end, and returns the last n bytes.
func tail(r io.Reader, n int) (last []byte) {
	chunk := make([]byte, 32<<10)
	for {
		size, err := r.Read(chunk)
		last = append(last, chunk[max(0, size-n):size]...)
		last = last[max(0, len(last)-n):]
		if err != nil {
			return last
		}
	}
}
