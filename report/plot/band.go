package plot

import "math"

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
