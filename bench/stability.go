package bench

import (
	"context"
	"errors"
	"math"

	"gdlab/optim"
	"gdlab/optim/theory"
	"gdlab/results"
)

// Stability measures both limits on η, the [Threshold] at a minimum and the
// [Blowup] from the start, and sets the theory from the Hessian there beside the
// first. A value that does not exist is NaN: the prediction for a method with
// no theory, and both thresholds at a minimum that is flat or has a kink.
func Stability(ctx context.Context, p *optim.Problem, minimum []float64, workers int) (results.Stability, error) {
	lambdas := p.Eigenvalues(minimum)
	s := results.Stability{Alpha: p.Settings().Params["alpha"], LambdaMax: lambdas[len(lambdas)-1]}
	measured, err := Threshold(ctx, p, minimum)
	if err != nil && !errors.Is(err, ErrNoThreshold) && !errors.Is(err, ErrSlowMomentum) {
		return s, err
	}
	s.Local = results.Estimate{Measured: results.Number(measured), Predicted: results.Number(math.NaN())}
	if method, ok := theory.For(p.Method().Name); ok && p.Settings().Rule == "" && !errors.Is(err, ErrNoThreshold) {
		s.Local.Predicted = results.Number(method.Threshold(s.Alpha, s.LambdaMax))
	}
	least, survivor, err := Blowup(ctx, p, workers)
	s.Blowup, s.Survivor = results.Number(least), results.Number(survivor)
	return s, err
}
