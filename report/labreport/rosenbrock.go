package labreport

import (
	"gdlab/optim"
	"gdlab/optim/theory"
	"gdlab/report/labtables"
	"gdlab/results"
)

func (r report) rosenbrock() {
	s := &r.lab.Table4
	a := s.Settings.Params["a"]
	lambdaMin, lambdaMax := theory.RosenbrockEigenvalues(a)
	r.Section("rosenbrock", "Rosenbrock’s function")
	r.Paragraph(`The valley of \ref{rosen} follows the parabola $v = u^2$. At the minimum its Hessian and eigenvalues are`)
	r.Equation("hessian", `H = \left[\matrix{2 + 8a & -4a \\ -4a & 2a}\right], \qquad λ = 1 + 5a ± \sqrt{(1 + 3a)^2 + 16a^2}.`)
	r.Paragraph(say(`With $a = %v$ these are $%v$ and $%v$, so $κ = %v$.`, exact(a), rounded(lambdaMax, 6), lambdaMin, lambdaMax/lambdaMin),
		`Both the curvature and the direction of the valley change along the way, so no formula gives the best $η$ and $α$, and they must be`,
		`found by trial and error.`)

	r.Subsection("search", "A search by trial and error")
	r.Paragraph(conditions(s.Settings), say(`The goal is a run with momentum that takes fewer than %v.`, count(s.Goal, "step")),
		say(`The search is automatic, but works as a person would, without a grid. It starts from %v and chooses each test from the best so far,`, exactSetting(s.Tests[0].Trial)),
		`by scaling $η$, $1 - α$ or both. One move raises $η$ and lowers $1 - α$ by the same factor, which roughly follows the edge`,
		`\ref{momentum-bound} of the stable region. At the end it tries the neighbours of its answer in $η$, and moves if one is better. Every run`,
		`that it makes counts as a test, and \ref{logs} lists them all.`)
	r.Paragraph(capital(searchResult("the search", s)), `\ref{table4} gives the result.`, neighbours(s))
	r.labTable("table4", labtables.Table4(r.lab), say(`The search with momentum on Rosenbrock’s function with $a = %v$.`, exact(a)))

	if isEasy(s) {
		r.Subsection("", "How hard good settings are to find")
	} else {
		r.Subsection("", "Why good settings are hard to find")
	}
	r.Paragraph(say(`\ref{rosenbrock-map} shows what the search could not see: the same problem at %v.`, mapSize(s.Map)), tally(s.Map.Cells),
		goalShare(s), `Three things can make this function hard to tune for. The step size must be small enough for the steepest wall that the path meets, yet large`,
		`enough to travel the flat floor. The two parameters are coupled, as the usable range of $η$ moves with $α$. And a test that diverges or`,
		`reaches the cap says little about how far away a good setting is.`)
	r.show("rosenbrock-map", say(`Steps with momentum on Rosenbrock’s function with $a = %v$.`, exact(a)), testsCaption(s))
	if text := needle(s.Needle); text != "" {
		r.Paragraph(text)
	}
}

// searchResult says how a search ended.
func searchResult(subject markup, s *results.Search) markup {
	tests := count(len(s.Tests), "test")
	best := say(`%v, %v`, exactSetting(s.Best), fate(s.Best.Cell()))
	switch {
	case s.Met():
		return say(`%v met its goal and made %v in all. Its best setting, %v.`, subject, tests, best)
	case s.Best.Converged():
		return say(`%v missed its goal in %v, of a budget of %v. The best setting that it found, %v.`, subject, tests, s.Budget, best)
	}
	return say(`%v missed its goal: no run converged in %v, of a budget of %v. The setting that it rated best, %v.`, subject, tests, s.Budget, best)
}

// neighbours says how the runs around a search's answer fare.
func neighbours(s *results.Search) markup {
	var others results.Cells
	for _, n := range s.Around {
		if n.Percent != 0 {
			others = append(others, n.Cell())
		}
	}
	unfinished := when(s.Exhausted && s.Met(), `The budget ended before every neighbour of that setting was tested.`)
	if len(others) == 0 || !s.Best.Converged() {
		return unfinished
	}
	fewest, most, found := others.StepRange()
	failed := len(others) - others.Count(optim.Converged)
	return sentences(
		when(found, say(`Where a tested neighbour converges, it takes %v.`, stepSpan(fewest, most))),
		when(failed > 0, say(`The run fails to converge at %v tested.`, someOf(failed, len(others), "neighbour"))), unfinished)
}

func stepSpan(fewest, most int) markup {
	return when(fewest < most, say("from %v to ", fewest)) + count(most, "step")
}

// goalShare says how much of a search's map meets its goal.
// isEasy reports whether over a quarter of the map meets the goal.
func isEasy(s *results.Search) bool { return 4*underGoal(s) > len(s.Map.Cells) }

func goalShare(s *results.Search) markup {
	good, all := underGoal(s), len(s.Map.Cells)
	switch {
	case good == 0:
		return `None meets the goal.`
	case good == all:
		return `Every one meets the goal, so with these settings it is an easy one.`
	case isEasy(s):
		return say(`The goal is met by %v of them, so with these settings it is not a hard one.`, percent(good, all))
	}
	return say(`Only %v of them meet the goal, so blind guesses would need about %v tests on average.`, percent(good, all), (all+good/2)/good)
}

func testsCaption(searches ...*results.Search) markup {
	outside := 0
	for _, s := range searches {
		outside += countIf(s.Tests, func(t results.Test) bool { return !onMap(s.Map, t.Trial) })
	}
	return sentences(`Rings are the tests of the search, a line joins each new best to the last, and the star is the answer.`,
		when(outside > 0, say(`The picture leaves out %v beyond its edges.`, count(outside, "test"))))
}

// needle describes the map's fastest run and its neighbours in η.
func needle(runs []results.Neighbour) markup {
	at := map[int]results.Trial{}
	for _, run := range runs {
		at[run.Percent] = run.Trial
	}
	best, found := at[0]
	if !found || best.Steps == 0 {
		return ""
	}
	fragile := countIf(runs, func(n results.Neighbour) bool {
		return (n.Percent == 1 || n.Percent == -1) && (!n.Converged() || n.Steps >= 2*best.Steps)
	}) > 0
	return sentences(
		say(`The fastest run on the map, at %v, %v.`, exactSetting(best), fate(best.Cell())),
		say(`With $η$ smaller by 1%% the run %v, and with $η$ larger by 1%% it %v; at 10%% smaller it %v, and at 10%% larger it %v.`,
			fate(at[-1].Cell()), fate(at[1].Cell()), fate(at[-10].Cell()), fate(at[10].Cell())),
		when(fragile, `Such a needle is luck, and not a setting to recommend: a change of 1% in $η$ can undo it.`))
}
