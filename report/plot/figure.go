package plot

// Figure is a grid of panels with frames of equal size, and their legend.
type Figure struct {
	Title   string // over all panels; a figure with a caption needs none
	Panels  []Panel
	Columns int     // default: all panels in one row
	Width   float64 // default 450
	// Height includes the legend. By default it is what gives each frame the Aspect.
	Height float64
	Aspect float64 // a frame's height over its width; default 0.75, or 0.45 in one column
}

// Size returns the width and height of the figure.
func (f Figure) Size() (width, height float64) {
	l := f.layout()
	return l.width, l.height
}

// layout is a figure with everything in its place.
type layout struct {
	title         string
	width, height float64
	views         []*view
	legends       []placedLegend
}

type placedLegend struct {
	legend
	area   rect
	centre float64
}

const (
	panelGap   = 8
	leastFrame = 12 // a figure that is too small overflows rather than turn inside out
	titleRoom  = titleSize + 9
)

func (f Figure) layout() layout {
	l := layout{title: f.Title, width: positiveOr(f.Width, 450), height: positiveOr(f.Height, titleRoom)}
	if len(f.Panels) == 0 {
		return l
	}
	columns := len(f.Panels)
	if f.Columns > 0 {
		columns = min(columns, f.Columns)
	}
	margins := make([]rect, len(f.Panels))
	for _, p := range f.Panels {
		l.views = append(l.views, newView(p))
	}
	// Margins depend on the ticks, and ticks on the room that the margins leave.
	f.arrange(&l, columns, margins)
	for pass := range 3 {
		for i, v := range l.views {
			m := v.margins()
			if pass == 2 {
				m.left, m.right = max(m.left, margins[i].left), max(m.right, margins[i].right)
			}
			margins[i] = m
		}
		f.arrange(&l, columns, margins)
	}
	return l
}

// arrange places the frames and legends, given the margins of each panel.
func (f Figure) arrange(l *layout, columns int, margins []rect) {
	rows := (len(l.views) + columns - 1) / columns
	left, right := make([]float64, columns), make([]float64, columns)
	top, bottom, under := make([]float64, rows), make([]float64, rows), make([]float64, rows)
	for i, m := range margins {
		row, column := i/columns, i%columns
		left[column], right[column] = max(left[column], m.left), max(right[column], m.right)
		top[row], bottom[row] = max(top[row], m.top), max(bottom[row], m.bottom)
	}
	width := max((l.width-sum(left)-sum(right)-panelGap*float64(columns-1))/float64(columns), leastFrame)

	var shared legend
	own := make([]legend, len(l.views))
	legendRoom := positiveOr(f.Height, 400) / 3
	if canShareLegend(f.Panels) {
		shared = newLegend(entries(f.Panels...), l.width-2*edgeRoom, legendRoom)
	} else {
		for i, p := range f.Panels {
			own[i] = newLegend(entries(p), left[i%columns]+width+right[i%columns], legendRoom/float64(rows))
			under[i/columns] = max(under[i/columns], own[i].height())
		}
	}

	y := 0.0
	if f.Title != "" {
		y = titleRoom
	}
	around := y + sum(top) + sum(bottom) + sum(under) + panelGap/2*float64(rows-1) + shared.height()
	aspect := 0.75
	if columns == 1 {
		aspect = 0.45
	}
	l.height = positiveOr(f.Height, around+float64(rows)*width*positiveOr(f.Aspect, aspect))
	height := max((l.height-around)/float64(rows), leastFrame)

	l.legends = nil
	for row := range rows {
		x := 0.0
		y += top[row]
		for column := range min(columns, len(l.views)-row*columns) {
			frame := rect{x + left[column], y, x + left[column] + width, y + height}
			l.views[row*columns+column].setFrame(frame)
			area := rect{left: x, top: frame.bottom + bottom[row], right: frame.right + right[column]}
			l.legends = append(l.legends, placedLegend{own[row*columns+column], area, frame.left + width/2})
			x = area.right + panelGap
		}
		y += height + bottom[row] + under[row] + panelGap/2
	}
	area := rect{left: edgeRoom, top: y - panelGap/2, right: l.width - edgeRoom}
	l.legends = append(l.legends, placedLegend{shared, area, (left[0] + l.width - right[columns-1]) / 2})
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// draw is the one drawing code of every format.
func (l layout) draw(d device) error {
	c := newCanvas(&renderer{device: d}, rect{0, 0, l.width, l.height})
	l.drawTitle(c, l.title)
	for _, v := range l.views {
		if err := v.render(c.r); err != nil {
			return err
		}
	}
	for _, legend := range l.legends {
		legend.draw(c, legend.area, legend.centre)
	}
	return nil
}

func (l layout) drawTitle(c canvas, title string) {
	c.text(shorten(title, titleSize, l.width-2*edgeRoom), point{l.width / 2, titleSize + 3}, titleSize, alignCentre, Black)
}
