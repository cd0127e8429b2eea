package terminal

import (
	"bufio"
	"context"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebot/solver/notation"
)

// A pipe is lines from a file or a program.
type pipe struct {
	input *input
	lines *bufio.Reader
	// timeout is how long the rest of an unfinished board is waited for. A
	// program that has sent a short board may itself be waiting.
	timeout time.Duration
	// paused says that the input fell silent after the last line read.
	paused bool
}

func openPipe(ctx context.Context, source io.Reader) *pipe {
	in := newInput(ctx, transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	p := &pipe{input: in, lines: bufio.NewReader(in), timeout: 2 * time.Second}
	if _, typed := terminalOf(source); typed {
		p.timeout = forever
	}
	return p
}

func (p *pipe) more(unfinished bool) bool {
	if unfinished {
		return p.input.await(p.timeout)
	}
	// One pause marks the end of a burst, however many messages it held.
	p.paused = p.paused || !p.input.await(100*time.Millisecond)
	return !p.paused
}

// read keeps only enough of an over-long line for the bot to refuse it.
func (p *pipe) read(bool) (text string, how origin, err error) {
	p.paused = false
	var kept []byte
	for {
		part, unfinished, err := p.lines.ReadLine()
		if err != nil && len(kept) == 0 {
			return "", piped, err
		}
		if len(kept) <= notation.MaxText {
			kept = append(kept, part...)
		}
		if !unfinished {
			return string(kept), piped, nil
		}
	}
}
