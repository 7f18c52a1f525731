package results

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gdlab/optim"
)

func sampleSweep(cells, chunkSize int) Sweep {
	etas := make([]float64, cells)
	for i := range etas {
		etas[i] = float64(i+1) / 1000
	}
	settings := must(optim.New(optim.Settings{Objective: "quad1"})).Settings()
	return Sweep{Settings: settings, Grid: Grid{{"eta", etas}}, Numerics: 1, ChunkSize: chunkSize}
}

func sampleCell(place int) optim.Cell { return optim.NewCell(optim.Outcome(place/3%4), 9-place/2%7) }

// sampleCells makes up the cells of a chunk.
func sampleCells(sweep Sweep, chunk int) Cells {
	var cells Cells
	for i := chunk * sweep.ChunkSize; i < min((chunk+1)*sweep.ChunkSize, sweep.Grid.Cells()); i++ {
		cells = append(cells, sampleCell(i))
	}
	return cells
}

// write stores the first n chunks of a sweep or shard, as far as they are not there yet.
func write(s *Store, sweep Sweep, n int) (*SweepWriter, SweepSummary) {
	w := must(s.WriteSweep(sweep))
	var summary SweepSummary
	for i := range n {
		number := sweep.Shard.Chunk(i)
		cells := sampleCells(sweep, number)
		if summary.Count(number*sweep.ChunkSize, cells); i >= w.Earlier.Chunks {
			check(w.Add(sweep.Pack(number, cells)))
		}
	}
	check(w.Flush())
	return w, summary
}

func writeAll(s *Store, sweep Sweep) Run {
	w, summary := write(s, sweep, sweep.Chunks())
	return must(w.Finish(summary))
}

// wantCells checks that a run is the whole of a sample sweep, with the right summary.
func wantCells(t *testing.T, s *Store, run Run, sweep Sweep) {
	t.Helper()
	r := must(s.ReadSweep(run.ID))
	check(r.CheckWhole())
	var got Cells
	check(r.Each(func(first int, cells Cells) error {
		if first != len(got) {
			t.Errorf("a chunk starts at %d, not %d", first, len(got))
		}
		got = append(got, cells...)
		return nil
	}))
	sweep.ChunkSize = sweep.Grid.Cells()
	want := sampleCells(sweep, 0)
	var summary SweepSummary
	summary.Count(0, want)
	if diff := cmp.Diff([]any{sweep.Grid, summary}, []any{r.Record.Grid, *r.Record.Summary}); diff != "" || !slices.Equal(got, want) {
		t.Errorf("the cells differ, or else:\n%s", diff)
	}
}

func TestSweepResumesWhereItStopped(t *testing.T) {
	s, sweep := newStore(t), sampleSweep(95, 10)
	first, _ := write(s, sweep, 4)
	r := must(s.ReadSweep(Last))
	wantError(t, r.CheckWhole(), ErrPartial, "40 of 95 cells")
	if _, err := first.Finish(SweepSummary{}); err == nil {
		t.Error("a sweep finished without all its chunks")
	}
	if err := first.Add(Chunk{number: 5}); err == nil {
		t.Error("a chunk was taken out of order")
	}

	run := writeAll(s, sweep)
	if run.ID != r.Run.ID || len(must(s.List())) != 1 {
		t.Errorf("resuming %s made %s", r.Run.ID, run.ID)
	}
	wantCells(t, s, run, sweep)

	must(s.Remove(run.ID))
	if left := must(selectAll(s, oneColumn[int], "SELECT 1 FROM chunks UNION SELECT 1 FROM axes")); left != nil {
		t.Error("removing the run left its data")
	}
}

