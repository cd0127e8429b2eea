package fakechat

import (
	"context"
	"fmt"
	"strings"
)

// A Log is a writer that a test can read and wait on. Its zero value is ready.
type Log struct {
	mu   Monitor
	text strings.Builder
}

func (l *Log) Write(line []byte) (n int, err error) {
	l.mu.Update(func() { n, err = l.text.Write(line) })
	return n, err
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Count returns how often text has been written.
func (l *Log) Count(text string) int { return strings.Count(l.String(), text) }

// Await returns once text has been written so many times.
func (l *Log) Await(ctx context.Context, text string, times int) error {
	return l.mu.Await(ctx, fmt.Sprintf("%d of %q in the log", times, text), func() bool {
		return strings.Count(l.text.String(), text) >= times
	})
}
