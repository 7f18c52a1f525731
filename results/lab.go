package results

import (
	"math"

	"gdlab/optim"
)

// Lab is one run of every experiment of the lab. It holds all that the report
// prints or draws, so that the report runs nothing. It holds no id and no
// timing: the same configuration gives the same record.
type Lab struct {
	Heading string   `json:"title"`
	Authors []string `json:"authors"`
	// Config is a lab.toml that repeats the run: every section in full, but no
	// comments, title or authors.
	Config string `json:"config"`

	Table1 StepTable `json:"table1"` // quad1, gd; a column for each a
	Table2 StepTable `json:"table2"` // quad2, gd; a column for each a
	Table3 StepTable `json:"table3"` // quad2, momentum; a column for each α
	Table4 Search    `json:"table4"` // rosen, momentum
	Table5 StepTable `json:"table5"` // rosen, adaptive; a column for each α
	// Table 6 is two searches on one, narrower, Rosenbrock valley.
	Table6Fixed    Search    `json:"table6_fixed"`
	Table6Adaptive Search    `json:"table6_adaptive"`
	Rates          RateStudy `json:"rates"`

	// Regimes are runs on Table 1's problem, at one a, in order of rising η.
	Regimes []Regime `json:"regimes"`
	// Curvatures vary a on Table 1's problem, over a little more than the
	// table's range. Their Cells and Curve are empty.
	Curvatures []Column `json:"curvatures"`
	// Valleys vary a on Table 2's problem, in order of rising κ from 1.
	Valleys []Valley `json:"valleys"`
	// Dampings vary α on Table 3's problem, from 0 to 0.99. They hold Value,
	// the eigenvalues and Threshold.
	Dampings []Column `json:"dampings"`
	// Valley is Table 3's problem at its best, with and without momentum.
	Valley Valley `json:"valley"`
	// ValleyMap is Table 3's problem over η and α.
	ValleyMap Map `json:"valley_map"`
	// Stabilities are the limits on η of Table 4's problem, one for each α.
	Stabilities []Stability `json:"stabilities"`
	Paths       LabPaths    `json:"paths"`
	// Contests set every built-in method on Table 3's problem, then Table 4's.
	Contests []Contest `json:"contests"`
}

// Kind implements Record.
func (Lab) Kind() Kind { return "lab" }

// Title implements Record.
func (l Lab) Title() string { return l.Heading }

// Estimate is a value found by running, beside the theory's. Measured is NaN
// if the search for it failed.
type Estimate struct {
	Measured  Number `json:"measured"`
	Predicted Number `json:"predicted"`
}

// Difference is the measured value's signed error, relative to the prediction.
func (e Estimate) Difference() float64 {
	return float64(e.Measured-e.Predicted) / math.Abs(float64(e.Predicted))
}

// Trial is one run at a step size and a momentum.
type Trial struct {
	Eta     float64       `json:"eta"`
	Alpha   float64       `json:"alpha"`
	Outcome optim.Outcome `json:"outcome"`
	Steps   int           `json:"steps"`
}

// NewTrial records how the run at a step size and a momentum ended.
func NewTrial(eta, alpha float64, cell optim.Cell) Trial {
	return Trial{eta, alpha, cell.Outcome(), cell.Steps()}
}

// Converged reports whether the run met its stop rule.
func (t Trial) Converged() bool { return t.Outcome == optim.Converged }

// Cell is the trial's outcome and steps.
func (t Trial) Cell() optim.Cell { return optim.NewCell(t.Outcome, t.Steps) }

// Map is a problem run at every η and α of a dense grid.
type Map struct {
	Settings optim.Settings `json:"settings"`
	Grid     Grid           `json:"grid"` // "eta", then "alpha"; both ascend
	Cells    Cells          `json:"cells"`
}

// At returns the run at the i-th η and the j-th α.
func (m Map) At(i, j int) optim.Cell { return m.Cells[i*len(m.Grid[1].Values)+j] }
