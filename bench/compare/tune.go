package compare

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"gdlab/results"
)

// Lengths are on the knobs' dials.
const (
	rounds     = 8    // after the first grid, each with a sixteenth of the budget
	firstReach = 0.25 // of a round, on each side of the winner
	shrink     = 0.7  // of the reach, from round to round
	edgeWidth  = 0.01 // a winner this near to the last value tried is on the edge
)

// excused is how many of its hardest starts a setting is not charged for. Ranks
// go by the median, so one steep start must not force a timid step on all the rest.
const excused = 2

// tuner searches for the setting of an entrant with the least cost: its total
// steps over the nudges and the tuning starts, but for the hardest few.
type tuner struct {
	*entrant
	turning []int // the knobs that turn
	strides []float64
	drawn   int // points of the sequence used so far

	tried           map[string]bool
	lowest, highest setting // of those tried
	winner, fastest setting
	leastCost       int
	fewestSteps     int     // of the fastest, from the usual start
	share           float64 // of the first grid that reached a minimum from the usual start
}

func newTuner(e *entrant) *tuner {
	t := &tuner{entrant: e, tried: map[string]bool{}, lowest: e.defaults(), highest: e.defaults(), winner: e.defaults(), fewestSteps: failed}
	t.leastCost = t.hopeless()
	for j, k := range e.knobs {
		if k.Tune != nil {
			t.turning = append(t.turning, j)
		}
	}
	t.strides = strides(len(t.turning))
	return t
}

func (t *tuner) penalty() int { return 2 * t.settings.MaxIter }

// hopeless is the cost of a setting whose every run fails.
func (t *tuner) hopeless() int { return (tuningStarts - excused) * len(nudges) * t.penalty() }

func (t *tuner) tune(ctx context.Context, budget int) error {
	centre, reach := slices.Repeat([]float64{0.5}, len(t.knobs)), slices.Repeat([]float64{0.5}, len(t.knobs))
	if err := t.survey(ctx, t.draw([]setting{t.note(t.defaults())}, budget/2, centre, reach)); err != nil {
		return err
	}
	narrowing := firstReach
	for round := range rounds {
		if t.leastCost == t.hopeless() { // nothing has worked yet, so look further out
			reach[0] += 0.5
		} else {
			for _, j := range t.turning {
				centre[j], reach[j] = t.knobs[j].dial(t.winner[j]), narrowing
				if t.onEdge(j) {
					reach[j] = firstReach
				}
			}
			narrowing *= shrink
		}
		if err := t.race(ctx, t.draw(nil, (budget-len(t.tried))/(rounds-round), centre, reach)); err != nil {
			return err
		}
	}
	return nil
}

// draw appends new settings from a box of readings until there are n, or the box holds no more.
func (t *tuner) draw(settings []setting, n int, centre, reach []float64) []setting {
	for misses := 0; len(settings) < n && misses < 32; t.drawn++ {
		s := t.defaults()
		for d, j := range t.turning {
			_, u := math.Modf(0.5 + float64(float64(t.drawn)*t.strides[d]))
			s[j] = t.knobs[j].value(centre[j]+float64((2*u-1)*reach[j]), t.winner[j])
		}
		if misses++; !t.tried[key(s)] {
			settings, misses = append(settings, t.note(s)), 0
		}
	}
	return settings
}

func key(s setting) string {
	var b []byte
	for _, v := range s {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
	}
	return string(b)
}

// note counts a setting against the budget.
func (t *tuner) note(s setting) setting {
	t.tried[key(s)] = true
	for j, v := range s {
		t.lowest[j], t.highest[j] = min(t.lowest[j], v), max(t.highest[j], v)
	}
	return s
}

// onEdge reports whether the method allows values of knob j beyond the winner's that were not tried.
func (t *tuner) onEdge(j int) bool {
	k, at := t.knobs[j], t.knobs[j].dial(t.winner[j])
	return at-k.dial(t.lowest[j]) < edgeWidth && t.lowest[j] > k.Range.Low ||
		k.dial(t.highest[j])-at < edgeWidth && t.highest[j] < k.Range.High
}

