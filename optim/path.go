package optim

import (
	"slices"

	"gdlab/optim/internal/vm"
)

// A Path is a kind of code that the engine can run on.
type Path string

// The paths. On the first two, every objective and rule is compiled to machine code alike.
const (
	AVX512      Path = "avx512"
	AVX2        Path = "avx2"
	Go          Path = "go"          // generated Go for the lab's objectives and methods, and Interpreted for the rest
	Interpreted Path = "interpreted" // pure Go, an operation at a time over many runs
)

var pathOf = [...]Path{vm.AVX512: AVX512, vm.AVX2: AVX2, vm.Generated: Go, vm.Interpreted: Interpreted}

func (p Path) backend() vm.Backend { return vm.Backend(slices.Index(pathOf[:], p)) }

func (p Path) isVector() bool { return p == AVX512 || p == AVX2 }

// Paths returns the paths that this processor and build have, fastest first.
func Paths() []Path {
	return slices.DeleteFunc(slices.Clone(pathOf[:]), func(p Path) bool { return !p.backend().Available() })
}

// ActivePath returns the path on which a new problem runs.
func ActivePath() Path { return Paths()[0] }

// On returns the problem on another of the [Paths].
func (p *Problem) On(path Path) (*Problem, error) {
	if !slices.Contains(Paths(), path) {
		return nil, badSetting("path", "this machine has %v, and not %q", Paths(), path)
	}
	moved := *p
	moved.path, moved.calculus = path, new(calculus)
	return &moved, nil
}
