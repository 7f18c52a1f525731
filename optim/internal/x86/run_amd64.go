//go:build !purego && (unix || windows)

package x86

import (
	"runtime"
	"sync"

	"golang.org/x/sys/cpu"

	"gdlab/optim/internal/code"
	"gdlab/optim/internal/graph"
)

// Supported reports whether this processor and build can run isa.
func (isa ISA) Supported() bool {
	if isa == AVX512 {
		return cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ
	}
	return cpu.X86.HasAVX2
}

//go:noescape
func enter(entry *byte, rows, scalars *float64, bytes, times int)

// A mapping is machine code in memory that can be run, and is unmapped when nothing refers to it.
type mapping struct{ text []byte }

// recent holds mappings by their text. Problems that differ only in their numbers have the same code,
// and mapping it costs more than assembling it.
var recent = struct {
	sync.Mutex
	byText map[string]*mapping
	bytes  int
}{byText: map[string]*mapping{}}

const recentBytes = 1 << 20

func load(text []byte) (*mapping, error) {
	recent.Lock()
	defer recent.Unlock()
	if m, ok := recent.byText[string(text)]; ok {
		return m, nil
	}
	memory, err := mapExecutable(text)
	if err != nil {
		return nil, err
	}
	m := &mapping{memory}
	runtime.AddCleanup(m, unmap, memory)
	if recent.bytes += len(text); recent.bytes > recentBytes {
		clear(recent.byText)
		recent.bytes = len(text)
	}
	recent.byText[string(text)] = m
	return m, nil
}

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
