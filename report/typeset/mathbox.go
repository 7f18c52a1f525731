package typeset

import "strings"

// axis returns the height of a minus sign, on which fractions and delimiters are centred.
func (m mathStyle) axis() float64 { return 0.313 * m.size }

// stroke returns the thickness of a fraction's bar.
func (m mathStyle) stroke() float64 { return 0.05 * m.size }

func (m mathStyle) scripted(base, upper, lower box) box {
	x := base.width
	up := max(0.38*m.size, base.above-0.42*m.size, upper.below+0.14*m.size)
	down := max(0.17*m.size, base.below-0.1*m.size)
	if upper.width > 0 && lower.width > 0 {
		down = max(down, lower.above+upper.below+0.14*m.size-up)
	}
	if upper.width > 0 {
		base.put(upper, x+0.02*m.size, -up)
	}
	if lower.width > 0 {
		base.put(lower, x, down)
	}
	if base.width > x {
		base.width += 0.04 * m.size
	}
	return base
}

func (m mathStyle) fraction(numerator, denominator box) box {
	margin, gap, up, down := 0.1*m.size, 0.1*m.size, 0.0, 0.0
	if m.display {
		gap, up, down = 0.17*m.size, 0.72*m.size, 0.68*m.size // neighbouring fractions share their baselines
	}
	width := max(numerator.width, denominator.width) + 2*margin
	var b box
	b.put(numerator, margin+(width-numerator.width)/2, -max(up, m.axis()+gap+numerator.below))
	b.put(rule(width, m.stroke()), margin, m.stroke()/2-m.axis())
	b.put(denominator, margin+(width-denominator.width)/2, max(down, gap+denominator.above-m.axis()))
	b.width += margin
	return b
}

func (m mathStyle) root(inner box) box {
	em, t := m.size, m.stroke()
	top, foot := -max(inner.above, 0.62*em)-0.14*em-t, max(inner.below, 0.08*em)
	sign := 0.62 * em
	end, hook := sign+inner.width+0.12*em, foot-0.48*em
	b := box{width: end + 0.05*em, above: t - top, below: foot}
	b.add(unseen{m.style, "√"}, 0, 0)
	b.add(polygon{
		{X: 0.03 * em, Y: hook + 0.08*em}, {X: 0.19 * em, Y: hook}, {X: 0.335 * em, Y: foot - 0.14*em}, {X: sign - t, Y: top},
		{X: end, Y: top}, {X: end, Y: top + t}, {X: sign - 0.25*t, Y: top + t},
		{X: 0.34 * em, Y: foot}, {X: 0.295 * em, Y: foot}, {X: 0.115 * em, Y: hook + 0.08*em}, {X: 0.045 * em, Y: hook + 0.115*em},
	}, 0, 0)
	b.put(inner, sign+0.04*em, 0)
	return b
}

func (m mathStyle) delimited(left string, inner box, right string) box {
	reach := max(inner.above-m.axis(), inner.below+m.axis()) + 0.08*m.size
	b := m.delimiter(left, reach)
	b.append(inner)
	b.append(m.delimiter(right, reach))
	return b
}

// delimiter returns symbol stretched to reach this far above and below the axis.
func (m mathStyle) delimiter(symbol string, reach float64) box {
	if symbol == "" {
		return box{}
	}
	ink := m.face.Ink([]rune(symbol)[0])
	growth := 2 * reach / ((ink.Above + ink.Below) * m.size)
	if growth <= 1.15 {
		return m.symbol(symbol)
	}
	if strings.ContainsAny(symbol, "[]⌈⌉⌊⌋") {
		return m.bracket(symbol, reach)
	}
	s := m.scaled(1 + 0.12*(growth-1)) // a little wider too, or it would look starved
	factor := growth * m.size / s.size
	b := box{width: s.face.Width(symbol, s.size), above: reach + m.axis(), below: reach - m.axis()}
	b.add(tall{run{s, s.face.Clean(symbol)}, factor}, 0, b.below-ink.Below*s.size*factor)
	return b
}

// bracket draws a square delimiter from rules, as stretching it would thicken its arms.
func (m mathStyle) bracket(symbol string, reach float64) box {
	t, arm, margin := 1.1*m.stroke(), 0.24*m.size, 0.1*m.size
	b := box{width: arm + 2*margin, above: reach + m.axis(), below: reach - m.axis()}
	b.add(unseen{m.style, symbol}, 0, 0)
	stem := margin
	if kindOf(symbol) == closing {
		stem += arm - t
	}
	b.add(fill{t, b.height(), black}, stem, -b.above)
	if !strings.ContainsAny(symbol, "⌊⌋") {
		b.add(fill{arm, t, black}, margin, -b.above)
	}
	if !strings.ContainsAny(symbol, "⌈⌉") {
		b.add(fill{arm, t, black}, margin, b.below-t)
	}
	return b
}

// matrix sets rows of cells in columns, centred on the axis.
func (m mathStyle) matrix(rows [][][]atom) box {
	var widths []float64
	for _, row := range rows {
		for j, cell := range row {
			if j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], m.joined(cell).width)
		}
	}
	var all box
	for i, row := range rows {
		line, x := box{above: 0.76 * m.size, below: 0.2 * m.size}, 0.0
		for j, cell := range row {
			b := m.joined(cell)
			line.put(b, x+(widths[j]-b.width)/2, 0)
			x += widths[j] + m.size
		}
		all.stack(line, float64(min(i, 1))*0.5*m.size)
	}
	margin := 0.2 * m.size
	var b box
	b.put(all, margin, -all.below/2-m.axis())
	b.width += margin
	return b
}

// formula sets displayed mathematics, smaller than the text if it would not fit in width otherwise.
func (d *Document) formula(text Markup, width float64) box {
	for m := (mathStyle{style: body, display: true}); ; m.size *= 0.95 {
		s := d.scan(text)
		b := m.row(s)
		if s.rest != "" {
			s.fail("unmatched ending")
		}
		if b.width <= width {
			return b
		}
	}
}
