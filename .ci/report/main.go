// Report reads the output of go test -json on its standard input.
//
//	report results   prints what go test would have printed without -json
//	report skips     lists, by reason, the tests that never ran
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	commands := map[string]func(io.Reader, io.Writer) error{"results": printResults, "skips": printSkips}
	command, known := commands[strings.Join(os.Args[1:], " ")]
	if !known {
		fmt.Fprintln(os.Stderr, "usage: report results|skips")
		os.Exit(2)
	}
	if err := command(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

// A testID has no Test when it stands for the package as a whole.
type testID struct{ Package, Test string }

type event struct {
	testID
	Action, Output string
}

// readEvents passes on a line that is no event as the output of no package.
func readEvents(in io.Reader, handle func(event)) error {
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			e = event{Action: "output", Output: lines.Text() + "\n"}
		}
		handle(e)
	}
	return lines.Err()
}
