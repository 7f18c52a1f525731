package labreport

import (
	"math"

	"gdlab/optim"
	"gdlab/report/figures"
	"gdlab/report/plot"
	"gdlab/results"
)

// mostPanels is the most columns of a table that its figure shows.
const mostPanels = 4

func tableStepsFigure(t results.StepTable) plot.Figure {
	shown := min(len(t.Columns), mostPanels)
	figure := plot.Figure{Columns: min(shown, 2), Aspect: 0.5}
	if shown == 1 {
		figure.Aspect = 0.35
	}
	for i := range shown {
		c := t.Columns[i*(len(t.Columns)-1)/max(shown-1, 1)]
		panel := stepsPanel(c)
		panel.Add(plot.Series{Name: "in the table", X: t.Etas, Y: each(c.Cells, stepsOf), Style: plot.Style{Dash: plot.NoLine, Marker: plot.Ring, Size: 4.5}})
		if len(t.Settings.Start) > 1 {
			panel.Add(plot.Vertical{Name: "long-run best η", X: c.LongRun.Eta, Style: plot.Style{Color: plot.Purple, Dash: plot.DashDot, Width: 0.8}})
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

func sweepsFigure(sweeps []results.Column) plot.Figure {
	return plot.Figure{Columns: 1, Aspect: 0.23, Panels: each(sweeps, stepsPanel)}
}

// stepsOf returns the steps of a run that converged, and otherwise NaN.
func stepsOf(cell optim.Cell) float64 {
	if !converged(cell) {
		return math.NaN()
	}
	return float64(cell.Steps())
}

// stepsPanel draws one column's steps against η, with the theory over them.
func stepsPanel(c results.Column) plot.Panel {
	curve := c.Curve
	panel := figures.StepsCurve(results.Axis{Name: etaLabel, Values: curve.Etas}, curve.Cells)
	panel.Title = "a = " + label(c.Value)
	if measured, ok := panel.Layers[0].(plot.Series); ok {
		measured.Style = plot.Style{Color: plot.Sky, Dash: plot.NoLine, Marker: plot.Dot, Size: 3.2}
		panel.Layers[0] = measured
	}
	panel.Add(plot.Series{Name: "theory", X: curve.Etas, Y: each(curve.Predicted, stepsOf), Style: theoryLine})
	if c.Fastest.Middle.Finite() {
		panel.Add(plot.Vertical{Name: "fastest η", X: float64(c.Fastest.Middle), Style: plot.Style{Color: plot.Green, Dash: plot.Dotted}})
	}
	if c.Threshold.Measured.Finite() {
		panel.Add(plot.Vertical{Name: "threshold", X: float64(c.Threshold.Measured), Style: plot.Style{Color: plot.Vermilion, Dash: plot.Dashed, Width: 0.8}})
	}
	return panel
}
