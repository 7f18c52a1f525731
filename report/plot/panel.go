package plot

import (
	"io"

	"github.com/golang/freetype/truetype"
	"github.com/wcharczuk/go-chart/v2"
	"github.com/wcharczuk/go-chart/v2/drawing"
)

// Panel is one pair of axes and what is drawn on them.
type Panel struct {
	Title string
	X, Y  Axis
	// Equal gives both axes the same scale, by widening the range of one.
	Equal  bool
	Layers []Layer // from back to front; notes go over all others
}

// Add appends layers to the panel.
func (p *Panel) Add(layers ...Layer) { p.Layers = append(p.Layers, layers...) }

// Layer is something drawn on a panel. The package comment lists the kinds.
type Layer interface {
	// extend adds the values that the axes must show.
	extend(x, y *extent)
	draw(v *view)
	legend() []entry
}

// view is a panel placed in a figure.
type view struct {
	Panel
	canvas
	frame          rect
	fitX, fitY     scale // before Equal widens one of them
	x, y           scale
	xTicks, yTicks []tick
	bar            *colorBar // of the panel's Map, if it has one
	notes          []Note
	inked          [][]point // what notes should keep clear of
}

func newView(p Panel) *view {
	v := &view{Panel: p}
	x, y := newExtent(p.X), newExtent(p.Y)
	for _, layer := range p.Layers {
		layer.extend(x, y)
		if m, ok := layer.(Map); ok {
			v.bar = &colorBar{scale: newExtent(m.Scale).scale()}
		}
	}
	v.fitX, v.fitY = x.scale(), y.scale()
	return v
}

// setFrame places the panel and chooses its ticks.
func (v *view) setFrame(frame rect) {
	v.frame, v.x, v.y = frame, v.fitX, v.fitY
	v.x.from, v.x.to = frame.left, frame.right
	v.y.from, v.y.to = frame.bottom, frame.top
	if v.Equal && !v.X.Log && !v.Y.Log {
		density := max(v.x.density(), v.y.density())
		v.x.widen(density)
		v.y.widen(density)
	}
	v.xTicks, v.yTicks = v.x.ticks(true), v.y.ticks(false)
	if v.bar != nil {
		v.bar.setFrame(frame)
	}
}

// Lengths around a frame.
const (
	tickLength = 2.5
	tickGap    = tickLength + 2 // from the frame to a tick's label
	labelRoom  = labelSize + 4  // across an axis label
	edgeRoom   = 2
)

// margins returns the room that the panel needs on each side of its frame.
func (v *view) margins() rect {
	m := rect{
		left:   edgeRoom + tickGap + widestLabel(v.yTicks),
		top:    edgeRoom + tickSize/2,
		right:  edgeRoom,
		bottom: edgeRoom + tickGap + tickSize,
	}
	if len(v.xTicks) == 0 && v.X.Label == "" {
		m.bottom = edgeRoom
	}
	if v.Title != "" {
		m.top = edgeRoom + titleSize + 4
	}
	if v.X.Label != "" {
		m.bottom += labelRoom
	}
	if v.Y.Label != "" {
		m.left += labelRoom
	}
	if v.bar != nil {
		m.right += v.bar.width()
	}
	for _, t := range v.xTicks {
		m.left = max(m.left, edgeRoom+v.frame.left-(t.place-t.width()/2))
		m.right = max(m.right, edgeRoom+t.place+t.width()/2-v.frame.right)
	}
	return m
}

func (v *view) at(x, y float64) point { return point{v.x.place(x), v.y.place(y)} }

// render draws the panel as a go-chart chart whose series are the layers.
func (v *view) render(r *renderer) error {
	v.canvas = newCanvas(r, v.frame)
	unseen := chart.Style{FillColor: drawing.ColorTransparent, StrokeColor: drawing.ColorTransparent}
	background := unseen
	background.Padding = chart.Box{Left: v.box.Left, Top: v.box.Top, IsSet: true}
	c := chart.Chart{
		Width: v.box.Right, Height: v.box.Bottom,
		Background: background, Canvas: unseen,
		Font:           new(truetype.Font), // or go-chart parses its own, which the renderer never uses
		XAxis:          chart.XAxis{Style: chart.Hidden(), Range: v.xRange},
		YAxis:          chart.YAxis{Style: chart.Hidden(), Range: v.yRange},
		YAxisSecondary: chart.HideYAxis(),
		Series:         []chart.Series{chartSeries(v.drawGrid)},
		Elements: []chart.Renderable{func(chart.Renderer, chart.Box, chart.Style) {
			v.drawAxes()
			v.drawNotes()
		}},
	}
	for _, layer := range v.Layers {
		c.Series = append(c.Series, chartSeries(func() { layer.draw(v) }))
	}
	return c.Render(func(int, int) (chart.Renderer, error) { return r, nil }, io.Discard)
}

