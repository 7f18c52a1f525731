package labreport

import (
	"cmp"
	"slices"

	"gdlab/optim"
	"gdlab/optim/theory"
	"gdlab/results"
)

func converged(cell optim.Cell) bool { return cell.Outcome() == optim.Converged }

// extremes returns the columns with the least and the greatest key.
func extremes(columns []results.Column, key func(results.Column) float64) (least, greatest results.Column) {
	order := func(a, b results.Column) int { return cmp.Compare(key(a), key(b)) }
	return slices.MinFunc(columns, order), slices.MaxFunc(columns, order)
}

func value(c results.Column) float64 { return c.Value }
func kappa(c results.Column) float64 { return c.LambdaMax / c.LambdaMin }

// stepFloor returns the steps that plain descent needs at least, whatever η is, on the two-variable quadratic:
// those of the quicker coordinate alone at the long-run best. It reports false if the stop rule cannot be met.
func stepFloor(s optim.Settings, a float64) (int, bool) {
	steps := theory.StepsToValue
	if s.Stop == optim.StopGrad {
		steps = theory.StepsToSlope
	}
	eta, _ := theory.BestEta(min(a, 1), max(a, 1))
	first, ok1 := steps(eta, *s.Threshold, theory.Mode{Lambda: a, Start: s.Start[0]})
	second, ok2 := steps(eta, *s.Threshold, theory.Mode{Lambda: 1, Start: s.Start[1]})
	return min(first, second) + s.Streak - 1, ok1 && ok2
}

// underGoal counts the runs of a search's map that meet its goal.
func underGoal(s *results.Search) int {
	return countIf(s.Map.Cells, func(cell optim.Cell) bool { return converged(cell) && cell.Steps() < s.Goal })
}

// offAxes reports whether a start in two variables excites both modes.
func offAxes(s optim.Settings) bool { return s.Start[0] != 0 && s.Start[1] != 0 }
