package grader

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// samples says that a running process can be measured.
const samples = true

// sample returns what a running process and its descendants have used so far.
// Those that end meanwhile are left out.
func sample(pid int) (total usage, runnable bool) {
	const tick = time.Second / 100 // USER_HZ
	process, err := procfs.NewProc(pid)
	if err != nil {
		return usage{}, false
	}
	stat, _ := process.Stat()
	total.cpu = time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * tick
	total.memory = highWaterMark(process)
	threads, _ := procfs.AllThreads(pid)
	for _, thread := range threads {
		if !runnable {
			stat, _ := thread.Stat()
			runnable = stat.State == "R"
		}
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/children", pid, thread.PID))
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			used, childRunnable := sample(child)
			total = usage{total.cpu + used.cpu, max(total.memory, used.memory)}
			runnable = runnable || childRunnable
		}
	}
	return total, runnable
}

func highWaterMark(process procfs.Proc) Bytes {
	status, _ := process.NewStatus()
	return Bytes(status.VmHWM)
}

// finalPeak returns the peak memory of a process that has ended, or 0. A child's
// ru_maxrss starts at its parent's peak, so only a figure clearly above that is its own.
func finalPeak(state *os.ProcessState) Bytes {
	self, err := procfs.Self()
	used, ok := state.SysUsage().(*syscall.Rusage)
	if err != nil || !ok {
		return 0
	}
	inherited, peak := highWaterMark(self), Bytes(used.Maxrss)*kb
	if inherited == 0 || peak <= inherited+inherited/8 {
		return 0
	}
	return peak
}