// chartSeries is a chart.Series that draws itself.
type chartSeries func()

func (chartSeries) GetName() string           { return "" }
func (chartSeries) GetYAxis() chart.YAxisType { return chart.YAxisPrimary }
func (chartSeries) GetStyle() chart.Style     { return chart.Style{} }
func (chartSeries) Validate() error           { return nil }

func (draw chartSeries) Render(chart.Renderer, chart.Box, chart.Range, chart.Range, chart.Style) {
	draw()
}

var (
	axisStyle = Style{Color: 0x333333, Width: 0.5}
	gridStyle = Style{Color: 0xe8e8e8, Width: 0.4}
)

func (v *view) drawGrid() {
	for _, layer := range v.Layers {
		if _, ok := layer.(Contours); ok {
			return // level curves are lines enough
		}
	}
	for _, t := range v.xTicks {
		if !t.minor {
			v.line(gridStyle, point{t.place, v.frame.top}, point{t.place, v.frame.bottom})
		}
	}
	for _, t := range v.yTicks {
		if !t.minor {
			v.line(gridStyle, point{v.frame.left, t.place}, point{v.frame.right, t.place})
		}
	}
}

func (t tick) length() float64 {
	if t.minor {
		return tickLength * 0.55
	}
	return tickLength
}

func (v *view) drawAxes() {
	f := v.frame
	v.line(axisStyle, f.outline()...)
	for _, t := range v.xTicks {
		v.line(axisStyle, point{t.place, f.bottom}, point{t.place, f.bottom + t.length()})
	}
	for _, t := range v.yTicks {
		v.line(axisStyle, point{f.left, t.place}, point{f.left - t.length(), t.place})
	}
	centre := (f.left + f.right) / 2
	v.text(shorten(v.Title, titleSize, f.width()+2*edgeRoom), point{centre, f.top - 5}, titleSize, alignCentre, Black)
	baseline := f.bottom + tickGap + tickSize - 0.5
	for _, t := range v.xTicks {
		t.drawLabel(v.canvas, point{t.place, baseline}, alignCentre)
	}
	v.text(shorten(v.X.Label, labelSize, f.width()), point{centre, baseline + labelRoom - 1}, labelSize, alignCentre, Black)
	for _, t := range v.yTicks {
		t.drawLabel(v.canvas, point{f.left - tickGap, t.place + midline*tickSize}, alignRight)
	}
	labelAt := point{f.left - tickGap - widestLabel(v.yTicks) - 5, (f.top + f.bottom) / 2}
	v.textUpward(shorten(v.Y.Label, labelSize, f.height()+2*edgeRoom), labelAt, labelSize)
	if v.bar != nil {
		v.bar.draw(v.canvas)
	}
}

// drawLine draws the part of a line that lies in the frame.
func (v *view) drawLine(line []point, s Style) {
	if s.Dash == NoLine {
		return
	}
	pieces := v.frame.clip(line)
	count := 0
	for i := range pieces {
		pieces[i] = thin(pieces[i])
		count += len(pieces[i])
	}
	if count > 2000 {
		pieces = withoutRepeats(pieces)
	}
	for _, piece := range pieces {
		if v.bar != nil && s.Color != White { // a white edge sets a line off from any colour of a map
			v.line(Style{Color: White, Width: s.width() + 1}, piece...)
		}
	}
	for _, piece := range pieces {
		v.line(s, piece...)
	}
	v.inked = append(v.inked, pieces...)
}

// drawMarkers draws the markers that lie in the frame and are not hidden by an earlier one.
func (v *view) drawMarkers(points []point, s Style) {
	if s.Marker == NoMarker {
		return
	}
	var shown []point
	seen := map[[2]int32]bool{}
	for _, p := range points {
		if cell := p.snap(s.size() / 5); v.frame.grow(grain).holds(p) && !seen[cell] {
			seen[cell] = true
			shown = append(shown, p)
			v.inked = append(v.inked, []point{{p.x - 2, p.y - 2}, {p.x + 2, p.y + 2}})
		}
	}
	if v.bar != nil && s.Color != White && s.Marker != Ring && s.Marker != Star {
		v.markers(shown, Style{Color: White, Marker: s.Marker, Size: s.size() + 1.2, Width: s.width() + 1})
	}
	v.markers(shown, s)
}
