package grader

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startGroup starts a command. Once it has ended, kill stops whatever it has
// started. It cannot tell those from a console's own helpers, so reports false.
func startGroup(command *exec.Cmd) (kill func() bool, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() bool {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
		return false
	}
	if err := command.Start(); err != nil {
		kill()
		return nil, err
	}
	// This fails if the program has ended already.
	_ = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return kill, nil
}
