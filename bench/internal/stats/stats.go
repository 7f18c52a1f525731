// Package stats summarises samples, for the comparison of methods and the benchmark gate alike.
package stats

import (
	"cmp"
	"slices"

	"golang.org/x/perf/benchmath"

	"gdlab/results"
)

// Confidence is the level of every interval.
const Confidence = 1 - results.BenchAlpha

// Median returns the middle value, or the lower of two.
func Median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

// Sample returns a copy of the values for benchmath, which would sort them in place.
func Sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Summary returns the median and its confidence interval, assuming nothing of the distribution.
func Summary(values []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(Sample(values), Confidence)
}
