package results

import "gdlab/optim"

// StepTable counts steps for a few step sizes (rows) and a few values of one
// more parameter (columns).
type StepTable struct {
	// Settings are resolved, and hold for every cell but for η and Param.
	Settings optim.Settings `json:"settings"`
	Param    string         `json:"param"` // "a" or "alpha"
	Etas     []float64      `json:"etas"`  // in the order configured, as are Columns
	Columns  []Column       `json:"columns"`
}

// Cells returns all the table's runs, column by column.
func (t StepTable) Cells() (cells Cells) {
	for _, column := range t.Columns {
		cells = append(cells, column.Cells...)
	}
	return cells
}

// Best returns the first, row by row, of the best runs of a table whose columns are values of α.
func (t StepTable) Best() Trial {
	best := NewTrial(t.Etas[0], t.Columns[0].Value, t.Columns[0].Cells[0])
	for i, eta := range t.Etas {
		for _, column := range t.Columns {
			if CompareCells(column.Cells[i], best.Cell()) < 0 {
				best = NewTrial(eta, column.Value, column.Cells[i])
			}
		}
	}
	return best
}

// Column is what was learnt about η at one value of a parameter. Table 5 has
// no theory, and so only Value and Cells.
type Column struct {
	Value float64 `json:"value"`
	Cells Cells   `json:"cells"` // one for each row
	// Predicted are the rows by the closed form.
	Predicted Cells `json:"predicted"`
	// LambdaMin and LambdaMax are the Hessian's extreme eigenvalues.
	LambdaMin float64 `json:"lambda_min"`
	LambdaMax float64 `json:"lambda_max"`
	// Threshold is the η at which the minimum stops being stable.
	Threshold Estimate `json:"threshold"`

	// The rest is for plain descent only.

	// Fastest is the interval of η with the fewest steps, found by running.
	Fastest Interval `json:"fastest"`
	// LongRun is the run at the theory's best η in the long run: 1/λ for one
	// variable, 2/(λmax+λmin) for two.
	LongRun Forecast `json:"long_run"`
	Curve   Curve    `json:"curve"`
}

// BestEta sets the middle of the fastest interval beside the long-run best.
// They agree for one variable; for two they need not.
func (c Column) BestEta() Estimate {
	return Estimate{Measured: c.Fastest.Middle, Predicted: Number(c.LongRun.Eta)}
}

// Interval is a range of η over which a run takes its fewest steps.
//
// Its three values of η are NaN in two cases: when no η converges within the
// cap (Found is false), and when the start meets the stop rule, so that η
// makes no difference (Found is true).
type Interval struct {
	Found  bool   `json:"found"`
	Steps  int    `json:"steps"`
	Low    Number `json:"low"`
	Middle Number `json:"middle"`
	High   Number `json:"high"`
}

// Forecast is a run beside what the closed form says of it.
type Forecast struct {
	Trial
	Predicted optim.Cell `json:"predicted"`
	// Rate is the spectral radius: the long-run shrinkage of the error per step.
	Rate Number `json:"rate"`
}

// Curve is steps against η, measured and by the closed form at the same
// points. Etas ascend; in Tables 1 and 2 they are spaced for a log axis, and
// reach past the threshold.
type Curve struct {
	Etas      []float64 `json:"etas"`
	Cells     Cells     `json:"cells"`
	Predicted Cells     `json:"predicted"`
}

// RateStudy is the learning-rate study: plain descent on the parabola.
type RateStudy struct {
	Settings optim.Settings `json:"settings"`
	// Sweeps are the values of a that are plotted. Each has its Curve.
	Sweeps []Column `json:"sweeps"`
	// Rows are the values of a in the table of best η and bound. No Curve.
	Rows []Column `json:"rows"`
	// Check is the one run that is worked through by hand, at a = CheckA.
	CheckA float64  `json:"check_a"`
	Check  Forecast `json:"check"`
}

// Valley is the two-variable quadratic at one a, at its best with and without
// momentum.
type Valley struct {
	A        float64 `json:"a"`
	Kappa    float64 `json:"kappa"` // λmax/λmin
	Plain    Optimum `json:"plain"`
	Momentum Optimum `json:"momentum"`
}

// Optimum sets the theory's best in the long run beside the best that a search
// found for this start and stop rule. Fewest has not converged if nothing did.
type Optimum struct {
	LongRun Forecast `json:"long_run"`
	Fewest  Trial    `json:"fewest"`
}
