package plot

import "math"

// Series is a line through points, with a marker at each.
type Series struct {
	Name  string
	X, Y  []float64
	Style Style
	// Steps holds each y level until the next x, like a staircase.
	Steps bool
	// Loose keeps the series from widening the axes.
	Loose bool
	// Time says when each point appears in an animation, in ascending order.
	// Without it the series is there from the start.
	Time []float64
}

// Point returns a series of one marker.
func Point(name string, x, y float64, style Style) Series {
	style.Dash = NoLine
	if style.Marker == NoMarker {
		style.Marker = Dot
	}
	return Series{Name: name, X: []float64{x}, Y: []float64{y}, Style: style}
}

func (s Series) extend(x, y *extent) {
	if !s.Loose {
		x.add(s.X...)
		y.add(s.Y...)
	}
}

func (s Series) legend() []entry { return []entry{{name: s.Name, style: s.Style}} }

func (s Series) points(v *view) []point {
	points := make([]point, min(len(s.X), len(s.Y)))
	for i := range points {
		points[i] = v.at(s.X[i], s.Y[i])
	}
	return points
}

func (s Series) draw(v *view) { s.drawPoints(v, s.points(v)) }

func (s Series) drawPoints(v *view, points []point) {
	line := points
	if s.Steps && len(points) > 0 {
		line = []point{points[0]}
		for i, p := range points[1:] {
			line = append(line, point{p.x, points[i].y}, p)
		}
	}
	v.drawLine(line, s.Style)
	v.drawMarkers(points, s.Style)
}

// Curve is the graph of a function over the whole width of the panel. It does
// not widen the axes. F returns NaN where the curve has no value.
type Curve struct {
	Name  string
	F     func(x float64) float64
	Style Style
}

func (Curve) extend(_, _ *extent) {}

func (c Curve) legend() []entry { return []entry{{name: c.Name, style: c.Style}} }

func (c Curve) draw(v *view) {
	line := make([]point, int(3*v.frame.width())+2)
	for i := range line {
		x := v.x.value(float64(i) / float64(len(line)-1))
		line[i] = v.at(x, c.F(x))
	}
	v.drawLine(line, c.Style)
}

// Band shades the interval from Low to High along X.
type Band struct {
	Name         string
	X, Low, High []float64
	Color        Color // drawn translucent
}

// shade is the opacity of bands and spans.
const shade = 52

func (b Band) extend(x, y *extent) {
	x.add(b.X...)
	y.add(b.Low...)
	y.add(b.High...)
}

func (b Band) legend() []entry {
	return []entry{{name: b.Name, swatch: b.Color.opaque().WithAlpha(shade)}}
}

func (b Band) draw(v *view) {
	var piece ribbon
	flush := func() {
		if len(piece) == 1 { // an interval with no neighbour still shows, as a bar
			low, high := piece[0][0], piece[0][1]
			v.fill(rect{low.x - 1.5, high.y, low.x + 1.5, low.y}, b.Color.opaque().WithAlpha(shade))
		} else if len(piece) > 1 {
			v.ribbon(piece, b.Color.opaque().WithAlpha(shade))
		}
		piece = nil
	}
	for i := range min(len(b.X), len(b.Low), len(b.High)) {
		low, high := v.at(b.X[i], b.Low[i]), v.at(b.X[i], b.High[i])
		if !low.valid() || !high.valid() {
			flush()
			continue
		}
		low, high = v.frame.nearest(low), v.frame.nearest(high)
		if n := len(piece) - 1; n >= 0 && math.Abs(low.x-piece[n][0].x) < grain {
			piece[n][0].y, piece[n][1].y = max(piece[n][0].y, low.y), min(piece[n][1].y, high.y)
		} else {
			piece = append(piece, [2]point{low, high})
		}
	}
	flush()
}

// Span shades the whole height of the panel between two values of x, which may
// be infinite. It does not widen the axes.
type Span struct {
	Name     string
	From, To float64
	Color    Color // drawn translucent
}

func (Span) extend(_, _ *extent) {}

func (s Span) legend() []entry { return Band{Name: s.Name, Color: s.Color}.legend() }

func (s Span) draw(v *view) {
	from, to := v.x.place(clamp(s.From, -huge, huge)), v.x.place(clamp(s.To, -huge, huge))
	area := v.frame
	area.left, area.right = max(area.left, min(from, to)), min(area.right, max(from, to))
	if area.left < area.right {
		v.fill(area, s.Color.opaque().WithAlpha(shade))
	}
}

// ruleStyle is the default style of Vertical and Horizontal.
var ruleStyle = Style{Color: 0x555555, Dash: Dashed, Width: 0.7}

// Vertical marks a value of x with a line.
type Vertical struct {
	Name  string // for the legend
	Note  string // written beside the line
	X     float64
	Style Style // default: dashed grey
}

func (l Vertical) extend(x, _ *extent) { x.add(l.X) }

func (l Vertical) legend() []entry { return []entry{{name: l.Name, style: l.Style.or(ruleStyle)}} }

func (l Vertical) draw(v *view) {
	x := v.x.place(l.X)
	v.drawRule(point{x, v.frame.top}, point{x, v.frame.bottom}, l.Note, l.Style)
}

// Horizontal marks a value of y with a line.
type Horizontal struct {
	Name  string // for the legend
	Note  string // written beside the line
	Y     float64
	Style Style // default: dashed grey
}

func (l Horizontal) extend(_, y *extent) { y.add(l.Y) }

func (l Horizontal) legend() []entry { return []entry{{name: l.Name, style: l.Style.or(ruleStyle)}} }

func (l Horizontal) draw(v *view) {
	y := v.y.place(l.Y)
	v.drawRule(point{v.frame.right, y}, point{v.frame.left, y}, l.Note, l.Style)
}

func (v *view) drawRule(from, to point, note string, style Style) {
	style = style.or(ruleStyle)
	v.drawLine([]point{from, to}, style)
	n := placedNote{text: note, color: style.Color}
	for share := 0.02; share < 1; share += 0.12 {
		n.anchors = append(n.anchors, from.toward(to, share))
	}
	v.notes = append(v.notes, n)
}
