//go:build unix

package grader

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command. Once it has ended, kill stops whatever it has
// started, and reports whether there was anything.
func startGroup(command *exec.Cmd) (kill func() bool, err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	kill = func() bool { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) == nil }
	return kill, command.Start()
}
