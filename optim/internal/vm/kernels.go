package vm

import "gdlab/optim/internal/code"

func generated(uint64) code.Kernel { return nil }
