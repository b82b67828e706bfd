//go:build !purego

package kernel

var names = [...]string{"go", "neon"}

// highestLevel has nothing to ask: the assembly uses only what Go itself needs of an arm64 CPU.
func highestLevel() int { return 1 }
