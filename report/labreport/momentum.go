package labreport

import (
	"slices"

	"gdlab/report/labtables"
	"gdlab/results"
)

func (r report) momentum() {
	r.Section("momentum", "Momentum")
	r.momentumTheory()
	r.momentumResults()
}

func (r report) momentumTheory() {
	r.Subsection("", "Why the threshold grows with momentum")
	r.Paragraph(`With a momentum $0 ≤ α < 1$, each step keeps a share of the one before. Starting from $Δ_0 = 0$,`)
	r.Equation("momentum-rule", `Δ_{k+1} = αΔ_k - (1 - α)\,η g_k, \qquad x_{k+1} = x_k + Δ_{k+1}.`)
	r.Paragraph(`For $α = 0$ this is plain descent. Otherwise the step is $-η$ times a weighted sum of all the gradients so far, with weights`,
		`$(1 - α)\,α^j$ that fade with their age $j$: a low-pass filter with its pole at $α$. A steady gradient, as along the floor of a valley,`,
		`comes through whole, since the weights add up to~$1$. One that changes sign at every step, as across the valley, is scaled by`,
		`$(1 - α)(1 - α + α^2 - …) = (1 - α)/(1 + α)$. It is that zigzag which makes plain descent diverge, so the threshold should rise by`,
		`the inverse factor, and it does.`)
	r.Proposition("momentum-threshold", "threshold with momentum", `On a quadratic, \ref{momentum-rule} converges from every start exactly when`)
	r.Equation("momentum-bound", `0 < η < \frac{2\,(1 + α)}{(1 - α)\,λ_{\max}}.`)
	r.Proof(`Take one mode, with $g_k = λx_k$, and let $h = (1 - α)\,η > 0$. As $Δ_k = x_k - x_{k-1}$, the rule is`,
		`$x_{k+1} = (1 + α - hλ)\,x_k - αx_{k-1}$, with $x_{-1} = x_0$. Its solutions are sums of multiples of $μ^k$ (and of $kμ^k$, for a double root),`,
		`where $μ$ is a root of`)
	r.Equation("characteristic", `p(μ) = μ^2 - (1 + α - hλ)\,μ + α.`)
	r.Paragraph(`The product of the roots is $α < 1$, and $p(1) = hλ > 0$. Suppose that $p(-1) > 0$. Complex roots have size $\sqrt{α} < 1$. Real roots`,
		`lie on the same side of $1$ and on the same side of $-1$, as $p$ is positive at both, and their product forbids both to be beyond either. So $|μ| < 1$, and $x_k → 0$.`,
		`If instead $p(-1) ≤ 0$, one root is at most $-1$. A start $x_0 ≠ 0$ excites it, for otherwise $x_{-1} = x_0$ would make the other root $1$;`,
		`so $x_k$ does not tend to $0$. Finally, $p(-1) = 2(1 + α) - hλ$ is positive for every mode exactly when \ref{momentum-bound} holds. \qed`)
	r.Proposition("momentum-rate", "best rate with momentum", `The rate, which is the largest $|μ|$ of any mode, is least at`)
	r.Equation("best-momentum", `α = σ^2, \quad η = \frac{1}{\sqrt{λ_{\max}λ_{\min}}}, \qquad\text{where it is}\quad σ = \frac{\sqrt{κ} - 1}{\sqrt{κ} + 1}.`)
	r.Proof(`Let every root have size at most $ρ$, where $0 < ρ < 1$. Then $α ≤ ρ^2$, and $p(ρ)$ and $p(-ρ)$ are not negative for any mode. Taking`,
		`the first for $λ_{\min}$ and the second for $λ_{\max}$ gives $hρλ_{\min} ≥ (1 - ρ)(ρ - α)$ and $hρλ_{\max} ≤ (1 + ρ)(ρ + α)$. Dividing,`)
	r.Equation("", `κ ≤ \frac{1 + ρ}{1 - ρ} · \frac{ρ + α}{ρ - α} ≤ \left(\frac{1 + ρ}{1 - ρ}\right)^2,`)
	r.Paragraph(`which rearranges to $ρ ≥ σ$. With the values in \ref{best-momentum}, $hλ_{\min} = (1 - σ)^2$ and $hλ_{\max} = (1 + σ)^2$, so \ref{characteristic} is`,
		`$(μ - σ)^2$ for one mode and $(μ + σ)^2$ for the other, and the bound is reached. \qed`)
	r.Paragraph(`This is \ref{best-eta} with $\sqrt{κ}$ in place of $κ$: with momentum, the steps need grow only about as the square root of the condition`,
		`number. The gain comes from the larger step sizes that momentum allows: for a very small $η$ the larger root is about $1 - ηλ$ whatever $α$ is,`,
		`just as in plain descent. And more momentum is not always better, since the roots’ product is $α$ and so the rate is never below $\sqrt{α}$.`)
}

