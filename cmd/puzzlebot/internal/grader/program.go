package grader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// maxOutput has room for the path of a depth-first search through every 3x3 board, several times.
	maxOutput = 1 << 20
	// stderrKept is enough for the end of a stack trace.
	stderrKept = 1 << 10
	// spareWait is how much longer than its limit a program may sleep or be blocked.
	spareWait = 5 * time.Second
	// spareMemory lets a program over its limit finish, so that its need is known.
	spareMemory = 512 * mb
	// inputMark stands in a command for a file that holds the input.
	inputMark = "{input}"
)

// The codes of failures that are not a wrong count.
const (
	timeout     = "timeout"
	memory      = "memory"
	crash       = "crash"
	badOutput   = "bad-output"
	illegalPath = "illegal-path"
)

// The reasons for stopping a program.
var (
	errFlood   = errors.New("too much output")
	errSpins   = errors.New("too much CPU time")
	errWaits   = errors.New("too much waiting")
	errSwollen = errors.New("too much memory")
)

var jvmNotice = regexp.MustCompile(`(?m)^Picked up JAVA_TOOL_OPTIONS.*\n`)

// A Program is somebody's solver.
type Program struct {
	// Command is its name and arguments. No shell reads them.
	Command []string
	Limits  Limits
}

// A fault is a code, with what came in place of a right answer. Its zero is none.
type fault struct{ code, instead string }

// A usage is the cost of a run. Memory is 0 if it could not be measured.
type usage struct {
	cpu    time.Duration
	memory Bytes
}

// An execution is one run of the program, whose output has yet to be read.
type execution struct {
	usage
	stdout, stderr string // the latter's end
	// broken is why the output does not count, and excess a limit that the run ended over.
	broken, excess fault
	// outlasted says that it was stopped while at work, with no verified limit to blame it for.
	outlasted    bool
	leftChildren bool
}

// execute returns an error only if the program cannot be started or ctx ends. A
// busy machine inflates CPU time too, so a run that is a little over gets more tries.
func (p Program) execute(ctx context.Context, form Form, input string) (e execution, err error) {
	const tries = 3
	args := slices.Clone(p.Command)
	if form.file && !p.namesInput() {
		args = append(args, inputMark)
	}
	if form.file || p.namesInput() {
		file, err := os.CreateTemp("", "puzzlebot*.txt")
		if err != nil {
			return e, err
		}
		defer os.Remove(file.Name())
		_, err = file.WriteString(input)
		if err := errors.Join(err, file.Close()); err != nil {
			return e, err
		}
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], inputMark, file.Name())
		}
	}
	for range tries {
		e, err = p.executeOnce(ctx, args, input)
		if err != nil || e.excess.code != timeout {
			break
		}
	}
	return e, err
}

func (p Program) namesInput() bool {
	return slices.ContainsFunc(p.Command, func(arg string) bool { return strings.Contains(arg, inputMark) })
}

// capsHeap reports whether the memory limit is put on Java's heap. Left alone, Java
// keeps as much garbage as the machine has room for, which says nothing of the program.
func (p Program) capsHeap() bool {
	sized := slices.ContainsFunc(p.Command, func(arg string) bool { return strings.HasPrefix(arg, "-Xm") })
	return p.Limits.bindsMemory() && !sized && p.Limits.language == java
}

