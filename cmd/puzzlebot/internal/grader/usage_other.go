//go:build !linux

package grader

import "os"

// samples says that a running process cannot be measured.
const samples = false

// sample knows nothing of a running process here, so all of its time counts as
// waiting, and its CPU time is learnt when it ends.
func sample(int) (total usage, runnable bool) { return usage{}, false }

// finalPeak reports that memory is not measured.
func finalPeak(*os.ProcessState) Bytes { return 0 }
