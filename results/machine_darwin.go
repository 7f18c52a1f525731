package results

import "syscall"

func cpuName() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string")
	return name
}
