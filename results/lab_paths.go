package results

import "gdlab/optim"

// Path is the iterates of one run, from the start. It stops short of Steps if
// the run is too long to draw, and before a value that is not finite.
type Path struct {
	Settings optim.Settings `json:"settings"` // resolved: Params holds a, eta and alpha
	Outcome  optim.Outcome  `json:"outcome"`
	Steps    int            `json:"steps"`
	X        [][]float64    `json:"x"` // X[j][k] is coordinate j at iterate k
	F        []float64      `json:"f"`
	// Rates are the adaptive method's step sizes, laid out like X.
	Rates [][]float64 `json:"rates,omitempty"`
}

// Trial is the path's setting and how its run ended.
func (p Path) Trial() Trial {
	return Trial{p.Settings.Params["eta"], p.Settings.Params["alpha"], p.Outcome, p.Steps}
}

// Regime is a run of plain descent in one variable at η = Multiple/λ. Its
// path holds the first dozen steps at most.
type Regime struct {
	// Name is "slow", "one step", "alternating", "on the threshold" or
	// "diverging": what theory expects. Path.Outcome is what happened.
	Name     string  `json:"name"`
	Multiple float64 `json:"multiple"`
	Path     Path    `json:"path"`
}

// LabPaths are the runs that are drawn on level curves.
type LabPaths struct {
	// Wide and Narrow are Table 2's columns of least and greatest κ (which may
	// be one column), at their fastest η, or the long-run best if there is none.
	Wide   Path `json:"wide"`
	Narrow Path `json:"narrow"`
	// Momentum is Table 3's problem at the theory's best η and α.
	Momentum Path `json:"momentum"`
	// Table4, Table6Fixed and Table6Adaptive are the searches' best tests, and
	// Table5 is that table's fastest cell (its first, if none converged).
	Table4         Path `json:"table4"`
	Table5         Path `json:"table5"`
	Table6Fixed    Path `json:"table6_fixed"`
	Table6Adaptive Path `json:"table6_adaptive"`
}
