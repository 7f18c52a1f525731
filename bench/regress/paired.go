package regress

import (
	"math"

	"gdlab/bench/internal/stats"
	"gdlab/results"
)

// pairedRow compares sides whose i-th samples were taken back to back. The machine's
// slow spells then cancel within each pair, where they would blur independent samples.
// It also returns the greatest worsening that the 95% interval of the change allows.
func (c contrast) pairedRow(tolerance, alpha float64) (row results.BenchRow, worst float64) {
	row = c.medians()
	if !c.exact() {
		// Unlike ratios, these shares of the sum stay finite when a sample is zero.
		shares := make([]float64, len(c.before))
		for i, before := range c.before {
			if after := c.after[i]; after != before {
				shares[i] = (after - before) / (math.Abs(after) + math.Abs(before))
			}
		}
		asChange := func(share float64) float64 {
			share = max(-1, min(share, 1))
			return 2 * share / (1 - share)
		}
		s := stats.Summary(shares)
		row.Change, row.P = results.Number(asChange(s.Center)), signTest(shares)
		switch c.unit.Better {
		case results.Lower:
			worst = asChange(s.Hi)
		case results.Higher:
			worst = -asChange(s.Lo)
		}
	}
	row.Verdict = c.verdict(row, tolerance, alpha)
	return row, worst
}

// signTest returns the chance that fair coins fall as unevenly as the signs of the differences.
func signTest(differences []float64) float64 {
	var up, down int
	for _, d := range differences {
		if d > 0 {
			up++
		} else if d < 0 {
			down++
		}
	}
	n := up + down
	logTerm, p := -float64(n)*math.Ln2, 0.0
	for k := range min(up, down) + 1 {
		p += 2 * math.Exp(logTerm)
		logTerm += math.Log(float64(n-k) / float64(k+1))
	}
	return min(p, 1)
}
