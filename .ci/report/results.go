package main

import (
	"fmt"
	"io"
	"strings"
)

// printResults prints one line for a package that passes. For one that fails it
// prints all output but that of the tests that passed or were skipped, so a test
// that a panic or a timeout cut short is shown too.
func printResults(in io.Reader, out io.Writer) error {
	outputs := map[string][]event{} // by package
	quiet := map[testID]bool{}
	return readEvents(in, func(e event) {
		succeeded := e.Action == "pass" || e.Action == "skip"
		switch {
		case e.Package == "": // the compiler's
			fmt.Fprint(out, e.Output)
		case e.Action == "output":
			outputs[e.Package] = append(outputs[e.Package], e)
		case e.Test != "":
			quiet[e.testID] = succeeded
		case succeeded:
			lines := outputs[e.Package]
			fmt.Fprint(out, lines[len(lines)-1].Output)
		case e.Action == "fail":
			for _, line := range outputs[e.Package] {
				if !quiet[line.testID] && !strings.HasPrefix(line.Output, "=== ") {
					fmt.Fprint(out, line.Output)
				}
			}
		}
	})
}
