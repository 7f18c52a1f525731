package labreport

import (
	"math"
	"slices"

	"gdlab/optim/theory"
	"gdlab/report/plot"
	"gdlab/results"
)

// The figures here set measurements on the curves that theory gives for them.

const lawAspect = 0.3

func measuredThreshold(c results.Column) float64 { return float64(c.Threshold.Measured) }

func curvatureFigure(columns []results.Column) plot.Figure {
	a := each(columns, value)
	panel := plot.Panel{X: plot.Axis{Label: "curvature a", Log: true}, Y: plot.Axis{Label: etaLabel, Log: true}}
	panel.Add(
		plot.Series{Name: "theory: 2/a", X: a, Y: each(columns, func(c results.Column) float64 { return float64(c.Threshold.Predicted) }), Style: theoryLine},
		plot.Series{Name: "measured threshold", X: a, Y: each(columns, measuredThreshold), Style: measuredDots},
		plot.Series{Name: "theory: 1/a", X: a, Y: each(columns, func(c results.Column) float64 { return c.LongRun.Eta }), Style: plot.Style{Dash: plot.Dashed, Width: 0.7}},
		plot.Series{Name: "measured fastest η", X: a, Y: each(columns, func(c results.Column) float64 { return float64(c.Fastest.Middle) }), Style: otherSquares})
	return plot.Figure{Panels: []plot.Panel{panel}, Aspect: lawAspect}
}

func dampingFigure(columns []results.Column) plot.Figure {
	panel := plot.Panel{X: plot.Axis{Label: alphaLabel}, Y: plot.Axis{Label: "threshold η", Log: true}}
	panel.Add(
		plot.Curve{Name: "theory", Style: theoryLine, F: func(alpha float64) float64 {
			if alpha < 0 || alpha >= 1 {
				return math.NaN()
			}
			return theory.Momentum.Threshold(alpha, columns[0].LambdaMax)
		}},
		plot.Series{Name: "measured", X: each(columns, value), Y: each(columns, measuredThreshold), Style: measuredDots})
	return plot.Figure{Panels: []plot.Panel{panel}, Aspect: lawAspect}
}

func conditionFigure(lab *results.Lab) plot.Figure {
	series := func(name string, style plot.Style, steps func(results.Valley) float64) plot.Series {
		line := plot.Series{Style: style, X: each(lab.Valleys, func(v results.Valley) float64 { return v.Kappa }), Y: each(lab.Valleys, steps)}
		if slices.ContainsFunc(line.Y, results.Finite) { // or the legend would name what is not there
			line.Name = name
		}
		return line
	}
	plain := series("plain, measured", measuredDots, func(v results.Valley) float64 { return stepsOf(v.Plain.Fewest.Cell()) })
	momentum := series("momentum, measured", otherSquares, func(v results.Valley) float64 { return stepsOf(v.Momentum.Fewest.Cell()) })
	panel := plot.Panel{X: plot.Axis{Label: "condition number κ", Log: true}, Y: plot.Axis{Label: "fewest steps", Log: !slices.Contains(plain.Y, 0)}}
	panel.Add(
		series("plain, long-run best", plot.Style{Color: plot.Blue}, func(v results.Valley) float64 { return stepsOf(v.Plain.LongRun.Predicted) }),
		series("plain, lower bound", plot.Style{Color: plot.Blue, Dash: plot.Dotted}, lowerBound(lab)),
		plain,
		series("momentum, long-run best", plot.Style{Color: plot.Orange, Dash: plot.Dashed}, func(v results.Valley) float64 { return stepsOf(v.Momentum.LongRun.Predicted) }),
		momentum)
	return plot.Figure{Panels: []plot.Panel{panel}, Aspect: 0.35}
}

// lowerBound gives the steps that plain descent needs at least in a valley, or NaN if theory says nothing.
func lowerBound(lab *results.Lab) func(results.Valley) float64 {
	return func(v results.Valley) float64 {
		if floor, possible := stepFloor(lab.Table2.Settings, v.A); possible && floor > 0 {
			return float64(floor)
		}
		return math.NaN()
	}
}

func counterexampleFigure() plot.Figure {
	f := func(x float64) float64 { return x * x * (3*x*x - 16*x + 18) }
	panel := plot.Panel{X: plot.Axis{Label: "x", Min: -1, Max: 4.2}, Y: plot.Axis{Label: "f", Min: -35, Max: 35}}
	panel.Add(
		plot.Span{Name: "the step points away", From: 0, To: 1, Color: plot.Orange},
		plot.Curve{Name: "3x⁴ − 16x³ + 18x²", F: f, Style: plot.Style{Color: plot.Blue}},
		plot.Point("no slope", 1, f(1), plot.Style{Marker: plot.Ring, Size: 5}),
		plot.Point("global minimum", 3, f(3), bestMarker))
	return plot.Figure{Panels: []plot.Panel{panel}, Aspect: 0.22}
}
