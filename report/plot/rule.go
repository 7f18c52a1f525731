package plot

// ruleStyle is the default style of Vertical and Horizontal.
var ruleStyle = Style{Color: 0x555555, Dash: Dashed, Width: 0.7}

// Vertical marks a value of x with a line.
type Vertical struct {
	Name  string // for the legend
	X     float64
	Style Style // default: dashed grey
}

func (l Vertical) extend(x, _ *extent) { x.add(l.X) }

func (l Vertical) legend() []entry { return []entry{{name: l.Name, style: l.Style.or(ruleStyle)}} }

func (l Vertical) draw(v *view) {
	x := v.x.place(l.X)
	v.drawLine([]point{{x, v.frame.top}, {x, v.frame.bottom}}, l.Style.or(ruleStyle))
}

// Horizontal marks a value of y with a line.
type Horizontal struct {
	Name  string // for the legend
	Y     float64
	Style Style // default: dashed grey
}

func (l Horizontal) extend(_, y *extent) { y.add(l.Y) }

func (l Horizontal) legend() []entry { return []entry{{name: l.Name, style: l.Style.or(ruleStyle)}} }

func (l Horizontal) draw(v *view) {
	y := v.y.place(l.Y)
	v.drawLine([]point{{v.frame.right, y}, {v.frame.left, y}}, l.Style.or(ruleStyle))
}

// Rug marks values of x that have no y, in a strip above the data.
type Rug struct {
	Name  string
	X     []float64
	Style Style // of the markers
}

func (r Rug) extend(x, y *extent) {
	x.add(r.X...)
	y.headroom = true
}

func (r Rug) legend() []entry {
	r.Style.Dash = NoLine
	return []entry{{name: r.Name, style: r.Style}}
}

func (r Rug) draw(v *view) {
	points := make([]point, len(r.X))
	for i, x := range r.X {
		points[i] = point{v.x.place(x), v.frame.top + 4.5}
	}
	v.drawMarkers(points, r.Style)
}
