// Package runs lays out single runs, sweeps and the store's own records for
// the terminal, and streams iterates and cells as rows.
package runs

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gdlab/optim"
	"gdlab/results"
)

// Fact is a labelled line of a summary.
type Fact struct{ Label, Text string }

// Write prints facts one to a line, their texts aligned.
func Write(w io.Writer, facts ...Fact) error {
	var out strings.Builder
	for _, fact := range facts {
		fmt.Fprintf(&out, "%-12s %s\n", fact.Label, oneLine(fact.Text))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// oneLine keeps a user's text from breaking a line or driving the terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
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
	limit := "after " + plural(maxIter, "step")
	if threshold == 0 {
		return limit
	}
	rule := map[optim.Measure]string{optim.StopF: "f", optim.StopGrad: "‖∇f‖"}[measure] + " < " + exact(threshold)
	if streak > 1 {
		rule += fmt.Sprintf(" at %d iterates in a row", streak)
	}
	return rule + ", or " + limit
}

func assignments(params map[string]float64) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(params)) {
		pairs = append(pairs, name+"="+exact(params[name]))
	}
	return strings.Join(pairs, " ")
}

// point shows a point, or the beginning of one in many dimensions.
func point[F ~float64](x []F) string {
	const mostShown = 10
	var coordinates []string
	for _, v := range x[:min(len(x), mostShown)] {
		coordinates = append(coordinates, rounded(v))
	}
	switch list := strings.Join(coordinates, ", "); {
	case len(x) == 1:
		return list
	case len(x) > mostShown:
		return fmt.Sprintf("(%s, … %d in all)", list, len(x))
	default:
		return "(" + list + ")"
	}
}

// exact shows a number with the fewest digits that read back as the same number.
func exact(v float64) string { return string(appendExact(nil, v)) }

func appendExact(text []byte, v float64) []byte { return strconv.AppendFloat(text, v, 'g', -1, 64) }

func rounded[F ~float64](v F) string {
	if !results.Number(v).Finite() {
		return "not finite"
	}
	return strconv.FormatFloat(float64(v), 'g', 8, 64)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
