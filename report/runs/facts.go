// Package runs lays out single runs, sweeps and the store's own records for
// the terminal, and streams iterates and cells as rows.
package runs

import (
	"fmt"
	"io"
	"maps"
	"strings"

	"gdlab/optim"
	"gdlab/report/describe"
	"gdlab/report/phrase"
)

// Fact is a labelled line of a summary.
type Fact struct{ Label, Text string }

// Write prints facts one to a line, their texts aligned.
func Write(w io.Writer, facts ...Fact) error {
	var out strings.Builder
	for _, fact := range facts {
		fmt.Fprintf(&out, "%-12s %s\n", fact.Label, phrase.OneLine(fact.Text))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// problemFacts describes settings, leaving out the parameters that are swept.
func problemFacts(s optim.Settings, swept []string) []Fact {
	method := s.Method
	if s.Rule != "" {
		method += " (from a file)"
	}
	facts := []Fact{{"objective", s.Objective}, {"method", method}}
	fixed := maps.Clone(s.Params)
	for _, name := range swept {
		delete(fixed, name)
	}
	if len(fixed) > 0 {
		facts = append(facts, Fact{"parameters", assignments(fixed)})
	}
	return append(facts, Fact{"start", point(s.Start)}, Fact{"stop", stopRule(s.Stop, *s.Threshold, s.Streak, s.MaxIter)})
}

func stopRule(measure optim.Measure, threshold float64, streak, maxIter int) string {
	limit := "after " + phrase.Count(maxIter, "step")
	if threshold == 0 {
		return limit
	}
	rule := map[optim.Measure]string{optim.StopF: "f", optim.StopGrad: "‖∇f‖"}[measure] + " < " + exact(threshold)
	return rule + describe.Streak(streak) + ", or " + limit
}

func assignments(params map[string]float64) string {
	return strings.Join(describe.Assignments(params, exact), " ")
}
