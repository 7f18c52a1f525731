package runs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gdlab/optim"
	"gdlab/report/phrase"
	"gdlab/report/table"
	"gdlab/results"
)

// SweepFacts describes a sweep and, if it has finished, its outcomes.
func SweepFacts(s results.Sweep) []Fact {
	facts := problemFacts(s.Settings, s.Grid.Names())
	for _, axis := range s.Grid {
		facts = append(facts, Fact{"swept", axisSummary(axis)})
	}
	if !s.Shard.Whole() {
		facts = append(facts, Fact{"shard", fmt.Sprintf("%v of a grid of %s; what follows is for this shard alone", s.Shard, phrase.Count(s.Grid.Cells(), "cell"))})
	}
	if s.Summary == nil {
		return facts
	}
	sum := s.Summary
	facts = append(facts, Fact{"cells", strconv.Itoa(sum.Cells)})
	for outcome, count := range [...]int{optim.Converged: sum.Converged, optim.Capped: sum.Capped, optim.Oscillating: sum.Oscillating, optim.Diverged: sum.Diverged} {
		facts = append(facts, Fact{optim.Outcome(outcome).String(), share(count, sum.Cells)})
	}
	if best := sum.Fastest; best != nil {
		text := phrase.Count(best.Steps, "step") + " at " + assignments(best.Params)
		if best.Ties > 0 {
			text += ", and in " + phrase.Count(best.Ties, "other cell")
		}
		facts = append(facts, Fact{"fastest", text}, Fact{"it ended at", "x = " + point(best.X) + ", f = " + rounded(best.F)})
	}
	return facts
}

func axisSummary(axis results.Axis) string {
	const mostListed = 8
	if len(axis.Values) > mostListed {
		return fmt.Sprintf("%s: %d values from %s to %s", axis.Name, len(axis.Values), exact(slices.Min(axis.Values)), exact(slices.Max(axis.Values)))
	}
	values := make([]string, len(axis.Values))
	for i, v := range axis.Values {
		values[i] = exact(v)
	}
	return axis.Name + ": " + strings.Join(values, ", ")
}

// SummaryTable is the counts of a finished sweep as one row.
func SummaryTable(s results.SweepSummary) table.Table {
	var row table.Row
	for _, count := range []int{s.Cells, s.Converged, s.Capped, s.Oscillating, s.Diverged} {
		row = append(row, table.Cell{Text: strconv.Itoa(count)})
	}
	return table.Table{Columns: table.Columns("cells", "converged", "capped", "oscillating", "diverged"), Rows: []table.Row{row}}
}

// FitsScreen reports whether a sweep is small enough for [CellTable].
func FitsScreen(s results.Sweep) bool { return s.Shard.Whole() && s.Grid.Cells() <= 64 }

// CellTable lists every cell of a finished sweep, with the fastest marked.
func CellTable(s results.Sweep, cells results.Cells) table.Table {
	t := table.Table{Columns: table.Columns(slices.Concat(s.Grid.Names(), CellColumns())...)}
	t.Columns[len(s.Grid)].Align = table.Left
	for i, cell := range cells {
		var row table.Row
		for _, v := range s.Grid.At(i) {
			row = append(row, table.Cell{Text: exact(v)})
		}
		fastest := cell.Outcome() == optim.Converged && cell.Steps() == s.Summary.Fastest.Steps
		t.Rows = append(t.Rows, append(row, table.Cell{Text: cell.Outcome().String()}, table.Cell{Text: strconv.Itoa(cell.Steps()), Mark: fastest}))
	}
	return t
}
