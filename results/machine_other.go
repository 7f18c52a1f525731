//go:build !linux && !darwin

package results

import "os"

// cpuName reads a variable that Windows sets.
func cpuName() string { return os.Getenv("PROCESSOR_IDENTIFIER") }
