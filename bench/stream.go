package bench

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"

	"gdlab/optim"
)

// Chunk is a finished stretch of a sweep's cells.
type Chunk struct {
	Index int
	First int // the place of Cells[0] in the grid
	Cells []optim.Cell
}

// Plan says which chunks of a sweep to run, and on how many goroutines.
// Neither changes any cell.
type Plan struct {
	// Workers is one for each core by default, and never more than that.
	Workers int
	// Want selects chunks by index, for a shard or a resumed sweep; nil selects
	// all. It is asked once for each chunk, before any runs.
	Want func(chunk int) bool
}

// A job is the chunks that one call of the engine runs.
const (
	jobsPerWorker = 4       // enough to even out cells of unequal length
	fullJobCells  = 1 << 14 // enough that lanes seldom wait for the last cells
	leastJobCells = 1 << 8  // fewer leave lanes empty
	maxJobWork    = 1 << 31 // updates: about a second, so that a stop loses little
	jobsAhead     = 4       // for each worker, the most held before delivery
)

// Stream runs the chunks that the plan selects. A worker passes each finished
// chunk to pack, which is the place for costly work such as compression. The
// calling goroutine then passes pack's results to deliver, in the order of the
// chunks; once that returns, the chunk's cells are overwritten. Memory does not
// grow with the grid: the workers wait for a slow deliver.
//
// It returns the first error of pack, deliver or ctx, once every worker has
// stopped. What was delivered until then has no gaps.
func Stream[T any](ctx context.Context, s *Sweep, plan Plan, pack func(Chunk) (T, error), deliver func(T) error) error {
	type outcome struct {
		packed []T
		err    error
	}
	type job struct {
		chunks []int
		cells  []optim.Cell // room for the chunks
		done   chan outcome
	}
	workers := Workers(plan.Workers)
	queue := make(chan job, jobsAhead*workers)
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer close(queue)
	defer cancel()

	for range workers {
		running.Go(func() {
			columns := make([][]float64, len(s.grid))
			for j := range queue {
				packed, err := runJob(ctx, s, j.chunks, j.cells, columns, pack)
				j.done <- outcome{packed, err}
			}
		})
	}

	var pending []job
	var spare []optim.Cell // of the job last delivered
	drainTo := func(n int) error {
		for ; len(pending) > n; pending = pending[1:] {
			out := <-pending[0].done
			if out.err != nil {
				return out.err
			}
			for _, packed := range out.packed {
				if err := deliver(packed); err != nil {
					return err
				}
			}
			spare = pending[0].cells
		}
		return nil
	}
	for chunks := range s.jobs(plan.Want, workers) {
		j := job{chunks, slices.Grow(spare, len(chunks)*s.ChunkSize()), make(chan outcome, 1)}
		spare = nil
		queue <- j
		pending = append(pending, j)
		if err := drainTo(cap(queue) - 1); err != nil {
			return err
		}
	}
	return drainTo(0)
}

// Workers is the number of goroutines to use when a limit was asked for. Zero
// asks for none.
func Workers(limit int) int {
	if cores := runtime.GOMAXPROCS(0); limit <= 0 || limit > cores {
		return cores
	}
	return limit
}

// jobs groups the wanted chunks.
func (s *Sweep) jobs(want func(int) bool, workers int) iter.Seq[[]int] {
	var wanted []int
	for chunk := range s.Chunks() {
		if want == nil || want(chunk) {
			wanted = append(wanted, chunk)
		}
	}
	share := ceilDiv(len(wanted)*s.ChunkSize(), workers)
	cells := min(share, max(leastJobCells, min(fullJobCells, share/jobsPerWorker, maxJobWork/s.cellWork)))
	return slices.Chunk(wanted, max(1, ceilDiv(cells, s.ChunkSize())))
}

// runJob runs chunks in one call of the engine. Columns is the worker's scratch.
func runJob[T any](ctx context.Context, s *Sweep, chunks []int, cells []optim.Cell, columns [][]float64, pack func(Chunk) (T, error)) ([]T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for j := range columns {
		columns[j] = columns[j][:0]
	}
	total := 0
	for _, chunk := range chunks {
		first, n := s.bounds(chunk)
		s.appendValues(columns, first, n)
		total += n
	}
	cells = cells[:total]
	if err := s.batch.Run(ctx, columns, cells); err != nil {
		return nil, err
	}
	packed := make([]T, len(chunks))
	for i, chunk := range chunks {
		first, n := s.bounds(chunk)
		var err error
		if packed[i], err = pack(Chunk{Index: chunk, First: first, Cells: cells[:n:n]}); err != nil {
			return nil, err
		}
		cells = cells[n:]
	}
	return packed, nil
}