func (p Program) executeOnce(ctx context.Context, args []string, input string) (execution, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command := exec.CommandContext(limited, args[0], args[1:]...)
	command.Stdin = strings.NewReader(input)
	command.WaitDelay = drainWait
	if p.capsHeap() {
		options := fmt.Sprintf("JAVA_TOOL_OPTIONS=-Xmx%dk %s", p.Limits.Memory/kb, os.Getenv("JAVA_TOOL_OPTIONS"))
		command.Env = append(os.Environ(), options)
	}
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
		return execution{}, err
	}
	killGroup, err := startGroup(command)
	if err != nil {
		pipes.drain()
		if ctx.Err() != nil {
			return execution{}, ctx.Err()
		}
		return execution{}, &StartError{err}
	}
	watched := make(chan usage)
	go func() { watched <- p.watch(limited, stop, command.Process.Pid) }()
	exit := command.Wait()
	stopped := context.Cause(limited)
	stop(nil)
	e := execution{usage: <-watched}
	hadChildren := killGroup()
	e.leftChildren = !pipes.drain() || hadChildren && stopped == nil
	e.stdout, e.stderr = string(stdout), jvmNotice.ReplaceAllString(string(stderr), "")
	if state := command.ProcessState; state != nil {
		e.usage = usage{max(e.cpu, state.UserTime()+state.SystemTime()), max(e.memory, finalPeak(state))}
	}
	p.findFaults(&e, stopped, exit)
	return e, ctx.Err()
}

// watch measures a process until ctx ends, and stops it if it goes too far. Time in
// which it is ready to run but is given no core does not count against it.
func (p Program) watch(ctx context.Context, stop func(error), pid int) (peak usage) {
	const shortestPause, longestPause = time.Millisecond, 25 * time.Millisecond
	var waited time.Duration
	mayWait := max(p.Limits.Time, time.Second) + spareWait
	if !samples {
		mayWait = p.Limits.stopAt() + spareWait
	}
	for pause := shortestPause; ; pause = min(pause+pause/2, longestPause) {
		now, runnable := sample(pid)
		peak = usage{max(peak.cpu, now.cpu), max(peak.memory, now.memory)}
		switch {
		case peak.cpu > p.Limits.stopAt():
			stop(errSpins)
		case p.Limits.bindsMemory() && peak.memory > p.Limits.Memory+spareMemory:
			stop(errSwollen)
		case waited > mayWait:
			stop(errWaits)
		}
		select {
		case <-ctx.Done():
			return peak
		case <-time.After(pause):
		}
		if !runnable {
			waited += pause
		}
	}
}

func (p Program) findFaults(e *execution, stopped, exit error) {
	limits := p.Limits
	mostMemory := limits.Memory
	if p.capsHeap() {
		mostMemory += jvmOverhead
	}
	overMemory := fault{memory, fmt.Sprintf("%s of memory, where the limit is %s", e.memory, limits.Memory)}
	waits := errors.Is(stopped, errWaits)
	switch {
	case len(e.stdout) > maxOutput:
		e.broken = fault{badOutput, fmt.Sprintf("over %d MiB of output, beginning %.40q", maxOutput>>20, e.stdout)}
	case errors.Is(stopped, errSwollen):
		e.broken = overMemory
	case errors.Is(stopped, errSpins), waits && e.cpu > limits.stopAt():
		e.broken = fault{timeout, fmt.Sprintf("still running after %s of CPU time", seconds(limits.stopAt()))}
		e.outlasted = limits.timeUnverified
	case waits:
		e.broken = fault{timeout, fmt.Sprintf("still waiting, having used %s of CPU time", seconds(e.cpu))}
	case exit != nil && p.capsHeap() && strings.Contains(e.stderr, "OutOfMemoryError"):
		e.broken = fault{memory, fmt.Sprintf("out of memory, with a heap of %s", limits.Memory)}
	case exit != nil && !errors.Is(exit, exec.ErrWaitDelay):
		e.broken = fault{crash, exit.Error()}
	case limits.bindsMemory() && e.memory > mostMemory:
		e.excess = overMemory
	case !limits.timeUnverified && e.cpu > limits.Time:
		e.excess = fault{timeout, seconds(e.cpu) + " of CPU time, where the limit is " + seconds(limits.Time)}
	}
}

// A StartError means that the command is not a program that can be run.
type StartError struct{ cause error }

func (e *StartError) Error() string { return "cannot run the program: " + e.cause.Error() }
