package regress

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"gdlab/results"
)

// record appends a run, stored after the others.
func record(t *testing.T, runs []Recorded, source results.BenchSource, output string) []Recorded {
	run := Recorded{Run: results.Run{ID: strconv.Itoa(len(runs)), Time: time.Unix(1e9+int64(len(runs)), 0)}, Record: *mustParse(t, output)}
	run.Record.Source = source
	return append(runs, run)
}

func TestHistoryMarksSteps(t *testing.T) {
	for _, test := range []struct {
		name, unit string
		count      int
		levels     []float64
		want       string
	}{
		{"up and down", "ns/op", 6, []float64{100, 102, 120, 121, 100}, "2 regression 4 improvement"},
		{"a rate", "steps/s", 6, []float64{100, 120}, "1 improvement"},
		{"no direction", "ratio", 6, []float64{100, 120}, "1 change"},
		{"drift", "ns/op", 6, []float64{100, 104, 108, 112}, ""},
		{"single samples", "ns/op", 1, []float64{100, 101, 99, 100, 102, 120, 121, 119, 122, 120}, "5 regression"},
		{"one stray sample", "ns/op", 1, []float64{100, 101, 99, 100, 150, 102, 100, 99, 101}, ""},
		{"exact", "steps", 1, []float64{1000, 1000, 1001}, "2 regression"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var runs []Recorded
			for _, level := range test.levels {
				runs = record(t, runs, results.BenchSource{}, "Unit steps better=lower assume=exact\n"+samples("X", test.unit, around(level, test.count)...))
			}
			var steps []string
			for i, p := range History(runs, DefaultTolerance).Trends[0].Points {
				if p.Step != "" {
					steps = append(steps, fmt.Sprint(i, " ", p.Step))
				}
			}
			if got := strings.Join(steps, " "); got != test.want {
				t.Errorf("steps %q, want %q", got, test.want)
			}
		})
	}
}

// Each run is off by about 2% as a whole, and its samples agree closely, so many neighbours differ significantly.
func TestHistoryTellsAStepFromRunsThatDrift(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var runs []Recorded
	for i := range 1000 {
		level := float64(100+i/600*15) * (1 + 0.02*random.NormFloat64())
		runs = record(t, runs, results.BenchSource{}, samples("X", "ns/op", around(level, 6)...))
	}
	for i, p := range History(runs, DefaultTolerance).Trends[0].Points {
		if (p.Step != "") != (i == 600) {
			t.Errorf("point %d: %+v", i, p)
		}
	}
}

func TestHistoryOrdersByCommitAndKeepsMachinesApart(t *testing.T) {
	var runs []Recorded
	for i, source := range []results.BenchSource{
		{Commit: "b", Committed: time.Unix(2, 0), CPU: "fast"},
		{Commit: "b", Committed: time.Unix(2, 0), CPU: "fast", Dirty: true},
		{Commit: "a", Committed: time.Unix(1, 0), CPU: "fast"},
		{Commit: "b", Committed: time.Unix(2, 0), CPU: "slow"},
		{Commit: "b", Committed: time.Unix(2, 0), CPU: "fast"},
		{CPU: "slow"},
	} {
		runs = record(t, runs, source, samples("X", "B/op", float64(i)))
	}
	h := History(runs, DefaultTolerance)
	var got []string
	for _, trend := range h.Trends {
		for _, p := range trend.Points {
			got = append(got, fmt.Sprintf("%s %s %v", trend.Machine, h.Revisions[p.Revision].Name, p.Median))
		}
	}
	if want := "fast a 2, fast b 2, fast b+dirty 1, slow b 3, slow run 5 5"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkHistory(b *testing.B) {
	b.Run("runs=10000", func(b *testing.B) {
		runs := make([]Recorded, 10_000)
		for i := range runs {
			runs[i].Record.Series = []results.BenchSeries{{Values: around(float64(100+i/100%2*20), 6)}}
		}
		b.ReportAllocs()
		for b.Loop() {
			History(runs, DefaultTolerance)
		}
	})
}

func TestHistoryTellsGoVersionsApart(t *testing.T) {
	var runs []Recorded
	for _, source := range []results.BenchSource{{Commit: "a", Go: "go1.26"}, {Commit: "b", Go: "go1.26"}, {Commit: "b"}} {
		runs = record(t, runs, source, "BenchmarkX 1 1 ns/op\n")
	}
	var names []string
	for _, revision := range History(runs, DefaultTolerance).Revisions {
		names = append(names, revision.Name)
	}
	if got, want := strings.Join(names, ", "), "a, b (go1.26), b (unknown Go)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