func (t *tuner) searched() []results.SearchRange {
	ranges := []results.SearchRange{}
	for _, j := range t.turning {
		onEdge := t.leastCost < t.hopeless() && t.onEdge(j)
		ranges = append(ranges, results.SearchRange{Name: t.knobs[j].Name, Low: t.lowest[j], High: t.highest[j], OnEdge: onEdge})
	}
	return ranges
}

// survey tries the first grid. Every setting runs from the usual start up to the
// cap, and the quickest race first, to set a mark that cuts the others short.
func (t *tuner) survey(ctx context.Context, grid []setting) error {
	steps, err := t.steps(ctx, leg{usualStart, t.settings.MaxIter}, grid)
	if err != nil {
		return err
	}
	t.share = float64(countReached(steps)) / float64(len(grid))
	runners := t.enter(grid, steps)
	slices.SortStableFunc(runners, byCost)
	for size := 16; len(runners) > 0; size *= 8 {
		heat := runners[:min(size, len(runners))]
		if runners = runners[len(heat):]; err == nil {
			err = t.finish(ctx, heat)
		}
	}
	return err
}

// runner is a setting and the cost of its runs so far.
type runner struct {
	setting setting
	cost    int
	hardest [excused]int // the costs of the starts left out
}

// add counts the cost of a start other than the usual one, which is never left out.
func (r *runner) add(cost int) {
	for i, hard := range r.hardest {
		r.hardest[i], cost = max(hard, cost), min(hard, cost)
	}
	r.cost += cost
}

func byCost(a, b runner) int { return cmp.Compare(a.cost, b.cost) }

// enter returns settings as runners, given their steps from the usual start.
func (t *tuner) enter(settings []setting, steps []int) []runner {
	runners := make([]runner, len(settings))
	for i, s := range settings {
		if steps[i] < t.fewestSteps {
			t.fastest, t.fewestSteps = s, steps[i]
		}
		runners[i] = runner{setting: s, cost: min(steps[i], t.penalty())}
	}
	return runners
}

// race tries settings, and makes the one of least cost the winner if it beats the last.
func (t *tuner) race(ctx context.Context, settings []setting) error {
	steps, err := t.steps(ctx, leg{usualStart, t.cutOff(0)}, settings)
	if err != nil {
		return err
	}
	return t.finish(ctx, t.enter(settings, steps))
}

// cutOff is a number of steps beyond which a setting that has cost so much
// already cannot win. It takes few values, so that batches are used again.
func (t *tuner) cutOff(cost int) int {
	steps := 256
	for steps < min(t.leastCost-cost, t.settings.MaxIter) {
		steps *= 4
	}
	return min(steps, t.settings.MaxIter)
}

// finish makes the rest of the runners' runs. It drops each as soon as it costs
// as much as the winner, which saves most of the work and changes no result.
func (t *tuner) finish(ctx context.Context, runners []runner) error {
	beaten := func(r runner) bool { return r.cost >= t.leastCost }
	factors := nudges[1:] // the usual start has had the first
	for start := range tuningStarts {
		if runners = slices.DeleteFunc(runners, beaten); len(runners) == 0 {
			return nil
		}
		var settings []setting
		for _, r := range runners {
			settings = append(settings, t.varied(factors, r.setting)...)
		}
		steps, err := t.steps(ctx, leg{start, t.cutOff(slices.MinFunc(runners, byCost).cost)}, settings)
		if err != nil {
			return err
		}
		for i := range runners {
			cost := 0
			for _, n := range steps[i*len(factors):][:len(factors)] {
				cost += min(n, t.penalty())
			}
			if start == usualStart {
				runners[i].cost += cost
			} else {
				runners[i].add(cost)
			}
		}
		factors = nudges[:]
	}
	if best := slices.MinFunc(runners, byCost); !beaten(best) {
		t.winner, t.leastCost = best.setting, best.cost
	}
	return nil
}
