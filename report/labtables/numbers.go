package labtables

import (
	"math"
	"strconv"
	"strings"

	"gdlab/report/phrase"
	"gdlab/results"
)

// rounded shows a measurement or a prediction to six significant digits.
func rounded(v results.Number) string { return digits(v, 6) }

func digits(v results.Number, n int) string {
	if !v.Finite() {
		return phrase.Missing
	}
	return strconv.FormatFloat(float64(v), 'g', n, 64)
}

// difference shows the size of a measurement's error, relative to the prediction.
func difference(e results.Estimate) string {
	switch d := math.Abs(e.Difference()); {
	case !results.Finite(d):
		return phrase.Missing
	case d == 0:
		return "0"
	default:
		return strings.Replace(strconv.FormatFloat(d, 'e', 0, 64), "e-0", "e-", 1)
	}
}
