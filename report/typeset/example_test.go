package typeset_test

import (
	"fmt"
	"io"

	"gdlab/report/table"
	"gdlab/report/typeset"
)

func Example() {
	doc := typeset.New(typeset.Info{Title: "One step is enough", Paper: typeset.A4})
	doc.Section("", "The best step size")
	doc.Paragraph(typeset.Textf(`On %v, \ref{steps} agrees with`, "my_function"))
	doc.Equation("best", `η = \frac{1}{λ}.`)
	doc.Table("steps", table.Table{
		Caption: "Steps to converge.",
		Columns: table.Columns("η", "steps"),
		Rows:    []table.Row{table.Cells("0.1", "40"), table.Cells("1", "1")},
	})
	fmt.Println(doc.Write(io.Discard))
	// Output: <nil>
}
