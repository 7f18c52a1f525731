package results

import (
	"fmt"
	"runtime"
	"strings"
)

// Machine describes a computer, without identifying it.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu"` // empty if the system does not say
	Cores int    `json:"cores"`
}

// ThisMachine describes the computer that the program is running on.
func ThisMachine() Machine {
	return Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpuName(), Cores: runtime.NumCPU()}
}

func (m Machine) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %d-core %s/%s", m.CPU, m.Cores, m.OS, m.Arch), ", ")
}
