package optim

import (
	"math"

	"gdlab/optim/internal/vm"
)

const (
	observedSteps = 3  // four iterates: three cannot tell a cycle from a rollback
	firstGap      = 32 // steps between the first two looks
	lastLook      = 10 // about 33,000 steps beyond the cap

	cycleTolerance = 1e-9 // how nearly a cycle closes, as a share of its width
	noiseFloor     = 1e-9 // a flip smaller than this share of its coordinate is rounding
	runaway        = 1e12 // |f| over its first value, beyond which growth needs no more watching
)

// A judge decides from the iterates alone what a run that has reached the cap is doing.
type judge struct {
	start  []float64
	linear bool
	width  int

	x                            [observedSteps + 1][]float64 // by step, coordinate, then lane
	earlierF, f, firstF, excused []float64                    // by lane; earlierF is two steps before f
	restless                     []bool                       // by lane; the others are plainly capped
	sizes                        [][2]float64                 // by cell: its motion at the last two looks
}

func newJudge(dim int, linear bool, width int) *judge {
	j := &judge{
		linear: linear, width: width,
		earlierF: make([]float64, width), restless: make([]bool, width), sizes: make([][2]float64, width),
	}
	for k := range j.x {
		j.x[k] = make([]float64, dim*width)
	}
	return j
}

// observe takes observedSteps steps, keeps the iterates, and finds the runs that need deciding.
func (j *judge) observe(tile *vm.Tile) {
	for k, x := range j.x {
		tile.Advance(min(k, 1))
		for i := range j.start {
			copy(x[i*j.width:], tile.Row(i))
		}
		if k == observedSteps-2 {
			tile.Measure()
			copy(j.earlierF, tile.Probe(probeF))
		}
	}
	tile.Measure()
	j.f, j.firstF, j.excused = tile.Probe(probeF), tile.Probe(probeFirstF), tile.Probe(probeRecovers)

	restless := j.restless[:tile.Lanes]
	for lane := range restless {
		restless[lane] = j.sunk(lane)
	}
	for i := range j.start {
		x1, x2, x3 := j.x[1][i*j.width:][:len(restless)], j.x[2][i*j.width:][:len(restless)], j.x[3][i*j.width:][:len(restless)]
		for lane := range restless {
			if gap, step := x3[lane]-x1[lane], x3[lane]-x2[lane]; math.Abs(gap) < math.Abs(step) {
				restless[lane] = true
			}
		}
	}
}

// sunk reports whether f has fallen by more than its first size, as only one that goes negative can.
func (j *judge) sunk(lane int) bool { return j.f[lane] < j.firstF[lane]-math.Abs(j.firstF[lane]) }

// A motion sums up the observed steps of some coordinates, each by its largest.
type motion struct {
	step, earlierStep float64 // the last step, and the one two before it
	gap, earlierGap   float64 // from an iterate to the one two before it
	scale             float64
}

func (j *judge) motion(lane, from, to int) (m motion) {
	for i := from; i < to; i++ {
		at := i*j.width + lane
		x := [...]float64{j.x[0][at], j.x[1][at], j.x[2][at], j.x[3][at]}
		raise(&m.step, x[3]-x[2])
		raise(&m.earlierStep, x[1]-x[0])
		raise(&m.gap, x[3]-x[1])
		raise(&m.earlierGap, x[2]-x[0])
		raise(&m.scale, x[3])
		raise(&m.scale, j.start[i])
	}
	return m
}

func raise(largest *float64, v float64) {
	if v = math.Abs(v); v > *largest {
		*largest = v
	}
}

func (m *motion) flips() bool { return m.gap < m.step && m.step > noiseFloor*m.scale+1e-300 }

func (m *motion) cycles() bool { return m.flips() && max(m.gap, m.earlierGap) <= cycleTolerance*m.step }

// A flipping says whether a run goes back and forth in a way that needs watching, and how.
type flipping struct {
	size          float64 // 0 if it does not
	cycles, grows bool
}

// linearFlipping takes the coordinates one at a time. Where a step is linear its modes do not mix,
// so a flip that hides under a larger, slower mode lasts or grows all the same.
func (j *judge) linearFlipping(lane int) (f flipping) {
	for i := range j.start {
		if m := j.motion(lane, i, i+1); m.flips() {
			f.size = max(f.size, m.step)
			f.cycles = f.cycles || m.cycles()
			f.grows = f.grows || !m.cycles() && m.step > m.earlierStep
		}
	}
	return f
}

// span returns the steps from the look before to this one.
func span(look int) float64 { return float64(int(firstGap)<<(look-1) + observedSteps) }

// decide returns the outcome of a lane's run, unless it needs another look.
func (j *judge) decide(lane int, cell int32, look int) (outcome Outcome, decided bool) {
	f, firstF := j.f[lane], j.firstF[lane]
	whole := j.motion(lane, 0, len(j.start))
	flip := flipping{cycles: whole.cycles()}
	if j.linear {
		flip = j.linearFlipping(lane)
	} else if whole.flips() && f > j.earlierF[lane] && f > firstF && j.excused[lane] == 0 {
		flip.size, flip.grows = whole.step, !flip.cycles
	}
	size := flip.size
	// An objective with no floor can be left by running downhill ever faster.
	sinks := j.sunk(lane) && whole.step > whole.earlierStep
	switch {
	case sinks:
		size = whole.step
	case flip.cycles && !flip.grows:
		return Oscillating, true
	case size == 0:
		return Capped, true
	}
	before := j.sizes[cell]
	j.sizes[cell] = [2]float64{before[1], size}
	switch growth := size - before[1]; {
	case look == 0:
		return 0, false
	case growth > 0 && math.Abs(f) > runaway*max(1, math.Abs(firstF)):
		return Diverged, true
	case size < before[1]/2 && !flip.grows:
		return Capped, true
	case look < lastLook:
		return 0, false
	case growth > cycleTolerance*size && growth/span(look) > math.Abs(before[1]-before[0])/span(look-1) && (j.linear || !sinks):
		return Diverged, true // it speeds up, where a stable run that is still building up slows down
	}
	return Capped, true
}
