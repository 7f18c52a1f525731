package regress

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"gdlab/results"
)

// Recent returns, oldest first, the newest runs of a store that have a metric which keep accepts,
// cut down to those metrics. It stops at limit runs, and tells how many older ones it did not read.
func Recent(ctx context.Context, store *results.Store, limit int, keep func(results.BenchMetric) bool) (runs []Recorded, unread int, err error) {
	const pageSize = 64
	listed, err := store.List()
	if err != nil {
		return nil, 0, err
	}
	listed = slices.DeleteFunc(listed, func(run results.Run) bool { return run.Kind != results.Benchmarks{}.Kind() })
	kept := map[results.BenchMetric]bool{} // keep may be slow, and runs repeat their metrics
	for len(listed) > 0 && len(runs) < limit && ctx.Err() == nil {
		page, err := loadAll(store, listed[:min(len(listed), limit-len(runs), pageSize)])
		if err != nil {
			return nil, 0, err
		}
		listed = listed[len(page):]
		for _, run := range page {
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
	}
	slices.Reverse(runs)
	return runs, len(listed), ctx.Err()
}

// loadAll loads runs on all cores, since decoding them is most of the work.
func loadAll(store *results.Store, listed []results.Run) ([]Recorded, error) {
	runs := make([]Recorded, len(listed))
	var jobs errgroup.Group
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	for i, run := range listed {
		jobs.Go(func() (err error) {
			runs[i], err = results.Load[results.Benchmarks](store, run.ID)
			return err
		})
	}
	return runs, jobs.Wait()
}
