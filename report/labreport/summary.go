package labreport

import "gdlab/results"

// summary returns the sentences of the abstract.
func summary(lab *results.Lab, checks []check) []markup {
	valley, fixed, adaptive := lab.Valley, &lab.Table6Fixed, &lab.Table6Adaptive
	return []markup{
		`We run gradient descent on quadratics and on Rosenbrock’s function, and hold the results against theory. On a quadratic in one variable with`,
		`curvature $λ$, the step size $η = 1/λ$ reaches the minimum in one step and any above $2/λ$ diverges. In two variables the steepest direction`,
		`sets that limit, and the best rate of convergence worsens as the ratio $κ$ of the curvatures grows. A momentum $α$ multiplies the limit by $(1 + α)/(1 - α)$.`,
		when(valley.Momentum.LongRun.Converged() && valley.Plain.LongRun.Converged(), say(`At $κ = %v$, with the settings that theory favours, a run takes %v with momentum and %v without.`,
			valley.Kappa, count(valley.Momentum.LongRun.Steps, "step"), valley.Plain.LongRun.Steps)),
		say(`On Rosenbrock’s function with $a = %v$, %v of a dense map of settings meets the goal of fewer than %v, and a search by trial and error %v.`,
			exact(lab.Table4.Settings.Params["a"]), percent(underGoal(&lab.Table4), len(lab.Table4.Map.Cells)), count(lab.Table4.Goal, "step"), searchInBrief(&lab.Table4)),
		when(insensitive(lab.Table5), say(`With adaptive step sizes the first $η$ matters little, though it spans a factor of %v.`, multiple(etaSpan(lab.Table5)))),
		say(`With $a = %v$ and a goal of fewer than %v, the search %v with a fixed step size, and %v with adaptive ones.`,
			exact(fixed.Settings.Params["a"]), count(fixed.Goal, "step"), searchInBrief(fixed), searchInBrief(adaptive)),
		overall(checks),
	}
}

func searchInBrief(s *results.Search) markup {
	return say("%v in %v", either(s.Met(), "gets down to "+count(s.Best.Steps, "step"), "misses the goal"), count(len(s.Tests), "test"))
}
