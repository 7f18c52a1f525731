package plot

import (
	"image"
	"io"
	"math"

	"github.com/golang/freetype/truetype"
	"github.com/wcharczuk/go-chart/v2"
	"github.com/wcharczuk/go-chart/v2/drawing"
)

// unit is the number of go-chart's integer coordinates in a point.
const unit = 20

func units(points float64) int { return int(math.Round(points * unit)) }

// path is a set of lines, in units.
type path [][]image.Point

// device is an output format. Its coordinates are in units.
type device interface {
	// paint fills p and then strokes it with round caps and joins. Either colour may be transparent.
	paint(p path, style chart.Style)
	// text writes from a point on the baseline, turned clockwise about it.
	text(s string, at image.Point, style chart.Style)
	// picture fills a rectangle with an image, which draw makes at the size the device wants.
	picture(r image.Rectangle, draw func(width, height int) *image.Paletted)
}

// renderer is a chart.Renderer that draws on a device.
type renderer struct {
	device
	style chart.Style
	path  path
}

var _ chart.Renderer = (*renderer)(nil)

func (r *renderer) ResetStyle()                       { r.style = chart.Style{} }
func (r *renderer) SetClassName(name string)          { r.style.ClassName = name }
func (r *renderer) SetStrokeColor(c drawing.Color)    { r.style.StrokeColor = c }
func (r *renderer) SetFillColor(c drawing.Color)      { r.style.FillColor = c }
func (r *renderer) SetStrokeWidth(width float64)      { r.style.StrokeWidth = width }
func (r *renderer) SetStrokeDashArray(dash []float64) { r.style.StrokeDashArray = dash }
func (r *renderer) SetFontColor(c drawing.Color)      { r.style.FontColor = c }
func (r *renderer) SetFontSize(size float64)          { r.style.FontSize = size }
func (r *renderer) ClearTextRotation()                { r.style.TextRotationDegrees = 0 }

func (r *renderer) SetTextRotation(radians float64) {
	r.style.TextRotationDegrees = radians * 180 / math.Pi
}

// The resolution and the typeface are fixed, and the device does the saving.

func (r *renderer) GetDPI() float64        { return 72 * unit }
func (r *renderer) SetDPI(float64)         {}
func (r *renderer) SetFont(*truetype.Font) {}
func (r *renderer) Save(io.Writer) error   { return nil }

func (r *renderer) MoveTo(x, y int) { r.path = append(r.path, []image.Point{{x, y}}) }

func (r *renderer) LineTo(x, y int) {
	if len(r.path) == 0 {
		r.MoveTo(x, y)
		return
	}
	line := &r.path[len(r.path)-1]
	*line = append(*line, image.Pt(x, y))
}

func (r *renderer) Close() {
	first := r.path[len(r.path)-1][0]
	r.LineTo(first.X, first.Y)
}

// curveSegments is the number of straight lines that stand for a curve. The
// only curves in a figure are as small as markers.
const curveSegments = 20

func (r *renderer) QuadCurveTo(cx, cy, x, y int) {
	line := r.path[len(r.path)-1]
	from := line[len(line)-1]
	const n = curveSegments
	for i := 1; i <= n; i++ {
		a, b, c := (n-i)*(n-i), 2*i*(n-i), i*i
		r.LineTo((a*from.X+b*cx+c*x)/(n*n), (a*from.Y+b*cy+c*y)/(n*n))
	}
}

func (r *renderer) ArcTo(cx, cy int, rx, ry, start, delta float64) {
	for i := range curveSegments + 1 {
		sin, cos := math.Sincos(start + delta*float64(i)/curveSegments)
		r.LineTo(cx+int(math.Round(rx*cos)), cy+int(math.Round(ry*sin)))
	}
}

func (r *renderer) Circle(radius float64, x, y int) {
	r.MoveTo(x+int(math.Round(radius)), y)
	r.ArcTo(x, y, radius, radius, 0, 2*math.Pi)
}

func (r *renderer) Stroke()     { r.finish(drawing.Color{}, r.style.StrokeColor) }
func (r *renderer) Fill()       { r.finish(r.style.FillColor, drawing.Color{}) }
func (r *renderer) FillStroke() { r.finish(r.style.FillColor, r.style.StrokeColor) }

func (r *renderer) finish(fill, stroke drawing.Color) {
	style := r.style
	style.FillColor, style.StrokeColor = fill, stroke
	if len(r.path) > 0 && (fill.A > 0 || stroke.A > 0) {
		r.paint(r.path, style)
	}
	r.path = r.path[:0]
}

func (r *renderer) Text(body string, x, y int) { r.text(body, image.Pt(x, y), r.style) }

func (r *renderer) MeasureText(body string) chart.Box {
	return chart.Box{Right: units(textWidth(body, r.style.FontSize)), Bottom: units(r.style.FontSize)}
}
