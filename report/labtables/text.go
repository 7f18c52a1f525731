package labtables

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gdlab/optim"
	"gdlab/report/table"
	"gdlab/results"
)

// missing stands for a value that does not exist.
const missing = "–"

// Cell shows how a run ended: its steps, ">1000", "div†" or "div".
func Cell(c optim.Cell) table.Cell {
	switch c.Outcome() {
	case optim.Capped:
		return table.Cell{Text: fmt.Sprint(">", c.Steps()), Shade: table.Light}
	case optim.Oscillating:
		return table.Cell{Text: "div†", Shade: table.Medium}
	case optim.Diverged:
		return table.Cell{Text: "div", Shade: table.Dark}
	}
	return table.Cell{Text: strconv.Itoa(c.Steps())}
}

// OutcomeNotes explains the dagger, if one of the cells has it.
func OutcomeNotes(cells []optim.Cell) []string {
	if slices.ContainsFunc(cells, func(c optim.Cell) bool { return c.Outcome() == optim.Oscillating }) {
		return []string{"† The run flips between two points: it neither converges nor grows."}
	}
	return nil
}

// Exact shows a setting in full, so that typing it repeats the run.
func Exact(v float64) string {
	if size := math.Abs(v); size == 0 || size >= 1e-6 && size < 1e9 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'e', -1, 64)
}

// Value shows a measurement or a prediction to six significant digits.
func Value(v results.Number) string { return digits(v, 6) }

func digits(v results.Number, n int) string {
	if !v.Finite() {
		return missing
	}
	return strconv.FormatFloat(float64(v), 'g', n, 64)
}

// Difference shows the size of a measurement's error, relative to the prediction.
func Difference(e results.Estimate) string {
	switch d := math.Abs(e.Difference()); {
	case !results.Number(d).Finite():
		return missing
	case d == 0:
		return "0"
	default:
		return strings.Replace(strconv.FormatFloat(d, 'e', 0, 64), "e-0", "e-", 1)
	}
}

// Conditions states a run's start and stop rule, as in "from −9 until f < 0.01".
func Conditions(s optim.Settings) string {
	measure := "f"
	if s.Stop == optim.StopGrad && len(s.Start) == 1 {
		measure = "|f′|"
	} else if s.Stop == optim.StopGrad {
		measure = "‖∇f‖"
	}
	text := fmt.Sprintf("from %s until %s < %s", point(s.Start, Exact), measure, Exact(*s.Threshold))
	if s.Streak > 1 {
		text += fmt.Sprintf(" at %d iterates in a row", s.Streak)
	}
	return text
}

// point shows the first few coordinates of x.
func point(x []float64, show func(float64) string) string {
	const most = 4
	var coordinates []string
	for _, v := range x[:min(len(x), most)] {
		coordinates = append(coordinates, strings.ReplaceAll(show(v), "-", "−"))
	}
	if len(x) > most {
		coordinates = append(coordinates, "…")
	}
	if len(x) == 1 {
		return coordinates[0]
	}
	return "(" + strings.Join(coordinates, ", ") + ")"
}
