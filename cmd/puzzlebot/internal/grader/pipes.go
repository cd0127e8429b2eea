package grader

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// drainWait bounds the wait for pipes that a child out of reach holds open.
const drainWait = time.Second

// pipes carry a program's output. With those of os/exec, Wait would not return
// while a child held them.
type pipes struct {
	readers, writers []*os.File
	reading          sync.WaitGroup
}

func capture(command *exec.Cmd, stdout, stderr func(io.Reader)) (*pipes, error) {
	p := &pipes{}
	for _, read := range []func(io.Reader){stdout, stderr} {
		r, w, err := os.Pipe()
		if err != nil {
			p.drain()
			return nil, err
		}
		p.readers = append(p.readers, r)
		p.writers = append(p.writers, w)
		p.reading.Go(func() { read(r) })
	}
	command.Stdout = p.writers[0]
	command.Stderr = p.writers[1]
	return p, nil
}

// drain finishes the reading, and reports false if some process kept a pipe open.
func (p *pipes) drain() bool {
	closeAll(p.writers)
	defer closeAll(p.readers)
	timer := time.AfterFunc(drainWait, func() { closeAll(p.readers) })
	p.reading.Wait()
	return timer.Stop()
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// tail reads to the end, and returns the last n bytes.
func tail(r io.Reader, n int) (last []byte) {
	chunk := make([]byte, 32<<10)
	for {
		size, err := r.Read(chunk)
		last = append(last, chunk[max(0, size-n):size]...)
		last = last[max(0, len(last)-n):]
		if err != nil {
			return last
		}
	}
}
