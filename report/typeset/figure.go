package typeset

import (
	"github.com/jung-kurt/gofpdf"

	"gdlab/report/plot"
)

// Drawing draws a figure into a rectangle of the current page, given by its top left corner and size in points.
// It must set every colour, line and font that it uses.
type Drawing func(pdf *gofpdf.Fpdf, x, y, width, height float64)

// Figure adds a numbered figure, [TextWidth] wide. To fill a page, its height may change by up to an eighth.
func (d *Document) Figure(label string, height float64, drawing Drawing, caption ...Markup) {
	const gap = 5
	name := "Figure " + d.next("figure")
	label = d.define(label, name)
	d.add(func(g *galley) {
		text := d.caption(name, Join(caption...))
		height := min(height, g.pageHeight-gap-text.height())
		g.float(float{height: height + gap + text.height(), give: height / 8, set: func(extra float64) box {
			b := box{below: height + extra}
			b.add(picture{TextWidth, height + extra, drawing}, 0, 0)
			b.stack(text, gap)
			return anchored(b, label)
		}})
	})
}

// Plot adds a plot as a numbered figure.
func (d *Document) Plot(label string, figure plot.Figure, caption ...Markup) {
	figure.Width = TextWidth
	_, height := figure.Size()
	d.Figure(label, height, func(pdf *gofpdf.Fpdf, x, y, _, height float64) {
		figure.Height = height
		figure.Draw(pdf, x, y)
	}, caption...)
}

// caption is centred if it fits on a line, and otherwise justified.
func (d *Document) caption(name string, text Markup) box {
	const inset = 12
	words := d.words(Textf(`\textbf{%v.} %v`, name, text), small)
	align := justified
	if width, _ := measure(words); width <= TextWidth-2*inset {
		align = centred
	}
	return stacked(setLines(words, small, TextWidth-2*inset, align)).shifted(inset)
}
