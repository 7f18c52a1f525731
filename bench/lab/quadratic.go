package lab

import (
	"context"
	"math"
	"slices"

	"gdlab/optim"
	"gdlab/optim/theory"
	"gdlab/results"
)

// A quadratic is what the closed forms need to know of quad1, quad2 or parabola.
// Nothing in this file runs an experiment.
type quadratic struct {
	optim.Settings
	lambdas []float64 // by coordinate
}

func quadraticOf(p *optim.Problem) quadratic {
	q := quadratic{Settings: p.Settings()}
	switch a := q.Params["a"]; q.Objective {
	case "parabola":
		q.lambdas = []float64{2 * a}
	case "quad2":
		q.lambdas = []float64{a, 1}
	default:
		q.lambdas = []float64{a}
	}
	return q
}

func (q quadratic) lambdaMin() float64 { return slices.Min(q.lambdas) }
func (q quadratic) lambdaMax() float64 { return slices.Max(q.lambdas) }

func (q quadratic) threshold() float64 {
	return theory.Momentum.Threshold(q.Params["alpha"], q.lambdaMax())
}

func (q quadratic) radius(eta float64) float64 {
	return theory.Momentum.Radius(eta, q.Params["alpha"], q.lambdas...)
}

// predict says how the run at eta ends. The steps of one that does not converge
// are the cap. After a cancellation it means nothing.
func (q quadratic) predict(ctx context.Context, eta float64) optim.Cell {
	if steps, ok := q.steps(ctx, eta); ok && steps <= q.MaxIter {
		return optim.NewCell(optim.Converged, steps)
	}
	stiffest := 0.0 // of the modes that the start sets in motion
	for j, lambda := range q.lambdas {
		if q.Start[j] != 0 {
			stiffest = max(stiffest, lambda)
		}
	}
	outcome := optim.Capped
	if share := eta / theory.Momentum.Threshold(q.Params["alpha"], stiffest); math.Abs(share-1) < 1e-12 {
		outcome = optim.Oscillating
	} else if share > 1 {
		outcome = optim.Diverged
	}
	return optim.NewCell(outcome, q.MaxIter)
}

// steps returns when the stop rule is first met, if it is.
func (q quadratic) steps(ctx context.Context, eta float64) (int, bool) {
	modes := make([]theory.Mode, len(q.lambdas))
	for j, lambda := range q.lambdas {
		modes[j] = theory.Mode{Lambda: lambda, Start: q.Start[j]}
	}
	if q.Params["alpha"] > 0 {
		return q.scan(ctx, eta, modes, 0)
	}
	firstBelow := theory.StepsToValue
	if q.Stop == optim.StopGrad {
		firstBelow = theory.StepsToSlope
	}
	first, ok := firstBelow(eta, *q.Threshold, modes...)
	if !ok || q.Streak == 1 {
		return first, ok
	}
	return q.scan(ctx, eta, modes, first)
}

// scan holds each step in turn against the stop rule, as f need not fall steadily.
func (q quadratic) scan(ctx context.Context, eta float64, modes []theory.Mode, from int) (int, bool) {
	positions := make([]func(int) float64, len(modes))
	for j, mode := range modes {
		positions[j] = position(mode, eta, q.Params["alpha"])
	}
	for k, streak := from, 0; k <= q.MaxIter && ctx.Err() == nil; k++ {
		f, slope := 0.0, 0.0
		for j, mode := range modes {
			x := positions[j](k)
			f, slope = f+float64(mode.Lambda*x*x/2), math.Hypot(slope, mode.Lambda*x)
		}
		if !results.Finite(f) {
			break
		}
		if streak++; q.Stop == optim.StopF && f >= *q.Threshold || q.Stop == optim.StopGrad && slope >= *q.Threshold {
			streak = 0
		}
		if streak == q.Streak {
			return k, true
		}
	}
	return 0, false
}

// position solves a mode's recurrence under momentum: xₖ = x₁·Uₖ − α·x₀·Uₖ₋₁,
// where Uₖ = (μ₁ᵏ − μ₂ᵏ)/(μ₁ − μ₂) for the roots μ of its characteristic equation.
func position(mode theory.Mode, eta, alpha float64) func(k int) float64 {
	pull := float64((1 - alpha) * eta * mode.Lambda)
	mean := (1 + alpha - pull) / 2
	square := float64(mean*mean) - alpha
	spread := math.Sqrt(math.Abs(square))
	u := func(k float64) float64 {
		switch {
		case spread <= 1e-7*math.Abs(mean): // a double root
			return k * math.Pow(mean, max(k-1, 0))
		case square < 0:
			return math.Pow(alpha, k/2) * math.Sin(k*math.Atan2(spread, mean)) / spread
		}
		return (math.Pow(mean+spread, k) - math.Pow(mean-spread, k)) / (2 * spread)
	}
	return func(k int) float64 {
		if k == 0 || mode.Start == 0 {
			return mode.Start
		}
		return mode.Start * (float64((1-pull)*u(float64(k))) - float64(alpha*u(float64(k-1))))
	}
}
