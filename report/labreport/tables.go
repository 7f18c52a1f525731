package labreport

import (
	"math"
	"regexp"
	"slices"

	"gdlab/optim"
	"gdlab/report/labtables"
	"gdlab/report/table"
	"gdlab/report/typeset"
	"gdlab/results"
)

// labTable adds one of the tables that the terminal shows too, with its notation set as in the text around it.
func (r report) labTable(label string, t table.Table, caption ...markup) {
	loneA, power := regexp.MustCompile(`(^|[ (/2])a\b`), regexp.MustCompile(`([0-9.]+)e\+?(-?)0*([0-9]+)`)
	set := func(text string) string {
		text = loneA.ReplaceAllString(string(typeset.Variables(text)), `$1\emph{a}`)
		return power.ReplaceAllString(text, `$${$1 × 10^{$2$3}}$$`)
	}
	t.Caption, t.Notes = string(sentences(caption...)), each(t.Notes, set)
	for i, c := range t.Columns {
		t.Columns[i].Title, t.Columns[i].Group = set(c.Title), set(c.Group)
	}
	for _, cells := range slices.Concat(t.Rows, t.Footer) {
		for i, cell := range cells {
			cells[i].Text = set(cell.Text)
		}
	}
	r.MarkupTable(label, t)
}

// boldFastest explains the marks in a table of steps, if it has any.
func boldFastest(t results.StepTable) markup {
	return when(slices.ContainsFunc(cellsOf(t), converged), `Bold marks the fastest run of a column.`)
}

// row returns a table's row of markup.
func row(cells ...markup) table.Row {
	return each(cells, func(text markup) table.Cell { return table.Cell{Text: string(text)} })
}

// numberCell writes a number for a table, or a dash if there is none.
func numberCell(v float64, digits int) markup {
	return either(math.IsNaN(v), "–", "$"+rounded(v, digits)+"$")
}

func stepCell(cell optim.Cell) markup { return markup(labtables.Cell(cell).Text) }

func outcomeCell(t results.Trial) table.Cell { return labtables.Cell(t.Cell()) }