func TestOnlyTheSameWorkIsReused(t *testing.T) {
	s := newStore(t)
	writeAll(s, sampleSweep(20, 10))
	if reused := must(s.WriteSweep(sampleSweep(20, 10))).Earlier.Cells(); reused != 20 {
		t.Errorf("the same sweep reuses %d cells", reused)
	}
	for name, change := range map[string]func(*Sweep){
		"numerics":     func(s *Sweep) { s.Numerics++ },
		"chunk size":   func(s *Sweep) { s.ChunkSize++ },
		"shard":        func(s *Sweep) { s.Shard = Shard{1, 2} },
		"a last digit": func(s *Sweep) { s.Grid[0].Values[19] = math.Nextafter(0.02, 1) },
		"axis":         func(s *Sweep) { s.Grid[0].Name = "alpha" },
		"rule":         func(s *Sweep) { s.Settings.Rule = "name = 'momentum'" },
		"parameter":    func(s *Sweep) { s.Settings.Params["a"]++ },
		"threshold":    func(s *Sweep) { *s.Settings.Threshold = 0 },
	} {
		sweep := sampleSweep(20, 10)
		if change(&sweep); must(s.WriteSweep(sweep)).Earlier.Cells() != 0 {
			t.Errorf("cells are reused after a change of %s", name)
		}
	}
}

func TestSummaryFindsTheFirstFastestCell(t *testing.T) {
	c := func(steps int) optim.Cell { return optim.NewCell(optim.Converged, steps) }
	var got SweepSummary
	got.Count(6, Cells{c(4), optim.NewCell(optim.Capped, 9), optim.NewCell(optim.Oscillating, 9)})
	got.Count(0, Cells{optim.NewCell(optim.Diverged, 1), c(5), c(4), c(4), c(7), c(4)})
	want := SweepSummary{Cells: 9, Converged: 6, Capped: 1, Oscillating: 1, Diverged: 1, Fastest: &FastestCell{Cell: 2, Steps: 4, Ties: 3}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPackingIsExact(t *testing.T) {
	stretch := rapid.Custom(func(t *rapid.T) Cells {
		cell := optim.NewCell(optim.Outcome(rapid.IntRange(0, 3).Draw(t, "outcome")), rapid.IntRange(0, optim.MaxSteps).Draw(t, "steps"))
		return slices.Repeat(Cells{cell}, rapid.IntRange(1, 200).Draw(t, "length"))
	})
	for seed := range 200 {
		cells := slices.Concat(rapid.SliceOf(stretch).Example(seed)...)
		var back Cells
		if check(json.Unmarshal(must(json.Marshal(cells)), &back)); !slices.Equal(back, cells) {
			t.Fatalf("%v came back as %v", cells, back)
		}
		period := 1 + seed%9
		repeating := slices.Concat(cells, slices.Repeat(rapid.SliceOfN(rapid.Map(stretch, slices.Max), period, period).Example(seed), 50), cells)
		if back := must(unpackCells(repeating.pack(period))); !slices.Equal(back, repeating) {
			t.Fatalf("with period %d, %v came back as %v", period, repeating, back)
		}
		values := rapid.SliceOf(rapid.Float64()).Example(seed)
		if back := must(unpackValues(packValues(values))); !slices.Equal(back, values) {
			t.Fatalf("%v came back as %v", values, back)
		}
	}
}

func TestShortLastAxesPackWell(t *testing.T) {
	sweep := sampleSweep(1000, 7000)
	sweep.Grid = append(sweep.Grid, Axis{"alpha", make([]float64, 7)})
	if size := len(sweep.Pack(0, slices.Repeat(Cells{4, 8, 12, 16, 20, 24, 28}, 1000)).packed); size > 30 {
		t.Errorf("a pattern of 7 cells takes %d bytes", size)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte{3, 1, 6, 2})
	f.Add([]byte{5, 4, 6, 4}) // unchanged from cells that do not exist
	f.Fuzz(func(t *testing.T, data []byte) {
		data = seal(slices.Clip(data))
		if cells, err := unpackCells(data); err == nil && !slices.Equal(must(unpackCells(cells.pack(3))), cells) {
			t.Error("the cells change when packed again")
		}
		if values, err := unpackValues(data); err == nil && len(values) > len(data) {
			t.Error("more values than bytes")
		}
	})
}
