package plot

import "math"

// point is a place in the figure, in points from its top left corner.
type point struct{ x, y float64 }

func (p point) valid() bool { return finite(p.x) && finite(p.y) }

// toward returns the point a share t of the way from p to q.
func (p point) toward(q point, t float64) point {
	return point{p.x + t*(q.x-p.x), p.y + t*(q.y-p.y)}
}

// snap returns the square of the given side that holds p.
func (p point) snap(side float64) [2]int32 {
	return [2]int32{int32(p.x / side), int32(p.y / side)}
}

type rect struct{ left, top, right, bottom float64 }

func (r rect) width() float64  { return r.right - r.left }
func (r rect) height() float64 { return r.bottom - r.top }

func (r rect) grow(by float64) rect {
	return rect{r.left - by, r.top - by, r.right + by, r.bottom + by}
}

func (r rect) holds(p point) bool {
	return p.x >= r.left && p.x <= r.right && p.y >= r.top && p.y <= r.bottom
}

func (r rect) nearest(p point) point {
	return point{clamp(p.x, r.left, r.right), clamp(p.y, r.top, r.bottom)}
}

func (r rect) outline() []point {
	return []point{{r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}, {r.left, r.top}}
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }

// clip returns the pieces of a line that lie in r. The line breaks at points
// that are not valid.
func (r rect) clip(line []point) [][]point {
	var pieces [][]point
	joined := false
	for i := 1; i < len(line); i++ {
		p, q, visible := r.clipSegment(line[i-1], line[i])
		switch {
		case !visible:
		case joined:
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], q)
		default:
			pieces = append(pieces, []point{p, q})
		}
		joined = visible && q == line[i]
	}
	return pieces
}

func (r rect) clipSegment(p, q point) (from, to point, visible bool) {
	if r.holds(p) && r.holds(q) {
		return p, q, true
	}
	if !p.valid() || !q.valid() {
		return p, q, false
	}
	if !cut(&p.x, &p.y, &q.x, &q.y, r.left, r.right) || !cut(&p.y, &p.x, &q.y, &q.x, r.top, r.bottom) {
		return p, q, false
	}
	return r.nearest(p), r.nearest(q), true
}

// cut shortens the segment from (u0, v0) to (u1, v1) to low ≤ u ≤ high, and
// reports whether anything is left.
func cut(u0, v0, u1, v1 *float64, low, high float64) bool {
	if max(*u0, *u1) < low || min(*u0, *u1) > high {
		return false
	}
	// Measuring from the nearer end keeps the precision when the other is far out.
	nearU, nearV, farU, farV := *u0, *v0, *u1, *v1
	if math.Abs(nearU) > math.Abs(farU) {
		nearU, nearV, farU, farV = farU, farV, nearU, nearV
	}
	move := func(u, v *float64) {
		if edge := clamp(*u, low, high); edge != *u {
			*u, *v = edge, nearV+(edge-nearU)/(farU-nearU)*(farV-nearV)
		}
	}
	move(u0, v0)
	move(u1, v1)
	return true
}

// grain is the size of the smallest detail worth drawing: a dot at 360 dpi.
const grain = 0.2

// thin drops, in place, the points of a line that do not change how it looks.
func thin(line []point) []point {
	// Within one narrow column, only the two ends and the two extremes show.
	kept := line[:0]
	for start := 0; start < len(line); {
		end, top, bottom := start, start, start
		for end+1 < len(line) && math.Abs(line[end+1].x-line[start].x) < grain {
			end++
			if line[end].y < line[top].y {
				top = end
			}
			if line[end].y > line[bottom].y {
				bottom = end
			}
		}
		last := -1
		for _, i := range [...]int{start, min(top, bottom), max(top, bottom), end} {
			if i != last {
				kept, last = append(kept, line[i]), i
			}
		}
		start = end + 1
	}
	return straighten(kept)
}

// straighten drops, in place, the points at which a line goes straight on.
func straighten(line []point) []point {
	const tolerance, reach = grain / 4, 16
	kept, from := line[:1], 0
	for to := 2; to < len(line); to++ {
		straight := to-from <= reach
		for i := from + 1; i < to && straight; i++ {
			straight = distanceSquared(line[i], line[from], line[to]) < tolerance*tolerance
		}
		if !straight {
			from = to - 1
			kept = append(kept, line[from])
		}
	}
	return append(kept, line[len(line)-1])
}

// distanceSquared measures from p to the segment from a to b.
func distanceSquared(p, a, b point) float64 {
	dx, dy, px, py := b.x-a.x, b.y-a.y, p.x-a.x, p.y-a.y
	if along, length := px*dx+py*dy, dx*dx+dy*dy; along >= length {
		px, py = px-dx, py-dy
	} else if along > 0 {
		px, py = px-along/length*dx, py-along/length*dy
	}
	return px*px + py*py
}

// withoutRepeats cuts out the segments that retrace an earlier one, as those of
// a long oscillation do.
func withoutRepeats(pieces [][]point) [][]point {
	var fresh [][]point
	seen := map[[2][2]int32]bool{}
	for _, piece := range pieces {
		start := 0
		for i := 1; i <= len(piece); i++ {
			if i < len(piece) {
				if key := [2][2]int32{piece[i-1].snap(grain), piece[i].snap(grain)}; !seen[key] {
					seen[key] = true
					continue
				}
			}
			if i-start > 1 {
				fresh = append(fresh, piece[start:i])
			}
			start = i
		}
	}
	return fresh
}
