package main

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// logLine matches the start of what a test has passed to Log or Skip.
var logLine = regexp.MustCompile(`^\s+\S+\.go:\d+: (.+)`)

// printSkips takes the output of any number of runs. A test that ran in one of
// them is left out, and any other has the reason that it gave first.
func printSkips(in io.Reader, out io.Writer) error {
	lastLogged, reasons := map[testID]string{}, map[testID]string{}
	ran := map[testID]bool{}
	err := readEvents(in, func(e event) {
		switch {
		case e.Test == "" || e.isFuzzInput():
		case e.Action == "run":
			lastLogged[e.testID] = "no reason was given"
		case e.Action == "output":
			if match := logLine.FindStringSubmatch(e.Output); match != nil {
				lastLogged[e.testID] = match[1]
			}
		case e.Action == "skip" && reasons[e.testID] == "":
			reasons[e.testID] = lastLogged[e.testID]
		case e.Action == "pass" || e.Action == "fail":
			ran[e.testID] = true
		}
	})

	byReason := map[string][]string{}
	for id, reason := range reasons {
		if !ran[id] {
			byReason[reason] = append(byReason[reason], id.Package+" "+id.Test)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		fmt.Fprintln(out, reason)
		for _, test := range slices.Sorted(slices.Values(byReason[reason])) {
			fmt.Fprintln(out, "    "+test)
		}
	}
	return err
}

// isFuzzInput picks out one input of a fuzz target, which skips those that it has no use for.
func (id testID) isFuzzInput() bool {
	return strings.HasPrefix(id.Test, "Fuzz") && strings.Contains(id.Test, "/")
}
