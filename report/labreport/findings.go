package labreport

import (
	"math"

	"gdlab/optim"
	"gdlab/results"
)

// The findings here are shared by the sections on quadratics.

// sides says on which side of the predicted threshold a table's slow and diverging runs lie.
func sides(t results.StepTable) markup {
	var slow, unstable int
	for _, c := range t.Columns {
		for i, cell := range c.Cells {
			switch ratio := t.Etas[i] / float64(c.Threshold.Predicted); {
			case cell.Outcome() == optim.Capped && ratio < 1-1e-12:
				slow++
			case cell.Outcome() == optim.Diverged && ratio > 1:
				unstable++
			}
		}
	}
	cells := t.Cells()
	return sentences(
		when(slow > 0 && slow == cells.Count(optim.Capped), `Wherever a run reaches the cap, $η$ is below the threshold: it is stable, and has only run out of steps.`),
		when(unstable > 0 && unstable == cells.Count(optim.Diverged), `Wherever a run diverges, $η$ is above the threshold.`))
}

// forecasts says in how many cells of a table the closed form is right.
func forecasts(t results.StepTable) markup {
	var c check
	c.addTable(t)
	return say(`The closed form gives the entry exactly in %v.`, someOf(c.agreed, c.cases, "cell"))
}

// accuracy is the clause that says how near to theory some measurements came.
func accuracy(what markup, estimates []results.Estimate) markup {
	var c check
	c.addEstimates(estimates)
	switch {
	case c.cases == 0:
		return say(`the %v could not be measured with these settings`, what)
	case c.worst == 0:
		return say(`the measured %v equals the prediction%v`, what, where(c.cases, len(estimates)))
	}
	return say(`the measured %v is within a relative $%v$ of theory%v`, what, roundedUp(c.worst), where(c.cases, len(estimates)))
}

// where qualifies a finding that covers only some cases.
func where(measured, total int) markup {
	return when(measured < total, say(` (in the %v of %v cases that could be measured)`, measured, total))
}

// roundedUp writes a bound to two digits.
func roundedUp(v float64) markup {
	unit := math.Pow(10, math.Floor(math.Log10(v))-1)
	return rounded(math.Ceil(v/unit)*unit, 2)
}

func threshold(c results.Column) results.Estimate { return c.Threshold }

// fastest says what the search for the fastest η found in one column.
func fastest(c results.Column) markup {
	switch f := c.Fastest; {
	case !f.Found:
		return say(`At $a = %v$ no step size converges within the cap.`, exact(c.Value))
	case !f.Middle.Finite():
		return say(`At $a = %v$ the start already meets the stop rule, and $η$ makes no difference to the fewest steps.`, exact(c.Value))
	case f.Low == f.High:
		return say(`At $a = %v$ the fastest run takes %v, with $η = %v$.`, exact(c.Value), count(f.Steps, "step"), f.Middle)
	default:
		low, high := apart(float64(f.Low), float64(f.High))
		return say(`At $a = %v$ the fastest runs take %v, with $η$ from $%v$ to $%v$.`, exact(c.Value), count(f.Steps, "step"), low, high)
	}
}
