package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress is a bar with a rate and the time left. Work that ends before its first tick shows none.
type progress struct {
	computed      atomic.Int64
	quit, stopped chan struct{}
}

// showProgress follows a total of things such as "cells", some of which are reused and so say nothing of the rate.
func showProgress(w io.Writer, unit string, reused, total int) *progress {
	p := &progress{quit: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(p.stopped)
		started, ticks, width := time.Now(), time.NewTicker(250*time.Millisecond), 0
		defer ticks.Stop()
		for {
			select {
			case <-ticks.C:
				line := progressLine(unit, reused, int(p.computed.Load()), total, time.Since(started))
				width = max(width, len(line))
				fmt.Fprintf(w, "\r%-*s", width, line)
			case <-p.quit:
				if width > 0 {
					fmt.Fprintf(w, "\r%*s\r", width+len("^C"), "")
				}
				return
			}
		}
	}()
	return p
}

func progressLine(unit string, reused, computed, total int, elapsed time.Duration) string {
	const width = 25
	done := float64(reused+computed) / float64(max(1, total))
	line := fmt.Sprintf("[%-*s] %3d%%", width, strings.Repeat("=", int(done*width)), int(done*100))
	if computed == 0 {
		return fmt.Sprintf("%s  %v so far", line, elapsed.Round(time.Second))
	}
	rate := float64(computed) / elapsed.Seconds()
	const century = 100 * 365 * 24 * 3600 // a Duration holds little more
	left := time.Duration(min(math.Ceil(float64(total-reused-computed)/rate), century)) * time.Second
	return fmt.Sprintf("%s  %s %s/s  %v left", line, metric(rate), unit, left)
}

// metric shows a rate as in 12.3M.
func metric(rate float64) string {
	prefixes := []string{"", "k", "M", "G"}
	for rate >= 999.5 && len(prefixes) > 1 {
		rate, prefixes = rate/1000, prefixes[1:]
	}
	return fmt.Sprintf("%.3g%s", rate, prefixes[0])
}

// advance may be called from any goroutine.
func (p *progress) advance(n int) { p.computed.Add(int64(n)) }

// stop erases the bar.
func (p *progress) stop() {
	close(p.quit)
	<-p.stopped
}
