package optim

import (
	"context"
	"math"

	"gdlab/optim/internal/vm"
)

// A runner takes a tile of runs to their ends. All step together in bursts; between bursts, those
// that have ended give up their lanes.
type runner struct {
	tile     *vm.Tile
	dim, cap int
	maxBurst int
	judge    *judge

	step  int      // how many steps a run that has not ended has taken
	owner []int32  // for each lane, its cell
	cells []Cell   // of the tile's runs
	ends  []Result // likewise, or empty if not wanted
}

const (
	firstBurst = 8
	burstWork  = 1 << 24 // operations between two looks at the context: a few milliseconds at most
)

func newRunner(b *Batch) *runner {
	s, width := &b.problem.settings, b.program.Width
	return &runner{
		tile: b.program.NewTile(), dim: s.Dim, cap: s.MaxIter,
		maxBurst: max(1, burstWork/(width*len(b.program.Step))),
		judge:    newJudge(s.Start, b.problem.model.linear, width),
		owner:    make([]int32, width),
	}
}

func (r *runner) run(ctx context.Context) error {
	for lane := range r.tile.Lanes {
		r.owner[lane] = int32(lane)
	}
	r.step = 0
	for burst := firstBurst; r.step < r.cap && r.tile.Lanes > 0; {
		burst = min(burst, r.maxBurst, r.cap-r.step)
		if err := r.advance(ctx, burst); err != nil {
			return err
		}
		// A run idles half a burst after its end, and a look costs all runs about two steps.
		lanes := r.tile.Lanes
		r.retire()
		if ended := lanes - r.tile.Lanes; ended*burst < 4*lanes {
			burst *= 2
		} else if ended*burst > 16*lanes && burst > firstBurst {
			burst /= 2
		}
	}
	if r.tile.Lanes == 0 {
		return nil
	}
	if len(r.ends) > 0 {
		r.tile.Measure()
		for lane := range r.tile.Lanes {
			r.noteEnd(lane)
		}
	}
	return r.runOn(ctx)
}

func (r *runner) advance(ctx context.Context, steps int) error {
	r.step += steps
	for ; steps > 0; steps -= r.maxBurst {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.tile.Advance(min(steps, r.maxBurst))
	}
	return nil
}

// retire records and removes the runs that have stopped.
func (r *runner) retire() {
	steps, now, measured := r.tile.Row(r.dim), float64(r.step), false
	for lane := len(steps) - 1; lane >= 0; lane-- {
		if steps[lane] == now {
			continue
		}
		if !measured {
			r.tile.Measure()
			measured = true
		}
		if len(r.ends) > 0 {
			r.noteEnd(lane)
		}
		r.remove(lane, r.stopped(lane, int(steps[lane])))
	}
}

// stopped returns the cell of a run that stands still after the given steps.
func (r *runner) stopped(lane, steps int) Cell {
	finite := isFinite(r.tile.Probe(probeF)[lane])
	for i := range r.dim {
		finite = finite && isFinite(r.tile.Row(i)[lane])
	}
	switch {
	case !finite:
		return NewCell(Diverged, min(steps, r.cap))
	case steps > r.cap:
		return NewCell(Capped, r.cap)
	}
	return NewCell(Converged, steps)
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func (r *runner) noteEnd(lane int) {
	end := &r.ends[r.owner[lane]]
	end.X, end.F = position(r.tile, r.dim, lane), r.tile.Probe(probeF)[lane]
}

func position(tile *vm.Tile, dim, lane int) []float64 {
	x := make([]float64, dim)
	for i := range x {
		x[i] = tile.Row(i)[lane]
	}
	return x
}

func (r *runner) remove(lane int, cell Cell) {
	r.cells[r.owner[lane]] = cell
	r.tile.Remove(lane)
	r.owner[lane] = r.owner[r.tile.Lanes]
}

// runOn tells capped runs from oscillating and diverging ones, by watching them beyond the cap. Most
// are plain at the first look; the rest are looked at again after twice as long each time.
func (r *runner) runOn(ctx context.Context) error {
	for look := 0; ; look++ {
		r.judge.observe(r.tile)
		r.step += observedSteps
		steps := r.tile.Row(r.dim)
		for lane := len(steps) - 1; lane >= 0; lane-- {
			if int(steps[lane]) < r.step {
				r.remove(lane, r.stopped(lane, int(steps[lane])))
			} else if outcome, decided := r.judge.decide(lane, r.owner[lane], look); decided {
				r.remove(lane, NewCell(outcome, r.cap))
			}
		}
		if r.tile.Lanes == 0 {
			return nil
		}
		if err := r.advance(ctx, firstGap<<look); err != nil {
			return err
		}
	}
}
