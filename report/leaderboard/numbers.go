package leaderboard

import (
	"fmt"
	"math"
	"strconv"

	"gdlab/report/phrase"
	"gdlab/results"
)

func interval(m results.Median, show func(float64) string) string {
	if !m.Value.Finite() {
		return phrase.Missing
	}
	high := "∞"
	if m.High.Finite() {
		high = show(float64(m.High))
	}
	return fmt.Sprintf("%s [%s, %s]", show(float64(m.Value)), show(float64(m.Low)), high)
}

func whole(v float64) string { return strconv.FormatFloat(v, 'f', 0, 64) }

// brief shows a number with no exponent and at least two significant digits.
func brief(v float64) string {
	if v <= 0 {
		return "0"
	}
	const roundsUp = 0.995 // 0.996 is shown as 1.0
	return strconv.FormatFloat(v, 'f', max(0, 1-int(math.Floor(math.Log10(v/roundsUp)))), 64)
}

// percent keeps 0% and 100% for none and all.
func percent(share float64) string {
	switch {
	case share > 0 && share < 0.01:
		return "<1%"
	case share > 0.99 && share < 1:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
