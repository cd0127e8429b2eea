package terminal

import (
	"bytes"
	"context"
	"io"
	"time"
)

// forever is a timeout that does not pass.
const forever = time.Duration(1<<63 - 1)

// An input is a reader that can tell whether more is coming, and that gives up
// when a context ends. It ends every line with \n alone.
type input struct {
	source    io.Reader
	cancelled <-chan struct{}
	reading   chan chunk // not nil while a read of source is under way
	pending   []byte
	afterCR   bool
	err       error
}

type chunk struct {
	data []byte
	err  error
}

func newInput(ctx context.Context, source io.Reader) *input {
	return &input{source: source, cancelled: ctx.Done()}
}

// await reports whether there is something to read within timeout.
func (in *input) await(timeout time.Duration) bool {
	if len(in.pending) > 0 {
		return true
	}
	expired := time.After(timeout)
	for len(in.pending) == 0 && in.err == nil {
		if in.reading == nil {
			in.reading = make(chan chunk, 1)
			go func(result chan<- chunk) {
				data := make([]byte, 32<<10)
				n, err := in.source.Read(data)
				result <- chunk{data[:n], err}
			}(in.reading)
		}
		select {
		case got := <-in.reading:
			in.reading = nil
			in.err = got.err
			in.accept(got.data)
		case <-in.cancelled:
			in.err = context.Canceled
		case <-expired:
			return false
		}
	}
	return len(in.pending) > 0
}

func (in *input) accept(data []byte) {
	for _, b := range data {
		if b == '\r' {
			in.pending = append(in.pending, '\n')
		} else if b != '\n' || !in.afterCR {
			in.pending = append(in.pending, b)
		}
		in.afterCR = b == '\r'
	}
}

// Read stops at the end of a line, so that the caller buffers nothing that await cannot see.
func (in *input) Read(p []byte) (int, error) {
	if !in.await(forever) {
		return 0, in.err
	}
	line := in.pending
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	n := copy(p, line)
	in.pending = in.pending[n:]
	return n, nil
}
