package optim

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"gdlab/optim/internal/code"
	"gdlab/optim/internal/vm"
)

// A Batch runs a problem for many values of some of its parameters. It is safe for concurrent use;
// each call works on its caller's goroutine alone.
//
// Its methods take the values as columns: values[j][i] is swept parameter j in run i.
type Batch struct {
	problem *Problem
	swept   []string
	inputs  []string // of the program: the swept parameters, and perhaps more
	program *vm.Program
	runners sync.Pool
	few     func() *Batch // for calls with few runs, where that is faster; or nil
}

// Batch compiles the problem with the named parameters left open.
func (p *Problem) Batch(swept ...string) (*Batch, error) {
	for i, name := range swept {
		if err := p.Check(name); err != nil {
			return nil, err
		}
		if slices.Index(swept, name) != i {
			return nil, badSetting(name, "is swept twice")
		}
	}
	b := p.compile(slices.Clone(swept), len(swept) == 0)
	if len(b.program.Commit) > 0 && p.path.isVector() {
		b.few = sync.OnceValue(func() *Batch { return p.compile(b.swept, true) })
	}
	return b, nil
}

// oftenSwept are always inputs on the Go path, so that one generated kernel serves all usual sweeps.
var oftenSwept = []string{"a", "eta", "alpha", "beta1", "rho"}

// fewRuns are so few that computing a value in every lane is cheaper than sharing it between them.
const fewRuns = 32

func (p *Problem) compile(swept []string, few bool) *Batch {
	b, m := &Batch{problem: p, swept: swept}, p.model
	system := code.System{Graph: m.graph, States: m.states, Calm: m.calm, Probes: m.probes, ShareNoState: few && p.path.isVector()}
	for _, param := range p.params {
		if slices.Contains(swept, param.Name) || p.path == Go && slices.Contains(oftenSwept, param.Name) {
			b.inputs, system.Inputs = append(b.inputs, param.Name), append(system.Inputs, m.params[param.Name])
		}
	}
	system.Fixed = m.fixed(p.settings.Params, b.inputs)
	b.program = vm.Compile(code.Lower(system), p.path.backend())
	return b
}

// Path returns the kind of code that the batch runs on. It is Interpreted where the problem's path
// has nothing faster for it.
func (b *Batch) Path() Path { return pathOf[b.program.Backend] }

// Run fills cells, one for each run. It allocates nothing.
func (b *Batch) Run(ctx context.Context, values [][]float64, cells []Cell) error {
	return b.run(ctx, values, cells, nil)
}

// Results is like Run, and also says where each run ended.
func (b *Batch) Results(ctx context.Context, values [][]float64) ([]Result, error) {
	cells := make([]Cell, runsIn(values))
	results := make([]Result, len(cells))
	if err := b.run(ctx, values, cells, results); err != nil {
		return nil, err
	}
	for i, cell := range cells {
		results[i].Outcome, results[i].Steps = cell.Outcome(), cell.Steps()
	}
	return results, nil
}

func runsIn(values [][]float64) int {
	if len(values) == 0 {
		return 1
	}
	return len(values[0])
}

func (b *Batch) check(values [][]float64, runs int) error {
	if len(values) != len(b.swept) {
		return fmt.Errorf("optim: %d columns for %d swept parameters", len(values), len(b.swept))
	}
	for j, name := range b.swept {
		if len(values[j]) != runs {
			return fmt.Errorf("optim: %d values of %s for %d runs", len(values[j]), name, runs)
		}
		if err := b.problem.Check(name, values[j]...); err != nil {
			return err
		}
	}
	return nil
}

// start begins in tile as many of the runs from to end as it holds.
func (b *Batch) start(tile *vm.Tile, values [][]float64, from, end int) {
	tile.Lanes = min(end-from, b.program.Width)
	for i, name := range b.inputs {
		input := tile.Input(i)
		if j := slices.Index(b.swept, name); j >= 0 {
			copy(input, values[j][from:])
			continue
		}
		value := b.problem.settings.Params[name]
		for lane := range input {
			input[lane] = value
		}
	}
	tile.Start()
}

func (b *Batch) run(ctx context.Context, values [][]float64, cells []Cell, ends []Result) error {
	if b.few != nil && len(cells) <= fewRuns {
		b = b.few()
	}
	if err := b.check(values, len(cells)); err != nil {
		return err
	}
	r, ok := b.runners.Get().(*runner)
	if !ok {
		r = newRunner(b)
	}
	defer b.runners.Put(r)
	for from := 0; from < len(cells); from += b.program.Width {
		b.start(r.tile, values, from, len(cells))
		r.cells, r.ends = cells[from:], ends[min(from, len(ends)):]
		if err := r.run(ctx); err != nil {
			return err
		}
	}
	return nil
}
