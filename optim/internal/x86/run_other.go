//go:build purego || !amd64 || !(unix || windows)

package x86

import (
	"errors"

	"gdlab/optim/internal/code"
)

// Supported reports whether this processor and build can run isa.
func (ISA) Supported() bool { return false }

// Compile fails in this build.
func Compile(ISA, Layout, ...code.Block) (code.Kernel, int, error) {
	return nil, 0, errors.ErrUnsupported
}
