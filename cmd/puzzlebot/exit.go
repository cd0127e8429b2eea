package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// The exit statuses.
const (
	statusAnswered   = 0
	statusFailed     = 1
	statusUsage      = 2 // also for unreadable input
	statusUnfinished = 3
	statusWrong      = 4 // the program that was judged failed a case
)

// An exitError sets the exit status. Its cause is nil if the user has been told already.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func exitWith(status int) error { return &exitError{status: status} }

// report prints err and returns the exit status for it.
func report(stderr io.Writer, err error) int {
	if err == nil {
		return statusAnswered
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSpace(line)
		if line != "" {
			fmt.Fprintln(stderr, "puzzlebot:", line)
		}
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.status
	}
	return statusFailed
}
