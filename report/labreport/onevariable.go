package labreport

import (
	"gdlab/report/labtables"
	"gdlab/results"
)

func (r report) oneVariable() {
	r.Section("one", "A quadratic in one variable")
	r.oneVariableTheory()
	r.oneVariableResults()
	r.oneStep()
}

func (r report) oneVariableTheory() {
	r.Subsection("", "The threshold and the fastest step size")
	r.Paragraph(`Let $f(x) = λx^2/2$ with curvature $λ > 0$, so that $λ = a$ in \ref{quad1}. The iterates can be written down outright, and the rest follows from that.`)
	r.Proposition("closed-form", "closed form", `After $k$ steps of plain descent,`)
	r.Equation("iterates", `x_k = r^k x_0 \quad\text{and}\quad f(x_k) = r^{2k} f(x_0), \qquad\text{where}\quad r = 1 - ηλ.`)
	r.Proof(`We use induction on $k$. For $k = 0$ the claim is $x_0 = x_0$. Suppose that $x_k = r^k x_0$. The gradient there is $λ x_k$, so`,
		`\ref{plain} gives $x_{k+1} = x_k - ηλ x_k = r x_k = r^{k+1} x_0$, which is the claim for $k + 1$. Squaring it and multiplying by $λ/2$`,
		`gives the value of $f$. \qed`)
	r.Proposition("threshold", "threshold", `From any $x_0 ≠ 0$, the iterates tend to the minimum exactly when $0 < η < 2/λ$.`)
	r.Proof(`By \ref{iterates}, $x_k → 0$ exactly when $|r| < 1$. Now $1 - ηλ < 1$ means $η > 0$, and $1 - ηλ > -1$ means $η < 2/λ$. \qed`)
	r.Proposition("fastest", "fastest step size", `From any $x_0 ≠ 0$, the step size $η = 1/λ$ lands on the minimum in one step, and no other`,
		`ever lands on it. The farther $η$ is from $1/λ$, on either side, the larger is $|x_k|$ for every $k ≥ 1$.`)
	r.Proof(`We have $|r| = λ\,|η - 1/λ|$, so $|x_k| = λ^k\,|η - 1/λ|^k\,|x_0|$. This is zero at $η = 1/λ$, and grows strictly with the distance`,
		`from there. \qed`)
	r.Paragraph(`So on \ref{quad1} the fastest step size is $1/a$ and the threshold is $2/a$: doubling $a$ halves both. \ref{regimes} shows the five`,
		`regimes. Below $1/λ$ the factor $r$ is positive, and the iterates creep in from one side. Between $1/λ$ and $2/λ$ it is negative, and`,
		`they alternate about the minimum as they close in. On the threshold $r = -1$, so they do not stand still but flip between $x_0$ and`,
		`$-x_0$ for ever. Beyond it each step overshoots by more than the last.`)
	regime := r.lab.Regimes[0].Path.Settings
	r.show("regimes", say(`The first steps of plain descent on \ref{quad1} in each regime, with $a = %v$ and $x_0 = %v$.`, regime.Params["a"], exact(regime.Start[0])),
		`The last panel gives $f$ along the four runs that take more than one step.`)
	r.Paragraph(`The closed form also counts the steps. If $0 < |r| < 1$ and $f(x_0) ≥ ε > 0$, the least $k$ with $r^{2k} f(x_0) < ε$ is`)
	r.Equation("steps", `k = \left⌊\frac{\ln(ε/f(x_0))}{2 \ln|r|}\right⌋ + 1.`)
	r.Paragraph(`When $ηλ$ is small, $\ln|r| ≈ -ηλ$, so a step size three times as large needs about a third of the steps.`)
}

