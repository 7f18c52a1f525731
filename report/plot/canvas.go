package plot

import (
	"github.com/wcharczuk/go-chart/v2"
	"github.com/wcharczuk/go-chart/v2/drawing"
)

// canvas draws shapes given in points with go-chart's primitives.
type canvas struct {
	r              *renderer
	box            chart.Box
	xRange, yRange chart.Range
}

// newCanvas returns a canvas whose ranges map the points of area to its units.
func newCanvas(r *renderer, area rect) canvas {
	box := area.box()
	return canvas{
		r:      r,
		box:    box,
		xRange: &chart.ContinuousRange{Min: area.left, Max: area.right, Domain: box.Width()},
		yRange: &chart.ContinuousRange{Min: area.top, Max: area.bottom, Domain: box.Height(), Descending: true},
	}
}

func (r rect) box() chart.Box {
	return chart.Box{Left: units(r.left), Top: units(r.top), Right: units(r.right), Bottom: units(r.bottom), IsSet: true}
}

// polyline is a chart.ValuesProvider.
type polyline []point

func (l polyline) Len() int                       { return len(l) }
func (l polyline) GetValues(i int) (x, y float64) { return l[i].x, l[i].y }

func (c canvas) line(s Style, points ...point) {
	if s.Dash != NoLine {
		chart.Draw.LineSeries(c.r, c.box, c.xRange, c.yRange, s.stroke(), polyline(points))
	}
}

// ribbon is a chart.BoundedValuesProvider: pairs of points, one above the other.
type ribbon [][2]point

func (r ribbon) Len() int { return len(r) }
func (r ribbon) GetBoundedValues(i int) (x, y0, y1 float64) {
	return r[i][0].x, r[i][0].y, r[i][1].y
}

func (c canvas) ribbon(r ribbon, fill drawing.Color) {
	chart.Draw.BoundedSeries(c.r, c.box, c.xRange, c.yRange, chart.Style{FillColor: fill}, r)
}

func (c canvas) fill(r rect, fill drawing.Color) {
	chart.Draw.Box(c.r, r.box(), chart.Style{FillColor: fill})
}

// Where text stands relative to its anchor, as a share of its width.
const (
	alignLeft   = 0
	alignCentre = 0.5
	alignRight  = 1
)

// text writes s with its baseline through at.
func (c canvas) text(s string, at point, size, align float64, color Color) {
	if s != "" {
		style := chart.Style{FontSize: size, FontColor: color.opaque()}
		chart.Draw.Text(c.r, s, units(at.x-align*textWidth(s, size)), units(at.y), style)
	}
}

// textUpward writes s from bottom to top, centred on at.
func (c canvas) textUpward(s string, at point, size float64) {
	if s != "" {
		style := chart.Style{FontSize: size, FontColor: Black.opaque(), TextRotationDegrees: 270}
		chart.Draw.Text(c.r, s, units(at.x), units(at.y+textWidth(s, size)/2), style)
	}
}
