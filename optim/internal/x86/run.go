package x86

import (
	"runtime"

	"gdlab/optim/internal/code"
	"gdlab/optim/internal/graph"
)

type executable struct {
	*mapping
	segments []segment
}

// Compile returns a kernel for the last of blocks, and the scratch rows that it needs. Blocks before
// it are shortcuts, and then none may make a call. It fails where the system forbids executable memory.
func Compile(isa ISA, layout Layout, blocks ...code.Block) (code.Kernel, int, error) {
	text, segments, scratchRows := assemble(blocks, isa, layout)
	m, err := load(text)
	if err != nil {
		return nil, 0, err
	}
	return (&executable{m, segments}).run, scratchRows, nil
}

func (e *executable) run(rows, scalars []float64, lanes, times int) {
	if len(e.segments) == 1 {
		enter(&e.text[e.segments[0].entry], &rows[0], &scalars[0], 8*lanes, times)
	} else {
		for range times {
			for i := range e.segments {
				enter(&e.text[e.segments[i].entry], &rows[0], &scalars[0], 8*lanes, 1)
				e.segments[i].finish(rows, scalars, lanes)
			}
		}
	}
	runtime.KeepAlive(e.mapping)
}

// finish makes the segment's library call in every lane.
func (s *segment) finish(rows, scalars []float64, lanes int) {
	if s.call == graph.Const {
		return
	}
	a, strideA := s.args[0].locate(rows, scalars)
	b, strideB := s.args[1].locate(rows, scalars)
	result, _ := s.result.locate(rows, scalars)
	for i := range lanes {
		result[i] = s.call.Eval(a[i*strideA], b[i*strideB], 0)
	}
}

func (o operand) locate(rows, scalars []float64) (values []float64, stride int) {
	if o.space == inScalars {
		return scalars[o.number/8:], 0
	}
	return rows[o.number/8:], 1
}