func (r report) oneVariableResults() {
	t := r.lab.Table1
	r.Subsection("", "What the runs show")
	r.Paragraph(`\ref{table1} counts the steps on \ref{quad1}.`, conditions(t.Settings), tally(t.Cells()), sides(t), forecasts(t),
		`\ref{table1-steps} shows the whole curve. What matters is the product $ηa$: a step size that is slow on a flat parabola`,
		`can be ideal on a steeper one, and diverge on one that is steeper still.`)
	r.stepTable("table1", labtables.Table1(r.lab), t, `Steps of plain descent on $f(x) = ax^2/2$, and below them the results of the searches over all $η$.`)
	flat, steep := extremes(t.Columns, value)
	r.Paragraph(fewestInOneVariable(t), fastest(flat), when(len(t.Columns) > 1, fastest(steep)),
		when(steep.Fastest.Low < steep.Fastest.High, `A whole interval is fastest because a run need only get within the tolerance, and by \ref{fastest} the interval is centred on $1/a$.`),
		sentence(accuracy("fastest $η$", each(t.Columns, results.Column.BestEta)), accuracy("threshold", each(t.Columns, threshold))),
		`\ref{curvature} repeats both searches over a range of $a$.`)
	r.show("table1-steps", stepsCaption("table1", t))
	r.show("curvature", `The threshold and the fastest step size against the curvature. On these axes $2/a$ and $1/a$ are parallel lines of slope~$-1$.`)
}

// fewestInOneVariable answers how many steps the fastest run takes.
func fewestInOneVariable(t results.StepTable) markup {
	atOnce := countIf(t.Columns, func(c results.Column) bool { return c.Fastest.Found && c.Fastest.Steps == t.Settings.Streak })
	if atOnce == 0 {
		return ""
	}
	return say(`In %v the fastest run takes %v.`, someOf(atOnce, len(t.Columns), "column"), either(t.Settings.Streak == 1, "a single step",
		say("%v steps: one to arrive, and the rest to complete the streak that the stop rule asks for", t.Settings.Streak)))
}

func stepsCaption(label markup, t results.StepTable) markup {
	return say(`Steps against the step size for %v of \ref{%v}. Runs that do not converge are marked along the top.`,
		either(len(t.Columns) > mostPanels, say("%v of the columns", mostPanels), either(len(t.Columns) == 1, "the column", "each column")), label)
}

func (r report) oneStep() {
	r.Subsection("one-step", "Is one step always possible?")
	r.Paragraph(`On a quadratic in one variable the answer is yes. For differentiable functions with a global minimum in general it is no, even if $η$ may be`,
		`chosen afresh for each start.`)
	r.Proposition("landing", "one step", `Let $f$ be differentiable, with a global minimum at $x^*$, and let $x_0 ≠ x^*$. Some $η > 0$ takes $x_0$ to`,
		`$x^*$ in one step exactly when $f'(x_0)\,(x_0 - x^*) > 0$. This holds whenever $f$ is convex and $f(x_0) > f(x^*)$.`)
	r.Proof(`The step lands on $x^*$ when $η f'(x_0) = x_0 - x^*$. The right side is not zero, so the slope must not be zero either, and then`)
	r.Equation("landing-step", `η = \frac{x_0 - x^*}{f'(x_0)},`)
	r.Paragraph(`which is positive exactly when its numerator and denominator have the same sign. A convex function lies above its tangents, so`,
		`$f(x^*) ≥ f(x_0) + f'(x_0)\,(x^* - x_0)$, and hence $f'(x_0)\,(x_0 - x^*) ≥ f(x_0) - f(x^*) > 0$. \qed`)
	r.Paragraph(`For a counter-example, take the function of \ref{counterexample}:`)
	r.Equation("", `f(x) = 3x^4 - 16x^3 + 18x^2, \qquad f'(x) = 12x\,(x - 1)(x - 3).`)
	r.Paragraph(`It grows without bound on both sides, and at its stationary points $0$, $1$ and $3$ it is $0$, $5$ and $-27$, so its only global`,
		`minimum is $x^* = 3$.`,
		`From $x_0 = 1$ the slope is zero, and no step size moves the point at all. From $x_0 = 1/2$ the slope is $7.5$, so every step goes left,`,
		`away from $x^*$. Even where \ref{landing-step} is positive it is of no practical use, as it needs the very $x^*$ that is sought.`)
	r.show("counterexample", `A function on which one step is not always enough. From any start between $0$ and $1$, downhill leads away from the global minimum.`)
}
