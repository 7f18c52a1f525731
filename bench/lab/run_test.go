package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gdlab/optim"
	"gdlab/report/labtables"
	"gdlab/report/table"
	"gdlab/results"
)

var standard = sync.OnceValues(func() (*results.Lab, error) {
	c, err := Parse("")
	if err != nil {
		return nil, err
	}
	return Run(context.Background(), c, 0)
})

func standardLab(t *testing.T) *results.Lab {
	t.Helper()
	lab, err := standard()
	if err != nil {
		t.Fatal(err)
	}
	return lab
}

func run(t testing.TB, text string, workers int) *results.Lab {
	t.Helper()
	lab, err := Run(t.Context(), parse(t, text), workers)
	if err != nil {
		t.Fatal(err)
	}
	return lab
}

func near(got results.Number, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance*want
}

func TestEveryKnownCell(t *testing.T) {
	lab := standardLab(t)
	stricter, err := Tables(t.Context(), parse(t, "table5.threshold = 1e-4"), 0)
	if err != nil {
		t.Fatal(err)
	}
	for name, got := range map[string]table.Table{
		"table1":                labtables.Table1(lab),
		"table2":                labtables.Table2(lab),
		"table3":                labtables.Table3(lab),
		"table5":                labtables.Table5(lab),
		"table5-threshold-1e-4": labtables.Table5(stricter),
	} {
		want, err := os.ReadFile("testdata/" + name + ".csv")
		var csv strings.Builder
		if err := errors.Join(err, table.Write(&csv, table.CSV, got)); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(csv.String(), strings.ReplaceAll(string(want), "\r", "")) {
			t.Errorf("%s: got\n%swant it to begin with\n%s", name, &csv, want)
		}
	}
}

func TestKnownThresholds(t *testing.T) {
	lab := standardLab(t)
	want := []float64{4, 2, 1, 0.4, 1, 0.1, 0.1, 0.3, 1.7 / 3, 1.9, 3.9, 2, 1, 0.5, 0.25, 0.2}
	columns := slices.Concat(lab.Table1.Columns, lab.Table2.Columns, lab.Table3.Columns, lab.Rates.Rows)
	for i := range want {
		if got := columns[i].Threshold; !near(got.Measured, want[i], 1e-6) || !near(got.Predicted, want[i], 1e-12) {
			t.Errorf("threshold %d is %v, want %v", i, got, want[i])
		}
	}
}

