package regress

import (
	"context"
	"slices"

	"gdlab/results"
)

// Recent returns, oldest first, the newest runs of a store that have a metric which keep accepts,
// cut down to those metrics. It stops at limit runs, and tells how many older ones it did not read.
func Recent(ctx context.Context, store *results.Store, limit int, keep func(results.BenchMetric) bool) (runs []Recorded, unread int, err error) {
	listed, err := store.List()
	if err != nil {
		return nil, 0, err
	}
	listed = slices.DeleteFunc(listed, func(run results.Run) bool { return run.Kind != results.Benchmarks{}.Kind() })
	kept := map[results.BenchMetric]bool{}
	for ; len(listed) > 0 && len(runs) < limit && ctx.Err() == nil; listed = listed[1:] {
		run, err := results.Load[results.Benchmarks](store, listed[0].ID)
		if err != nil {
			return nil, 0, err
		}
		var series []results.BenchSeries
		for _, s := range run.Record.Series {
			if _, known := kept[s.BenchMetric]; !known {
				kept[s.BenchMetric] = keep(s.BenchMetric)
			}
			if kept[s.BenchMetric] {
				series = append(series, s)
			}
		}
		if run.Record.Series = series; series != nil {
			runs = append(runs, run)
		}
	}
	slices.Reverse(runs)
	return runs, len(listed), ctx.Err()
}
