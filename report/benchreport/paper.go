package benchreport

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/jung-kurt/gofpdf"

	"gdlab/report/table"
	"gdlab/report/typeset"
	"gdlab/results"
)

const (
	maxPaperCharts  = 600
	chartsPerFigure = 4
	maxPaperSteps   = 200
)

// WriteHistoryPaper writes a history as a PDF: a table of its steps, and a plot of
// each metric. It returns the number of metrics that did not fit.
func WriteHistoryPaper(w io.Writer, h *results.BenchHistory, paper typeset.Paper) (omitted int, err error) {
	first, last := h.Revisions[0], h.Revisions[len(h.Revisions)-1]
	span := fmt.Sprintf("%s (%s)", last.Name, last.Time.Format(time.DateOnly))
	if len(h.Revisions) > 1 {
		span = fmt.Sprintf("From %s (%s) to %s", first.Name, first.Time.Format(time.DateOnly), span)
	}
	doc := typeset.New(typeset.Info{Title: "Benchmark history", Byline: span, Paper: paper, Date: last.Time})

	doc.Section("", "Steps")
	found := stepTable(h)
	listing := typeset.Markup(`\ref{steps} lists the steps, newest first.`)
	if len(found.Rows) == 0 {
		listing = "This history has none."
	}
	doc.Paragraph(typeset.Textf(`A step is a significant change of more than %v from one commit to the next,
		or any change of an exact metric.`, tolerance(h.Tolerance)), listing)
	if len(found.Rows) > 0 {
		doc.Table("steps", found)
	}

	doc.Section("", "Trends")
	chosen, omitted := charts(h, maxPaperCharts)
	doc.Paragraph(`Each panel follows the median of one metric. The band is its 95% confidence interval, where a commit has
		the six samples that this takes. Metrics with a step come first, and those that are always zero are left out.`)
	if omitted > 0 {
		doc.Paragraph(typeset.Textf(`There is room for %v panels; the metrics beyond them (%v) are not drawn.`, maxPaperCharts, omitted))
	}
	painter := newPainter(h)
	for _, group := range groupBy(chosen, func(c chart) string { return c[0].Package }) {
		caption := typeset.Markup("Benchmarks by commit.")
		if pkg := group[0][0].Package; pkg != "" {
			caption = typeset.Textf(`Benchmarks of \code{%v} by commit.`, pkg)
		}
		for part := range slices.Chunk(group, chartsPerFigure) {
			figure := painter.figure(part)
			_, height := figure.Size()
			doc.Figure("", height, func(pdf *gofpdf.Fpdf, x, y, width, height float64) {
				figure.Width, figure.Height = width, height
				figure.Draw(pdf, x, y)
			}, caption)
		}
	}
	return omitted, doc.Write(w)
}

func stepTable(h *results.BenchHistory) table.Table {
	type step struct {
		trend *results.BenchTrend
		at    int
	}
	var found []step
	for i, trend := range h.Trends {
		for at, p := range trend.Points {
			if p.Step != "" {
				found = append(found, step{&h.Trends[i], at})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b step) int { return b.trend.Points[b.at].Revision - a.trend.Points[a.at].Revision })

	t := table.Table{
		Caption: "Where the level of a metric moved.",
		Columns: slices.Concat([]table.Column{words("commit"), words("benchmark"), words("unit")}, table.Columns("before", "after", "change"), []table.Column{words("verdict")}),
	}
	if len(found) > maxPaperSteps {
		t.Notes = []string{fmt.Sprintf("These are the latest %d of %d steps.", maxPaperSteps, len(found))}
		found = found[:maxPaperSteps]
	}
	machines := newPainter(h).machines
	for _, s := range found {
		trend, before, after := s.trend, s.trend.Points[s.at-1], s.trend.Points[s.at]
		name := trend.Benchmark.String()
		if len(machines) > 1 {
			name += " on " + trend.Machine
		}
		row := table.Cells(h.Revisions[after.Revision].Name, name, trend.Unit, withInterval(before.BenchEstimate, trend.Unit, trend.BenchUnit),
			withInterval(after.BenchEstimate, trend.Unit, trend.BenchUnit), percent(after.Change), string(after.Step))
		row[len(row)-1].Mark = after.Step == results.Regressed
		t.Rows = append(t.Rows, row)
	}
	return t
}
