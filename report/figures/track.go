// Package figures makes the panels that show descent: paths on a curve or on
// level curves, f against step, and steps against one or two parameters.
//
// Each function returns a [plot.Panel] with labelled axes, which the caller may
// change or add layers to.
package figures

import (
	"context"
	"slices"

	"gdlab/optim"
	"gdlab/report/plot"
)

// Track is the part of a run's path that a picture can show.
type Track struct {
	Name  string     // for the legend
	Style plot.Style // default: plot.Nth of its place among the tracks

	Step, F []float64
	X1, X2  []float64 // the first two coordinates; X2 is nil in one dimension
	End     []float64 // all coordinates of the last iterate
}

// A track keeps its first fullSteps in full. After them it takes the run in
// stretches of a thousandth of its age, looking at up to about looks iterates of each.
const (
	fullSteps = 2048
	looks     = 256
)

// Trace runs the problem and returns its track. Of a long run it keeps the
// iterates that outline the path: from each stretch the last, and those where f
// or a coordinate was seen to be extreme. A billion steps take under 100,000 points.
func Trace(ctx context.Context, p *optim.Problem) (Track, error) {
	batch, err := p.Batch()
	if err != nil {
		return Track{}, err
	}
	walk, err := batch.Walk(nil)
	if err != nil {
		return Track{}, err
	}
	var t Track
	var s stretch
	for step, maxIter := 0, p.Settings().MaxIter; ; {
		t.End = walk.X(0)
		s.add(sample{float64(step), walk.F(0), t.End[0], t.End[min(1, len(t.End)-1)]})
		width := 2 * step / fullSteps
		stride := width/looks | 1 // odd, to see both sides of a zigzag
		walk.Advance(min(stride, maxIter-step))
		ended := walk.Steps(0) == step
		if ended || s.length*stride >= width {
			s.moveTo(&t)
		}
		if err := ctx.Err(); ended || err != nil {
			return t, err
		}
		step = walk.Steps(0)
	}
}

// sample is an iterate's step, f and first two coordinates.
type sample [4]float64

// stretch holds the samples worth keeping of some consecutive iterates.
type stretch struct {
	length          int
	last            sample
	lowest, highest [3]sample
}

func (s *stretch) add(next sample) {
	s.last = next
	for i, v := range s.last[1:] {
		if s.length == 0 || v < s.lowest[i][i+1] {
			s.lowest[i] = s.last
		}
		if s.length == 0 || v > s.highest[i][i+1] {
			s.highest[i] = s.last
		}
	}
	s.length++
}

func (s *stretch) moveTo(t *Track) {
	kept := append(slices.Concat(s.lowest[:], s.highest[:]), s.last)
	slices.SortFunc(kept, func(a, b sample) int { return int(a[0] - b[0]) })
	for _, k := range slices.CompactFunc(kept, func(a, b sample) bool { return a[0] == b[0] }) {
		t.Step, t.F, t.X1 = append(t.Step, k[0]), append(t.F, k[1]), append(t.X1, k[2])
		if len(t.End) > 1 {
			t.X2 = append(t.X2, k[3])
		}
	}
	s.length = 0
}

// series returns y against x in the style of the i-th track.
func (t Track) series(i int, x, y []float64) plot.Series {
	style := t.Style
	if style == (plot.Style{}) {
		style = plot.Nth(i)
	}
	return plot.Series{Name: t.Name, X: x, Y: y, Time: t.Step, Style: style}
}
