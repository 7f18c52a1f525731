package plot

import "math"

// Note is a few words beside a point, on the side where they cover the least.
// It is left out if the point is outside the panel.
type Note struct {
	X, Y  float64
	Text  string
	Color Color
}

func (Note) extend(_, _ *extent) {}
func (Note) legend() []entry     { return nil }

func (n Note) draw(v *view) {
	v.notes = append(v.notes, placedNote{n.Text, n.Color, []point{v.at(n.X, n.Y)}})
}

// placedNote is a text and the places that it may stand beside, best first.
type placedNote struct {
	text    string
	color   Color
	anchors []point
}

func (v *view) drawNotes() {
	var taken []rect
	for _, n := range v.notes {
		if n.text == "" || !v.frame.grow(grain).holds(n.anchors[0]) {
			continue
		}
		text := shorten(n.text, noteSize, v.frame.width()-4)
		box, free := v.placeNote(n.anchors, textWidth(text, noteSize), taken)
		if !free {
			continue
		}
		taken = append(taken, box)
		v.fill(box.grow(0.6), White.opaque().WithAlpha(205))
		v.text(text, point{box.left, box.top + (0.5+midline)*noteSize}, noteSize, alignLeft, n.color)
	}
}

// placeNote returns the box beside one of the anchors that crosses the fewest
// lines and markers, or false if each would cover an earlier note.
func (v *view) placeNote(anchors []point, width float64, taken []rect) (best rect, free bool) {
	const gap = 3.5
	inside := v.frame.grow(-1.5)
	least := math.Inf(1)
	for _, a := range anchors {
		for _, side := range [...]point{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1.4}, {0, 1.4}} {
			want := point{a.x + side.x*(gap+width/2) - width/2, a.y + side.y*(gap+noteSize)/2 - noteSize/2}
			at := rect{inside.left, inside.top, inside.right - width, inside.bottom - noteSize}.nearest(want)
			box := rect{at.x, at.y, at.x + width, at.y + noteSize}
			cost := math.Hypot(at.x-want.x, at.y-want.y)/4 + v.crossings(box.grow(1))
			for _, t := range taken {
				if box.left < t.right+2 && t.left < box.right+2 && box.top < t.bottom && t.top < box.bottom {
					cost = math.Inf(1)
				}
			}
			if cost < least {
				best, least = box, cost
			}
			if least == 0 {
				return best, true
			}
		}
	}
	return best, finite(least)
}

// crossings counts the drawn lines and markers that touch box.
func (v *view) crossings(box rect) (count float64) {
	for _, line := range v.inked {
		count += float64(len(box.clip(line)))
	}
	return count
}
