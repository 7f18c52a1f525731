package compare

import (
	"context"
	"maps"
	"math"
	"slices"

	"gdlab/optim"
)

// failed stands for the steps of a run that did not reach a minimum.
const failed = math.MaxInt32

func countReached(steps []int) (count int) {
	for _, n := range steps {
		if n != failed {
			count++
		}
	}
	return count
}

// setting holds a value for each of an entrant's knobs. The first is η.
type setting []float64

// entrant runs one method on one course.
type entrant struct {
	settings optim.Settings
	course   course
	knobs    []knob
	minima   minimumTest
	batch    *optim.Batch // with the knobs open
}

// newEntrant gives a knob to η and to each other parameter that is for tuning and not held.
func newEntrant(p *optim.Problem, c course, held map[string]float64) (e *entrant, err error) {
	var names []string
	e = &entrant{settings: p.Settings(), course: c, minima: newMinimumTest(p, c.distance)}
	for _, param := range p.Method().Params {
		if _, isHeld := held[param.Name]; isHeld {
			param.Tune = nil
		}
		if param.Tune != nil || param.Name == "eta" {
			e.knobs, names = append(e.knobs, knob{param}), append(names, param.Name)
		}
	}
	e.batch, err = p.Batch(names...)
	return e, err
}

func (e *entrant) defaults() setting {
	s := make(setting, len(e.knobs))
	for j, k := range e.knobs {
		s[j] = e.settings.Params[k.Name]
	}
	return s
}

// params returns all the problem's parameters under a setting.
func (e *entrant) params(s setting) map[string]float64 {
	params := maps.Clone(e.settings.Params)
	for j, k := range e.knobs {
		params[k.Name] = s[j]
	}
	return params
}

// varied returns each setting with η multiplied by each factor, as far as the method allows.
func (e *entrant) varied(factors []float64, settings ...setting) []setting {
	all := make([]setting, 0, len(settings)*len(factors))
	for _, s := range settings {
		for _, factor := range factors {
			all = append(all, slices.Clone(s))
			all[len(all)-1][0] = e.knobs[0].allowed(s[0]*factor, s[0])
		}
	}
	return all
}

// leg is the index of a start, and a cap.
type leg struct{ start, maxIter int }

// results runs the settings side by side.
func (e *entrant) results(ctx context.Context, l leg, settings []setting) ([]optim.Result, error) {
	batch, err := e.batch.From(e.course.starts[l.start], l.maxIter)
	if err != nil {
		return nil, err
	}
	columns := make([][]float64, len(e.knobs))
	for j := range columns {
		columns[j] = make([]float64, len(settings))
		for i := range settings {
			columns[j][i] = settings[i][j]
		}
	}
	return batch.Results(ctx, columns)
}

// counts reports whether a run converged to a minimum. Under the rule on f, the
// threshold itself says what is low enough.
func (e *entrant) counts(r optim.Result) bool {
	return r.Outcome == optim.Converged && (e.settings.Stop == optim.StopF || e.minima.holds(r.X))
}

// steps returns how many each setting takes to a minimum, or failed.
func (e *entrant) steps(ctx context.Context, l leg, settings []setting) ([]int, error) {
	steps := make([]int, 0, len(settings))
	for part := range slices.Chunk(settings, 8192) {
		ends, err := e.results(ctx, l, part)
		if err != nil {
			return nil, err
		}
		for _, end := range ends {
			if !e.counts(end) {
				end.Steps = failed
			}
			steps = append(steps, end.Steps)
		}
	}
	return steps, nil
}

// test returns the steps of a setting from each of the first n test starts, at each factor on η.
func (e *entrant) test(ctx context.Context, n int, s setting, factors []float64) ([][]int, error) {
	steps := make([][]int, n)
	for i := range steps {
		var err error
		if steps[i], err = e.steps(ctx, leg{tuningStarts + i, e.settings.MaxIter}, e.varied(factors, s)); err != nil {
			return nil, err
		}
	}
	return steps, nil
}
