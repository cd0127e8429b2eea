package solve

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"puzzlebot/solver"
)

const (
	longWork    = time.Second
	redrawEvery = 200 * time.Millisecond
)

// progress shows a spinner once answers have been waited for long enough. Only
// update may be called from more than one goroutine.
type progress struct {
	out     io.Writer
	enabled bool
	latest  atomic.Pointer[solver.Progress]

	waited  time.Duration
	spinner *progressbar.ProgressBar
	drawn   time.Time // zero while nothing is on the screen
}

func (p *progress) update(latest solver.Progress) { p.latest.Store(&latest) }

// await returns when ready, the search for the given line, is closed.
func (p *progress) await(ready <-chan struct{}, line int) {
	if !p.enabled {
		<-ready
		return
	}
	for finished := false; !finished; {
		began := time.Now()
		select {
		case <-ready:
			finished = true
		case <-time.After(redrawEvery):
		}
		p.waited += time.Since(began)
		if p.waited >= longWork && time.Since(p.drawn) >= redrawEvery {
			p.draw(line)
		}
	}
}

func (p *progress) draw(line int) {
	if p.spinner == nil {
		p.spinner = progressbar.NewOptions(-1, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetElapsedTime(false))
	}
	status := "searching"
	latest := p.latest.Load()
	if line > 0 { // the bound may be that of another line's search
		status += fmt.Sprintf(": line %d", line)
	} else if latest != nil && latest.AtLeast > 0 {
		status += fmt.Sprintf(": at least %d moves", latest.AtLeast)
	}
	if latest != nil && latest.Building {
		status += ", building larger tables"
	}
	p.spinner.Describe(fmt.Sprintf("%s (%s)", status, p.waited.Truncate(time.Second)))
	p.drawn = time.Now()
}

func (p *progress) clear() {
	if !p.drawn.IsZero() {
		_ = p.spinner.Clear() // progress is not worth failing for
		p.drawn = time.Time{}
	}
}
