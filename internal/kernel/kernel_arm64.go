//go:build !purego

package kernel

var names = [...]string{"go", "neon"}

// highestLevel need not ask the CPU, since the assembly uses only what Go itself needs of arm64.
// GODEBUG can still turn it off, by "cpu.all" or by the name that golang.org/x/sys/cpu has for NEON.
func highestLevel(godebug string) int {
	if isTurnedOff(godebug, "asimd") {
		return 0
	}
	return 1
}
