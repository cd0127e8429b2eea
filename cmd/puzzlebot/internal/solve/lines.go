package solve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebot/solver/notation"
)

// These bound the output that waits behind a slow search. The window is wide
// so that one hard board does not leave the other cores idle.
const (
	window     = 1024    // outputs
	outputSize = 8 << 10 // bytes
)

// Lines answers each line of the input with one line, in order. No answer waits
// for more input. Its error is a failure to read or write.
func (r *Runner) Lines(ctx context.Context, input io.Reader) (verdict Verdict, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	b := &batch{Runner: r, outputs: make(chan *output, window), current: &output{}}
	b.searches.SetLimit(runtime.GOMAXPROCS(0))
	var readErr error
	go func() {
		defer close(b.outputs)
		readErr = b.run(ctx, input)
	}()
	for out := range b.outputs {
		if err := r.write(out); err != nil {
			return verdict, err
		}
		verdict = max(verdict, out.verdict)
	}
	return verdict, readErr
}

// A batch turns lines into outputs. Lookups cost less than a handover between
// goroutines, so they share an output. Each search gets an output and a goroutine.
type batch struct {
	*Runner
	outputs  chan *output
	current  *output
	searches errgroup.Group
	question question
}

func (b *batch) run(ctx context.Context, input io.Reader) error {
	lines := &splitter{take: func(line string) { b.take(ctx, line) }}
	// A decoding reader would return 4 KiB at a time, and so flush far more often.
	decoder := transform.NewWriter(lines, unicode.BOMOverride(transform.Nop))
	buffer := make([]byte, 64<<10)
	for ctx.Err() == nil {
		n, readErr := input.Read(buffer)
		_, err := decoder.Write(buffer[:n])
		if errors.Is(readErr, io.EOF) {
			err = errors.Join(err, decoder.Close())
			lines.finish()
			b.flush(ctx)
			return err
		}
		b.flush(ctx)
		if err := cmp.Or(readErr, err); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (b *batch) take(ctx context.Context, line string) {
	q := &b.question
	q.line++
	b.read(q, line)
	switch {
	case q.needsSearch():
		b.flush(ctx)
		b.search(ctx, *q)
	case q.err != nil && len(line) <= notation.MaxText && strings.TrimSpace(line) == "":
		b.current.addBlank(q.line, b.options.JSON)
	default:
		b.answer(ctx, q, b.current)
	}
	if len(b.current.answers)+len(b.current.remarks) >= outputSize {
		b.flush(ctx)
	}
}

func (b *batch) search(ctx context.Context, q question) {
	out := &output{ready: make(chan struct{}), line: q.line}
	b.send(ctx, out)
	b.searches.Go(func() error {
		defer close(out.ready)
		b.answer(ctx, &q, out)
		return nil
	})
}

func (b *batch) flush(ctx context.Context) {
	if len(b.current.answers) > 0 {
		b.send(ctx, b.current)
		b.current = &output{}
	}
}

func (b *batch) send(ctx context.Context, out *output) {
	select {
	case b.outputs <- out:
	case <-ctx.Done():
	}
}
