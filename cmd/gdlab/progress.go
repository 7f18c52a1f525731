package main

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress is a bar with a rate and the time left. Work that ends before its first tick shows none.
type progress struct {
	cells         atomic.Int64
	quit, stopped chan struct{}
}

func startProgress(w io.Writer, totalCells int) *progress {
	p := &progress{quit: make(chan struct{}), stopped: make(chan struct{})}
	bar := progressbar.NewOptions(max(1, totalCells),
		progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(25), progressbar.OptionClearOnFinish(),
		progressbar.OptionShowIts(), progressbar.OptionSetItsString("cells"))
	go func() {
		defer close(p.stopped)
		ticks := time.NewTicker(250 * time.Millisecond)
		defer ticks.Stop()
		for { // a bar that cannot be drawn is no reason to stop the work
			select {
			case <-ticks.C:
				_ = bar.Set64(p.cells.Load())
			case <-p.quit:
				_ = bar.Clear()
				return
			}
		}
	}()
	return p
}

// advance may be called from any goroutine.
func (p *progress) advance(cells int) { p.cells.Add(int64(cells)) }

// stop erases the bar.
func (p *progress) stop() {
	close(p.quit)
	<-p.stopped
}