func (r report) momentumResults() {
	t, valley := r.lab.Table3, r.lab.Valley
	r.Subsection("", "What the runs show")
	r.Paragraph(say(`\ref{table3} counts the steps on \ref{quad2} with $a = %v$, where $κ = %v$.`, exact(valley.A), valley.Kappa),
		conditions(t.Settings), tally(t.Cells()), sides(t), forecasts(t), bestMomentumCell(t))
	r.stepTable("table3", labtables.Table3(r.lab), t, say(`Steps with momentum on $f(u, v) = (au^2 + v^2)/2$ with $a = %v$, and the threshold at each $α$.`, exact(valley.A)))
	r.Paragraph(thresholdGrowth(t), sentence(accuracy("threshold", each(t.Columns, threshold))),
		`\ref{threshold-momentum} follows it over a range of $α$, and \ref{valley-map} maps the runs over both $η$ and $α$.`)
	r.show("threshold-momentum", say(`The threshold against the momentum on \ref{quad2} with $a = %v$, measured and by \ref{momentum-bound}.`, exact(valley.A)))
	r.Paragraph(say(`The long-run best of \ref{best-momentum}, %v, %v, while plain descent at its own long-run best %v.`,
		setting(valley.Momentum.LongRun.Trial), fate(valley.Momentum.LongRun.Cell()), fate(valley.Plain.LongRun.Cell())),
		when(valley.Kappa > 1, say(`Their rates are $%v$ and $%v$.`,
			nearOne(float64(valley.Momentum.LongRun.Rate)), nearOne(float64(valley.Plain.LongRun.Rate)))),
		`\ref{momentum-path} shows the run with momentum.`,
		when(valley.Momentum.LongRun.Eta > 2/max(valley.A, 1) && offAxes(t.Settings) && valley.Momentum.LongRun.Steps > 2,
			`It still zigzags, because the steep mode’s root is $-σ$; momentum is what keeps so large a step stable.`))
	r.Paragraph(momentumOptimum(valley), luckOnMap(r.lab.ValleyMap, valley.Momentum.Fewest), `\ref{condition} makes the same comparison for other valleys.`)
	r.show("valley-map", say(`Steps on \ref{quad2} with $a = %v$ at %v.`, exact(valley.A), mapSize(r.lab.ValleyMap)),
		either(onMap(r.lab.ValleyMap, valley.Momentum.LongRun.Trial),
			`The curve is the threshold \ref{momentum-bound}, and the star is the long-run best \ref{best-momentum}.`,
			`The threshold \ref{momentum-bound} is drawn where it crosses the map. The long-run best lies outside it.`))
	r.show("momentum-path", say(`Left: momentum at its long-run best, %v.`, setting(r.lab.Paths.Momentum.Trial())),
		`Right: $f$ along that run, and along the plain one in the narrowest valley of \ref{valley-paths}.`)
	r.show("condition", `The fewest steps on \ref{quad2} against the condition number, with the start and stop rule of \ref{table2}. Points are the best that a search found.`,
		say(`The solid and dashed lines are the closed form at the long-run best settings%v.`,
			when(slices.ContainsFunc(each(r.lab.Valleys, lowerBound(r.lab)), results.Finite), `, and the dotted line is the lower bound of \ref{bounds} for plain descent`)))
}

func mapSize(m results.Map) markup {
	return say(`$%v × %v$ settings of $η$ and $α$`, len(m.Grid[0].Values), len(m.Grid[1].Values))
}

// bestMomentumCell names the fastest run in a table over η and α.
func bestMomentumCell(t results.StepTable) markup {
	best := t.Best()
	var plain markup
	for _, c := range t.Columns {
		if fewest, _, ok := c.Cells.StepRange(); ok && c.Value == 0 && best.Alpha != 0 {
			plain = say(`; the best without momentum is %v`, fewest)
		}
	}
	return when(best.Converged(), say(`No entry beats the %v at %v%v.`, count(best.Steps, "step"), exactSetting(best), plain))
}

func thresholdGrowth(t results.StepTable) markup {
	least, most := extremes(t.Columns, value)
	from, to := least.Threshold.Measured, most.Threshold.Measured
	return when(to > from, say(`The threshold rises from $%v$ at $α = %v$ to $%v$ at $α = %v$, a factor of $%v$.`,
		from, exact(least.Value), to, exact(most.Value), to/from))
}

// momentumOptimum sets the best that a search found beside the long-run best.
func momentumOptimum(v results.Valley) markup {
	plain, fewest, longRun := v.Plain.Fewest, v.Momentum.Fewest, v.Momentum.LongRun
	switch {
	case !fewest.Converged():
		return `A search over $η$ and $α$ found no run that converges within the cap.`
	case longRun.Converged() && longRun.Steps <= fewest.Steps:
		return `A search over $η$ and $α$ found nothing faster than the long-run best.`
	}
	return sentences(say(`For this start and tolerance a search does better than the long-run best: %v at %v%v.`, count(fewest.Steps, "step"), exactSetting(fewest),
		when(plain.Converged(), say(`, against a fewest of %v without momentum`, plain.Steps))),
		when(v.Kappa > 1, `The long-run best has double roots, so its error falls as $kσ^k$, and the factor $k$ is costly in a short run. A run that swings `+
			`about the minimum can also meet the stop rule as it passes through.`))
}

// luckOnMap mentions a run on the map that beats the search.
func luckOnMap(m results.Map, searched results.Trial) markup {
	fewest, _, found := m.Cells.StepRange()
	return when(found && (!searched.Converged() || fewest < searched.Steps),
		say(`No search is sure to find the luckiest setting: \ref{valley-map} holds a run of only %v.`, count(fewest, "step")))
}
