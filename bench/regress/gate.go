package regress

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gdlab/results"
)

const (
	// A benchmark that stays in doubt gets up to these multiples of the fewest rounds.
	screeningFactor  = 5
	confirmingFactor = 10
	// checkAlpha is the significance that a suspect must reach, before division by the number of benchmarks.
	checkAlpha = 0.01
)

// A sampler measures one side of a check.
type sampler func(ctx context.Context, benchmark results.Benchmark, iterations int) (map[string]float64, error)

// A gate decides how long to measure each benchmark, and what the measurements mean.
type gate struct {
	sides     [2]sampler // before, after
	count     int        // the fewest rounds
	tolerance float64
	progress  func(status string)
}

// A trial is the paired samples of one benchmark.
type trial struct {
	results.Benchmark
	// Both sides do the same iterations, so that set-up costs are spread alike.
	iterations int
	units      map[string]results.BenchUnit
	samples    map[string]contrast // by unit
	rounds     int
}

// decide measures the benchmarks that both surveys found, and compares them.
func (g gate) decide(ctx context.Context, before, after *collection) (*results.BenchDiff, error) {
	trials := plan(before, after)
	err := g.measure(ctx, "measuring", trials, screeningFactor, func(t *trial) bool {
		return g.stands(t, results.BenchAlpha) || g.cleared(t)
	})
	if err != nil {
		return nil, err
	}

	// The samples that singled out a suspect are biased against it, so it starts afresh.
	var suspects []*trial
	for _, t := range trials {
		if g.stands(t, results.BenchAlpha) || !g.cleared(t) && g.stands(t, 1) {
			clear(t.samples)
			suspects = append(suspects, t)
		}
	}
	alpha := checkAlpha / float64(len(trials))
	err = g.measure(ctx, "measuring again", suspects, confirmingFactor, func(t *trial) bool {
		return g.confirmed(t, alpha) || g.cleared(t) && !g.stands(t, results.BenchAlpha)
	})
	if err != nil {
		return nil, err
	}
	return g.report(before, after, trials, alpha), nil
}

func plan(before, after *collection) []*trial {
	var trials []*trial
	byName := map[results.Benchmark]*trial{}
	for _, s := range after.Series {
		if _, shared := before.index[s.BenchMetric]; !shared {
			continue
		}
		t := byName[s.Benchmark]
		if t == nil {
			t = &trial{
				Benchmark:  s.Benchmark,
				iterations: max(1, min(before.iterations[s.Benchmark], after.iterations[s.Benchmark])),
				units:      map[string]results.BenchUnit{},
				samples:    map[string]contrast{},
			}
			byName[s.Benchmark] = t
			trials = append(trials, t)
		}
		t.units[s.Unit] = describe(s.Unit, after.Units, before.Units)
	}
	return trials
}

// measure adds rounds to the trials until they are settled. A round visits
// every open trial, so that a slow spell of the machine touches few samples of each.
func (g gate) measure(ctx context.Context, stage string, trials []*trial, factor int, settled func(*trial) bool) error {
	open := slices.Clone(trials)
	for round := 1; round <= factor*g.count && len(open) > 0; round++ {
		g.progress(fmt.Sprintf("%s: round %d, %d left", stage, round, len(open)))
		for _, t := range open {
			if err := g.pair(ctx, t); err != nil {
				return err
			}
		}
		if round >= g.count && round%2 == 0 { // each side has gone first equally often
			open = slices.DeleteFunc(open, settled)
		}
	}
	return nil
}

// pair samples the two sides back to back. They take turns to go first.
func (g gate) pair(ctx context.Context, t *trial) (err error) {
	var values [2]map[string]float64
	for turn := range values {
		side := (t.rounds + turn) % 2
		if values[side], err = g.sides[side](ctx, t.Benchmark, t.iterations); err != nil {
			return err
		}
	}
	t.rounds++
	for name, unit := range t.units {
		before, ok1 := values[0][name]
		after, ok2 := values[1][name]
		if c := t.samples[name]; ok1 && ok2 {
			t.samples[name] = contrast{unit, append(c.before, before), append(c.after, after)}
		}
	}
	return nil
}

// any reports whether a metric of the trial satisfies the condition when it is judged at alpha.
func (g gate) any(t *trial, alpha float64, condition func(row results.BenchRow, worst float64) bool) bool {
	for _, c := range t.samples {
		if condition(c.pairedRow(g.tolerance, alpha)) {
			return true
		}
	}
	return false
}

// stands reports whether a change beyond the tolerance is significant at alpha.
func (g gate) stands(t *trial, alpha float64) bool {
	return g.any(t, alpha, func(row results.BenchRow, _ float64) bool { return row.Verdict != results.Unchanged })
}

// confirmed reports whether more samples could not make the outcome worse.
func (g gate) confirmed(t *trial, alpha float64) bool {
	regressed := g.any(t, alpha, func(row results.BenchRow, _ float64) bool { return row.Verdict == results.Regressed })
	return regressed || g.stands(t, alpha) && g.cleared(t)
}

// cleared reports whether the intervals rule out a regression. To save time
// they may reach twice the tolerance, if the change itself is under half of it.
func (g gate) cleared(t *trial) bool {
	return !g.any(t, 0, func(row results.BenchRow, worst float64) bool {
		return worst > 2*g.tolerance || worst > g.tolerance && math.Abs(float64(row.Change)) > g.tolerance/2
	})
}

func (g gate) report(before, after *collection, trials []*trial, alpha float64) *results.BenchDiff {
	samples := map[results.BenchMetric]contrast{}
	for _, t := range trials {
		for unit, c := range t.samples {
			metric := results.BenchMetric{Benchmark: t.Benchmark, Unit: unit}
			samples[metric] = c
			before.Series[before.index[metric]].Values = c.before
			after.Series[after.index[metric]].Values = c.after
		}
	}
	var noisy []string
	d := tabulate(&before.Benchmarks, &after.Benchmarks, g.tolerance, func(metric results.BenchMetric, c contrast) (results.BenchRow, string) {
		row, worst := c.pairedRow(g.tolerance, alpha)
		if len(samples[metric].before) < MinSamples {
			row.Verdict = results.Undecided
			return row, fmt.Sprintf("too few samples of %v, which it does not report every time that it runs alone", metric)
		}
		if row.Verdict == results.Unchanged && worst > 2*g.tolerance {
			noisy = append(noisy, fmt.Sprintf("%v is noisy: it may be up to %.0f%% worse. A higher --count narrows that.", metric, 100*worst))
		}
		return row, ""
	})
	if len(d.Tables) > 0 {
		note(d, "Each change is the median over back-to-back pairs of samples, so it can differ from the ratio of new to old.")
	}
	for _, text := range slices.Concat(noisy, before.warnings, after.warnings) {
		note(d, "%s", text)
	}
	return d
}
