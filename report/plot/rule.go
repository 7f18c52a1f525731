package plot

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
