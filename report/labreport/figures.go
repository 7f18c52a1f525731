package labreport

import (
	"fmt"

	"gdlab/report/plot"
	"gdlab/report/typeset"
	"gdlab/results"
)

// Figure is one of the report's figures, without its caption.
type Figure struct {
	Name string // fit for a file's name, such as "valley-map"
	plot.Figure
}

// Figures returns the report's figures, in its order.
func Figures(lab *results.Lab) []Figure {
	paths := lab.Paths
	all := []Figure{
		{"regimes", regimesFigure(lab.Regimes)},
		{"table1-steps", tableStepsFigure(lab.Table1)},
		{"curvature", curvatureFigure(lab.Curvatures)},
		{"counterexample", counterexampleFigure()},
		{"table2-steps", tableStepsFigure(lab.Table2)},
		{"valley-paths", valleyPathsFigure(paths)},
		{"threshold-momentum", dampingFigure(lab.Dampings)},
		{"valley-map", valleyMapFigure(lab.ValleyMap, lab.Valley)},
		{"momentum-path", momentumFigure(paths)},
		{"condition", conditionFigure(lab)},
		{"rosenbrock-map", searchMapsFigure(&lab.Table4)},
		{"rosenbrock-paths", rosenbrockPathsFigure(paths.Table4, paths.Table5)},
		{"adaptive-rates", adaptationFigure(paths.Table4, paths.Table5)},
		{"narrow-maps", searchMapsFigure(&lab.Table6Fixed, &lab.Table6Adaptive)},
		{"narrow-paths", rosenbrockPathsFigure(paths.Table6Fixed, paths.Table6Adaptive)},
	}
	for i, sweeps := range rateFigures(lab.Rates) {
		all = append(all, Figure{rateFigureName(i), sweepsFigure(sweeps)})
	}
	all = append(all, Figure{"methods-progress", contestsFigure(lab.Contests)})
	for i := range all {
		all[i].Width = typeset.TextWidth
	}
	return all
}

func rateFigureName(i int) string {
	if i == 0 {
		return "learning-rates"
	}
	return fmt.Sprint("learning-rates-", i+1)
}

const etaLabel, alphaLabel = "step size η", "momentum α"

// Styles that mean the same in every figure.
var (
	theoryLine   = plot.Style{Width: 0.7}
	measuredDots = plot.Style{Color: plot.Blue, Dash: plot.NoLine, Marker: plot.Dot}
	otherSquares = plot.Style{Color: plot.Orange, Dash: plot.NoLine, Marker: plot.Square}
	bestMarker   = plot.Style{Color: plot.Vermilion, Dash: plot.NoLine, Marker: plot.Star, Size: 5.5}
)
