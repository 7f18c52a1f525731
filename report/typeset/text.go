package typeset

import (
	"slices"
	"strings"

	"gdlab/report/font"
)

const paragraphGap = 6

// Paragraph adds a justified paragraph: the parts that are not empty, joined by spaces.
func (d *Document) Paragraph(text ...Markup) {
	d.add(func(g *galley) { g.lines(d.lines(Join(text...), body, TextWidth, justified), paragraphGap) })
}

// List adds items with bullets, leaving out those that are empty.
func (d *Document) List(items ...Markup) {
	const indent = 18
	d.add(func(g *galley) {
		g.keep()
		for _, item := range items {
			if lines := indented(d.lines(item, body, TextWidth-indent, justified), indent); len(lines) > 0 {
				lines[0].marks = slices.Concat(body.text("•").shifted(indent/3).marks, lines[0].marks)
				g.lines(lines, paragraphGap/2)
			}
		}
	})
}

// Equation adds displayed mathematics, which is numbered if it has a label. It stays with the line before it.
func (d *Document) Equation(label string, formula Markup) {
	const numberRoom, gap = 28, 8
	var number string
	if label != "" {
		number = "(" + d.next("equation") + ")"
		d.define(label, number)
	}
	d.add(func(g *galley) {
		b := d.formula(formula, TextWidth-2*numberRoom)
		b = b.shifted((TextWidth - b.width) / 2)
		if label != "" {
			tag := body.text(number)
			b.put(tag, TextWidth-tag.width, 0)
			b = anchored(b, label)
		}
		g.keep()
		g.add(b, gap)
		g.skip(gap - 1)
	})
}

// Proposition adds a numbered statement with a short name.
func (d *Document) Proposition(label string, name Markup, text ...Markup) {
	number := "Proposition " + d.next("proposition")
	label = d.define(label, number)
	d.add(func(g *galley) {
		lines := d.lines(Textf(`\textbf{%v} (%v). \emph{%v}`, number, name, Join(text...)), body, TextWidth, justified)
		lines[0] = anchored(lines[0], label)
		g.lines(lines, 1.5*paragraphGap)
	})
}

// Proof adds the first paragraph of a proof. Its last paragraph, this one or a later, should end in \qed.
func (d *Document) Proof(text ...Markup) { d.Paragraph(`\emph{Proof.}`, Join(text...)) }

// Listing adds plain text in a fixed-width face on a grey ground. Long lines are folded.
func (d *Document) Listing(text string) {
	const padding, gap = 6, 7
	s := style{face: font.Mono, size: 8.2}
	columns := int((TextWidth - 2*padding) / s.face.Width("0", s.size))
	d.add(func(g *galley) {
		var lines []box
		for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
			for _, part := range fold([]rune(s.face.Clean(strings.TrimRight(line, "\r\n"))), columns) {
				b := s.text(part).shifted(padding)
				b.above, b.below = 0.73*s.leading(), 0.27*s.leading()
				lines = append(lines, b)
			}
		}
		if len(lines) == 0 {
			return
		}
		lines[0].above += padding / 2
		lines[len(lines)-1].below += padding / 2
		for i, line := range lines {
			lines[i] = shaded(line, TextWidth, grey(244))
		}
		g.keep()
		g.lines(lines, gap)
		g.skip(gap)
	})
}

// fold cuts a line to a number of columns, after a space where it can, and indents the parts after the first.
func fold(line []rune, columns int) []string {
	var parts []string
	for len(line) > columns {
		cut := columns
		for i := columns / 2; i < columns; i++ {
			if line[i] == ' ' {
				cut = i + 1
			}
		}
		parts = append(parts, string(line[:cut]))
		line = append([]rune("    "), line[cut:]...)
	}
	return append(parts, string(line))
}

// shaded returns b on a ground of the given width.
func shaded(b box, width float64, ground color) box {
	const overlap = 0.3 // or viewers show a pale seam between neighbours
	b.marks = slices.Insert(b.marks, 0, placed{y: -b.above, mark: fill{width, b.height() + overlap, ground}})
	return b
}
