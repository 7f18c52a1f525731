package typeset

import "slices"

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
		g.last().penalty = strandedLine / 4 // a proof follows
	})
}

// Proof adds the first paragraph of a proof. Its last paragraph, this one or a later, should end in \qed.
func (d *Document) Proof(text ...Markup) { d.Paragraph(`\emph{Proof.}`, Join(text...)) }
