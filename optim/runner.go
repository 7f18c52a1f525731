package optim

import (
	"context"

	"gdlab/optim/internal/vm"
)

// A runner takes a tile of runs to their ends. All step together in bursts; between bursts, those
// that have ended give up their lanes.
type runner struct {
	tile     *vm.Tile
	dim, cap int
	maxBurst int
	judge    *judge

	owner []int32  // for each lane, its cell
	ended []int32  // room for a list of lanes
	cells []Cell   // of the tile's runs
	ends  []Result // likewise, or empty if not wanted
}

const (
	minBurst  = 8
	burstWork = 1 << 24 // operations between two looks at the context: a few milliseconds at most
)

func newRunner(p *vm.Program, m *model) *runner {
	return &runner{
		tile: p.NewTile(), dim: len(m.x), maxBurst: max(1, burstWork/(p.Width*len(p.Step))),
		judge: newJudge(len(m.x), m.linear, p.Width), owner: make([]int32, p.Width), ended: make([]int32, p.Width),
	}
}

// run takes the runs that have been started in the tile to their ends.
func (r *runner) run(ctx context.Context, s *Settings, cells []Cell, ends []Result) error {
	r.cap, r.judge.start, r.cells, r.ends = s.MaxIter, s.Start, cells, ends
	for lane := range r.tile.Lanes {
		r.owner[lane] = int32(lane)
	}
	for r.tile.Steps < r.cap && r.tile.Lanes > 0 {
		// A run idles for half a burst after its end.
		if err := r.advance(ctx, min(max(minBurst, r.tile.Steps/8), r.cap-r.tile.Steps)); err != nil {
			return err
		}
		r.retire()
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
	ended := r.tile.NonZero(r.dim, r.ended)
	r.tile.Restless = len(ended)*64 > r.tile.Lanes
	if len(ended) == 0 {
		return
	}
	r.tile.Measure()
	idle, faults := r.tile.Row(r.dim), r.tile.Probe(probeFault)
	for _, lane := range ended {
		r.cells[r.owner[lane]] = r.stopped(idle[lane], faults[lane])
	}
	if len(r.ends) > 0 {
		for _, lane := range ended {
			r.noteEnd(int(lane))
		}
	}
	r.tile.Remove(ended, r.owner)
}

// stopped returns the cell of a run that has stood still for idle steps.
func (r *runner) stopped(idle, fault float64) Cell {
	switch steps := r.tile.Steps - int(idle); {
	case fault != 0:
		return NewCell(Diverged, min(steps, r.cap))
	case steps > r.cap:
		return NewCell(Capped, r.cap)
	default:
		return NewCell(Converged, steps)
	}
}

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

// runOn tells capped runs from oscillating and diverging ones, by watching them beyond the cap. Most
// are plain at the first look; the rest are looked at again after twice as long each time.
func (r *runner) runOn(ctx context.Context) error {
	for look := 0; ; look++ {
		r.judge.observe(r.tile)
		ended, faults := r.ended[:0], r.tile.Probe(probeFault)
		for lane, idle := range r.tile.Row(r.dim) {
			cell, decided := NewCell(Capped, r.cap), true
			if idle != 0 {
				cell = r.stopped(idle, faults[lane])
			} else if r.judge.restless[lane] {
				var outcome Outcome
				outcome, decided = r.judge.decide(lane, r.owner[lane], look)
				cell = NewCell(outcome, r.cap)
			}
			if decided {
				r.cells[r.owner[lane]], ended = cell, append(ended, int32(lane))
			}
		}
		r.tile.Remove(ended, r.owner)
		if r.tile.Lanes == 0 {
			return nil
		}
		if err := r.advance(ctx, firstGap<<look); err != nil {
			return err
		}
	}
}
