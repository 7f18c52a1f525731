package bench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gdlab/optim"
	"gdlab/results"
)

// Blowup finds the least η at which the run from p's start diverges, and the
// survivor: the largest η, up to ten times that, at which it does not. Off a
// quadratic the two differ, as runs that diverge and runs that do not
// interleave; a window narrower than 0.5% may then be missed.
//
// Both are NaN if no run diverges. If every run does, the error is an [*optim.SettingError].
func Blowup(ctx context.Context, p *optim.Problem, workers int) (least, survivor float64, err error) {
	nan := math.NaN()
	batch, err := p.Batch("eta")
	if err != nil {
		return nan, nan, err
	}
	diverged := func(c optim.Cell) bool { return c.Outcome() == optim.Diverged }
	limits := farthestEta
	if largest(p.Gradient(p.Settings().Start)) > 1e-100 {
		limits.high = everyEta.high // longer steps would only overflow a formula's squares
	}
	rough, err := findEdge(limits, 1, firstCell(ctx, batch, diverged))
	if err != nil || rough.high == limits.high {
		return nan, nan, err
	}
	if rough.low == limits.low {
		reason := fmt.Sprintf("diverges from the start even with a step size of %g, the least that is searched", limits.low)
		return nan, nan, &optim.SettingError{Name: "objective", Reason: reason}
	}

	etas := append(Log(rough.high/16, rough.high, 600), Log(rough.high, rough.high*10, 500)[1:]...)
	sweep, err := NewSweep(p, results.Grid{{Name: "eta", Values: etas}})
	if err != nil {
		return nan, nan, err
	}
	cells, err := sweep.Cells(ctx, workers)
	if err != nil {
		return nan, nan, err
	}
	first := slices.IndexFunc(cells, diverged) // there is one, as rough.high is among them
	edge, err := bracket{etas[max(first-1, 0)], etas[first]}.narrow(1e-9, firstCell(ctx, batch, diverged))
	survivor = edge.low
	for i, cell := range cells {
		if !diverged(cell) {
			survivor = max(survivor, etas[i])
		}
	}
	return edge.high, survivor, err
}