func TestKnownFastest(t *testing.T) {
	lab := standardLab(t)
	columns := slices.Concat(lab.Table1.Columns, lab.Rates.Rows)
	for i, want := range []float64{2, 1, 0.5, 0.2, 1, 0.5, 0.25, 0.125, 0.1} {
		if got := columns[i].Fastest; got.Steps != 1 || !near(got.Middle, want, 1e-9) {
			t.Errorf("got %+v, want one step around %v", got, want)
		}
	}
	for i, want := range []results.Interval{{Steps: 5, Low: 0.564, High: 0.703}, {Steps: 44, Low: 0.0901, High: 0.0933}} {
		got := lab.Table2.Columns[i].Fastest
		if got.Steps != want.Steps || !near(got.Low, float64(want.Low), 1e-3) || !near(got.High, float64(want.High), 1e-3) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if v := lab.Valley; v.Plain.LongRun.Steps != 57 || v.Plain.Fewest.Steps != 44 || v.Momentum.LongRun.Steps != 21 || v.Momentum.Fewest.Steps > 10 {
		t.Errorf("at a = 20: got %+v", v)
	}
}

func TestKnownStepsOnTheParabola(t *testing.T) {
	rates := standardLab(t).Rates
	for _, want := range []struct {
		a, eta float64
		steps  int
	}{{0.5, 0.1, 88}, {0.5, 0.001, 9206}, {1, 0.001, 4947}, {5, 0.001, 1146}, {1, 0.1, 45}, {5, 0.05, 17}} {
		curve := rates.Sweeps[slices.IndexFunc(rates.Sweeps, func(c results.Column) bool { return c.Value == want.a })].Curve
		if got := curve.Cells[slices.Index(curve.Etas, want.eta)]; got != optim.NewCell(optim.Converged, want.steps) || len(curve.Etas) != 2000 {
			t.Errorf("%+v: got %v in %d steps, among %d values", want, got.Outcome(), got.Steps(), len(curve.Etas))
		}
	}
	if rates.Check.Steps != 88 || rates.Check.Predicted.Steps() != 88 {
		t.Errorf("the worked check is %+v", rates.Check)
	}
}

func TestKnownSingleRuns(t *testing.T) {
	r, c := &runner{ctx: t.Context()}, parse(t, "")
	const needle = 0.013925561288744634
	got := r.overEta(r.with(c.table4.problem, "alpha", 0.15), needle, 0.99*needle, 1.1*needle)
	if got[0] != optim.NewCell(optim.Converged, 5) || got[1] != optim.NewCell(optim.Converged, 63) || got[2].Outcome() != optim.Diverged {
		t.Errorf("the needle and its neighbours are %v", got)
	}
	if got := r.overEta(r.with(c.table3.problem, "alpha", 0.49), 0.26); got[0] != optim.NewCell(optim.Converged, 10) {
		t.Errorf("η = 0.26, α = 0.49 took %d steps", got[0].Steps())
	}
}

func TestSearchesMeetTheirGoals(t *testing.T) {
	lab := standardLab(t)
	for i, s := range []results.Search{lab.Table4, lab.Table6Fixed, lab.Table6Adaptive} {
		goal, neighbours := []int{200, 500, 500}[i], []int{5, 3, 3}[i]
		if !s.Best.Converged() || s.Best.Steps >= goal || s.Exhausted || len(s.Around) != neighbours || len(s.Tests) > 16 {
			t.Errorf("search %d: %d tests found %+v, with the neighbours %+v", i, len(s.Tests), s.Best, s.Around)
		}
		if len(s.Map.Cells) != 256*256 || len(s.Needle) != 5 {
			t.Errorf("search %d has a map of %d cells and the needle %v", i, len(s.Map.Cells), s.Needle)
		}
	}
	good := 0.0
	for _, cell := range lab.Table4.Map.Cells {
		if cell.Outcome() == optim.Converged && cell.Steps() < 200 {
			good += 100.0 / 256 / 256
		}
	}
	if math.Round(good) != 3 {
		t.Errorf("%.1f%% of the map is under 200 steps, want about 3%%", good)
	}
}

func TestRegimesDoAsTheyAreNamed(t *testing.T) {
	want := []optim.Outcome{optim.Converged, optim.Converged, optim.Converged, optim.Oscillating, optim.Diverged}
	regimes := standardLab(t).Regimes
	for _, start := range []string{"0", "0.1"} { // both meet the table's stop rule
		c, err := Parse("[table1]\nx0 = " + start)
		if err != nil {
			t.Fatal(err)
		}
		regimes = slices.Concat(regimes, (&runner{ctx: t.Context()}).regimes(c.table1))
	}
	for i, regime := range regimes {
		i, x := i%len(want), regime.Path.X[0]
		if regime.Path.Outcome != want[i] || (x[1] == 0) != (regime.Name == "one step") || (x[0]*x[1] < 0) != (i >= 2) {
			t.Errorf("%s: %v, along %v", regime.Name, regime.Path.Outcome, x)
		}
	}
}

func TestContestsHoldEveryMethod(t *testing.T) {
	for _, contest := range standardLab(t).Contests {
		if len(contest.Entries) != len(optim.Methods()) {
			t.Errorf("got %d entries", len(contest.Entries))
		}
		for _, e := range contest.Entries {
			if !e.Robust.Converged() || e.Path.Steps < e.Best.Steps || e.Path.Steps > e.Robust.Steps || len(e.Path.F) != e.Path.Steps+1 {
				t.Errorf("%s: best %+v, robust %+v, and a path of %d steps", e.Method, e.Best, e.Robust, e.Path.Steps)
			}
		}
	}
}

func encode(t *testing.T, lab *results.Lab) []byte {
	t.Helper()
	data, err := json.Marshal(lab)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRecordDoesNotDependOnWorkers(t *testing.T) {
	if !bytes.Equal(encode(t, run(t, "", 1)), encode(t, standardLab(t))) {
		t.Error("one worker gives another record")
	}
}

// everywhere sets keys in every section that has them, and makes the maps small.
func everywhere(t *testing.T, keys ...string) string {
	defaults, err := parseDocument(DefaultTOML)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, line := range append(keys, "map_alpha = [0, 0.9]") {
		name, _, _ := strings.Cut(line, " ")
		for _, e := range defaults {
			if e.key() == name {
				text.WriteString(line + "\n")
			} else if e.name == name {
				text.WriteString(e.section + "." + line + "\n")
			}
		}
	}
	return text.String()
}

func TestTheoryHoldsForAnySettings(t *testing.T) {
	for name, keys := range map[string][]string{
		"standard":        nil,
		"all diverge":     {"eta = 1000"},
		"goal missed":     {"goal = 2", "budget = 12"},
		"no valley":       {"a = 1"},
		"shallow":         {"a = 0.07"},
		"steep":           {"a = 1e6"},
		"largest":         {"a = 1e30", "eta = 1e30", "table1.x0 = 1e30", "table4.x0 = [1e30, -1e30]", "table5.x0 = [1e30, -1e30]"},
		"smallest":        {"a = 1e-30", "eta = 1e-30"},
		"one step":        {"maxiter = 1"},
		"short of streak": {"maxiter = 2", "streak = 5"},
		"never stops":     {"threshold = 0"},
		"gradient":        {"stop = 'grad'", "streak = 3"},
		"many":            {"table3.eta = 'log:0.001:30:40'", "table3.alpha = 'lin:0:0.98:15'", "table2.a = 'log:0.1:50:15'"},
		"on an axis":      {"table2.x0 = [0, 9]", "table3.x0 = [0, 9]"},
		"at the minimum":  {"table1.x0 = 0", "table2.x0 = [0, 0]", "table3.x0 = [0, 0]", "rates.x0 = 0", "table4.x0 = [1, 1]", "table6.x0 = [1, 1]"},
	} {
		t.Run(name, func(t *testing.T) {
			lab := run(t, everywhere(t, keys...), 0)
			var stored results.Lab
			if err := json.Unmarshal(encode(t, lab), &stored); err != nil || !bytes.Equal(encode(t, &stored), encode(t, lab)) {
				t.Errorf("the record does not survive the store: %v", err)
			}
			var text strings.Builder
			if err := table.Write(&text, table.Text, labtables.All(&stored)...); err != nil || strings.Contains(text.String(), "NaN") {
				t.Errorf("got %v, and the tables\n%s", err, &text)
			}
			if name != "largest" && name != "smallest" { // there rounding decides step counts
				checkTheory(t, lab)
			}
		})
	}
}

func checkTheory(t *testing.T, lab *results.Lab) {
	agree := func(got, predicted optim.Cell) bool {
		return got == predicted || got.Outcome() == optim.Diverged && predicted.Outcome() == optim.Diverged
	}
	for _, c := range slices.Concat(lab.Table1.Columns, lab.Table2.Columns, lab.Table3.Columns, lab.Rates.Sweeps, lab.Rates.Rows, lab.Curvatures, lab.Dampings) {
		if !(math.Abs(c.Threshold.Difference()) < 1e-6) {
			t.Errorf("at %g, the threshold is %+v", c.Value, c.Threshold)
		}
		predicted := slices.Concat(c.Predicted, c.Curve.Predicted, results.Cells{c.LongRun.Predicted})
		for i, got := range slices.Concat(c.Cells, c.Curve.Cells, results.Cells{c.LongRun.Cell()}) {
			if !agree(got, predicted[i]) {
				t.Errorf("at %g, run %d is %v after %d steps; predicted %v after %d", c.Value, i, got.Outcome(), got.Steps(), predicted[i].Outcome(), predicted[i].Steps())
			}
			if c.LongRun.Eta != 0 && got.Outcome() == optim.Converged && (!c.Fastest.Found || got.Steps() < c.Fastest.Steps) {
				t.Errorf("at %g, run %d takes %d steps, and the fastest is %+v", c.Value, i, got.Steps(), c.Fastest)
			}
		}
	}
	for _, v := range append(lab.Valleys, lab.Valley) {
		if run := v.Momentum.LongRun; !agree(run.Cell(), run.Predicted) {
			t.Errorf("at a = %g, momentum gives %+v", v.A, run)
		}
	}
	for _, s := range lab.Stabilities {
		if !(math.Abs(s.Local.Difference()) < 1e-6) {
			t.Errorf("Rosenbrock's limits are %+v", s)
		}
	}
}

func TestRunIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, parse(t, ""), 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLab(b *testing.B) {
	c := parse(b, "")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Run(b.Context(), c, 0); err != nil {
			b.Fatal(err)
		}
	}
}
