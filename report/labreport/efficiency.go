package labreport

import (
	"gdlab/optim"
	"gdlab/optim/theory"
	"gdlab/report/labtables"
	"gdlab/results"
)

func (r report) efficiency() {
	fixed, adaptive := &r.lab.Table6Fixed, &r.lab.Table6Adaptive
	a := fixed.Settings.Params["a"]
	lambdaMin, lambdaMax := theory.RosenbrockEigenvalues(a)
	r.Section("efficiency", "What each acceleration costs")
	r.Paragraph(`A fast final run is not the whole cost, since its settings had to be found first. To count both, the search of \ref{search} is`,
		say(`made twice on Rosenbrock’s function with $a = %v$, where $κ = %v$: once with a fixed step size and once with adaptive ones`, exact(a), lambdaMax/lambdaMin),
		say(`(factors %v, %v and %v), each with momentum.`, factor(adaptive.Settings, "up"), factor(adaptive.Settings, "down"), factor(adaptive.Settings, "reduce")),
		say(`The goal is fewer than %v.`, count(fixed.Goal, "step")), conditions(fixed.Settings))
	r.Paragraph(`\ref{table6} has the results.`, searchResult("With a fixed step size, the search", fixed), searchResult("With adaptive step sizes it", adaptive),
		withoutMomentum(fixed))
	r.labTable("table6", labtables.Table6(r.lab), say(`The two searches on Rosenbrock’s function with $a = %v$.`, exact(a)))
	r.Paragraph(say(`All the tests together took %v with a fixed step size and %v with adaptive ones.`, count(fixed.Cost(), "step"), adaptive.Cost()),
		`Either kind of step needs one gradient; an adaptive step also needs $f$.`, cheaper(fixed, adaptive), margins(fixed, adaptive))
	fixedShare, adaptiveShare := underGoal(fixed), underGoal(adaptive)
	r.Paragraph(`One search can be lucky, so \ref{narrow-maps} gives the wider view.`,
		say(`The goal is met by %v of the map with a fixed step size, and by %v with adaptive ones.`,
			percent(fixedShare, len(fixed.Map.Cells)), percent(adaptiveShare, len(adaptive.Map.Cells))),
		when(adaptiveShare > 2*fixedShare, `That is the real gain from adaptation: a good setting is far easier to hit.`),
		`\ref{narrow-paths} shows the two best runs.`)
	r.show("narrow-maps", say(`Steps on Rosenbrock’s function with $a = %v$, each at %v.`, exact(a), mapSize(fixed.Map)), testsCaption(fixed, adaptive))
	r.show("narrow-paths", pathsCaption(r.lab.Paths.Table6Fixed, r.lab.Paths.Table6Adaptive))
}

// withoutMomentum says what the map's column at α = 0 achieves, if it has one.
func withoutMomentum(s *results.Search) markup {
	etas, alphas := s.Map.Grid[0].Values, s.Map.Grid[1].Values
	if alphas[0] != 0 {
		return ""
	}
	var plain results.Cells
	for i := range etas {
		plain = append(plain, s.Map.At(i, 0))
	}
	fewest, _, found := plain.StepRange()
	return say(`For comparison, plain descent converges within the cap at %v in the map of \ref{narrow-maps}%v.`,
		someOf(plain.Count(optim.Converged), len(plain), "step size"), when(found, ", in "+count(fewest, "step")+" at best"))
}

// cheaper says which search was the better buy.
func cheaper(fixed, adaptive *results.Search) markup {
	names := map[*results.Search]markup{fixed: "the fixed step size", adaptive: "the adaptive method"}
	low, high := adaptive, fixed
	if low.Cost() > high.Cost() {
		low, high = high, low
	}
	switch saving := low.Best.Steps - high.Best.Steps; {
	case !fixed.Met() && !adaptive.Met():
		return `As neither search met the goal, these costs do not rank the methods.`
	case !low.Met():
		return say(`Only %v met the goal.`, names[high])
	case !high.Met():
		return say(`Only %v met the goal.`, names[low])
	case low.Cost() == high.Cost():
		return `So the two were equally costly to tune.`
	case saving <= 0:
		return say(`So %v took fewer steps to tune, and its final run is %v.`, names[low], either(saving < 0, "faster too", "as fast"))
	default:
		return say(`So %v took fewer steps to tune, but %v has the faster final run, which makes up the difference after %v.`,
			names[low], names[high], count((high.Cost()-low.Cost()+saving-1)/saving, "more run"))
	}
}

// margins says whether the two answers still meet the goal when η changes.
func margins(fixed, adaptive *results.Search) markup {
	margin := func(s *results.Search) markup {
		return someOf(countIf(s.Around, func(n results.Neighbour) bool { return n.Percent != 0 && n.Converged() && n.Steps < s.Goal }), len(s.Around)-1, "neighbour")
	}
	if !fixed.Met() || !adaptive.Met() || fixed.Exhausted || adaptive.Exhausted {
		return ""
	}
	return say(`When $η$ changes by 10%%, the goal is met at %v of the fixed answer and at %v of the adaptive one.`, margin(fixed), margin(adaptive))
}
