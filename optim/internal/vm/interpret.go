package vm

import (
	"math"

	"gdlab/optim/internal/code"
	"gdlab/optim/internal/graph"
)

// A rowOp is an instruction over whole rows, given by their offsets.
type rowOp struct {
	kind   code.Kind
	op     graph.Op
	result int
	args   [3]int // for a Scalar, its slot
}

// interpret returns a kernel for b that keeps its values in scratch rows after the first rows.
func interpret(b code.Block, rows, stride int) (kernel code.Kernel, scratchRows int) {
	var fills, ops []rowOp
	var free []int
	offsets, lastUse := make([]int, len(b)), b.LastUses()
	newRow := func() int {
		scratchRows++
		return (rows + scratchRows - 1) * stride
	}
	for i, in := range b {
		op := rowOp{kind: in.Kind, op: in.Op, result: int(in.Slot) * stride}
		for j, arg := range in.Operands() {
			op.args[j] = offsets[arg]
			if lastUse[arg] == int32(i) && b[arg].Kind == code.Compute {
				free, lastUse[arg] = append(free, offsets[arg]), 0
			}
		}
		switch in.Kind {
		case code.Scalar, code.Zero:
			op.result, op.args[0] = newRow(), int(in.Slot)
			fills = append(fills, op)
		case code.Compute:
			if len(free) == 0 {
				free = append(free, newRow())
			}
			op.result, free = free[len(free)-1], free[:len(free)-1]
			ops = append(ops, op)
		case code.Store:
			ops = append(ops, op)
		}
		offsets[i] = op.result
	}
	return func(rows, scalars []float64, lanes, times int) {
		for _, fill := range fills {
			row, v := rows[fill.result:][:lanes], scalars[fill.args[0]]
			for i := range row {
				row[i] = v
			}
		}
		for range times {
			for i := range ops {
				ops[i].run(rows, lanes)
			}
		}
	}, scratchRows
}

// run has a loop of its own for each common operation; graph.Op.Eval does the rest.
func (o *rowOp) run(rows []float64, lanes int) {
	out := rows[o.result:][:lanes]
	a, b, c := rows[o.args[0]:][:lanes], rows[o.args[1]:][:lanes], rows[o.args[2]:][:lanes]
	if o.kind == code.Store {
		copy(out, a)
		return
	}
	switch o.op {
	case graph.Add:
		for i := range out {
			out[i] = a[i] + b[i]
		}
	case graph.Sub:
		for i := range out {
			out[i] = a[i] - b[i]
		}
	case graph.Mul, graph.And:
		for i := range out {
			out[i] = a[i] * b[i]
		}
	case graph.Div:
		for i := range out {
			out[i] = a[i] / b[i]
		}
	case graph.Sqrt:
		for i := range out {
			out[i] = math.Sqrt(a[i])
		}
	case graph.Abs:
		for i := range out {
			out[i] = math.Abs(a[i])
		}
	case graph.Less:
		for i := range out {
			out[i] = graph.Truth(a[i] < b[i])
		}
	case graph.LessEq:
		for i := range out {
			out[i] = graph.Truth(a[i] <= b[i])
		}
	case graph.NotLess:
		for i := range out {
			out[i] = 1 - graph.Truth(a[i] < b[i])
		}
	case graph.Or:
		for i := range out {
			out[i] = math.Float64frombits(math.Float64bits(a[i]) | math.Float64bits(b[i]))
		}
	case graph.Select:
		for i := range out {
			out[i] = choose(a[i] != 0, b[i], c[i])
		}
	default:
		for i := range out {
			out[i] = o.op.Eval(a[i], b[i], c[i])
		}
	}
}

// choose selects through integers, which Go does without a branch.
func choose(first bool, a, b float64) float64 {
	bitsA, bits := math.Float64bits(a), math.Float64bits(b)
	if first {
		bits = bitsA
	}
	return math.Float64frombits(bits)
}
