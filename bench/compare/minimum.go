package compare

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"gdlab/optim"
	"gdlab/results"
)

// minimumTest tells a minimum from the other places where the gradient is small:
// a saddle, an inflection, a peak, a plateau, or a slope that levels off for ever.
type minimumTest struct {
	problem  *optim.Problem
	start    []float64
	startF   float64
	distance float64 // the problem's scale of length
	passed   []float64
}

func newMinimumTest(p *optim.Problem, distance float64) minimumTest {
	start := p.Settings().Start
	return minimumTest{problem: p, start: start, startF: p.F(start), distance: distance}
}

// holds reports whether x is at a minimum. The Hessian alone cannot say: it is
// positive just short of an inflection, and zero at the minimum of x⁴. So this
// walks out from x both ways along each of its eigenvectors.
func (t *minimumTest) holds(x []float64) bool {
	if t.passed != nil && floats.Distance(x, t.passed, 2) < 1e-5*t.distance {
		return true // most runs end in one place
	}
	n, hessian := len(x), t.problem.Hessian(x)
	directions := mat.NewDense(n, n, nil)
	var eigen mat.EigenSym
	if results.Finite(floats.Sum(hessian)) && eigen.Factorize(mat.NewSymDense(n, hessian), true) {
		eigen.VectorsTo(directions)
	} else { // a kink; the axes must do
		for i := range n {
			directions.Set(i, i, 1)
		}
	}
	slope := floats.Norm(t.problem.Gradient(x), 2)
	reach := 2 * max(t.distance, floats.Distance(x, t.start, 2))
	curved := false
	for i := range n {
		ahead, behind := t.walk(x, mat.Col(nil, i, directions), reach, slope), t.walk(x, mat.Col(nil, i, directions), -reach, slope)
		if ahead == falls || behind == falls {
			return false
		}
		curved = curved || ahead == rises && behind == rises
	}
	if curved {
		t.passed = x
	}
	return curved
}

// ground is what a walk from a point meets.
type ground int

const (
	level ground = iota // as along the floor of a valley of minima
	rises
	falls
)

// walk looks at f at doubling distances up to reach. Near a minimum f is convex,
// so before it rises it can fall by no more than the slope at x allows.
func (t *minimumTest) walk(x, direction []float64, reach, slope float64) ground {
	const looks = 48
	points := make([][]float64, len(x))
	for j := range points {
		points[j] = make([]float64, looks+1)
		for k := range looks {
			points[j][k] = x[j] + math.Ldexp(reach*direction[j], k+1-looks)
		}
		points[j][looks] = x[j]
	}
	values := t.problem.Values(points)
	f, found := values[looks], level
	noise := 1e-14 * (math.Abs(f) + min(math.Abs(t.startF), 100) + slope*floats.Norm(x, 2))
	for k, v := range values[:looks] {
		switch drop := f - v; {
		case drop < -noise:
			return rises
		case !(drop <= noise+2*slope*math.Abs(math.Ldexp(reach, k+1-looks))): // or f is NaN there
			return falls
		case drop > noise:
			found = falls
		}
	}
	return found
}
