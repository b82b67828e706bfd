//go:build !amd64 || purego

package kernel

var names = [...]string{"go"}

func highestLevel() int { return 0 }

// Grammar passes nothing without a vector kernel.
func Grammar(_ []byte, _ byte, kinds, _ uint64) (read int, kindsAfter uint64) { return 0, kinds }

// SkipString passes nothing without a vector kernel.
func SkipString([]byte) (read int) { return 0 }

// Unquote passes nothing without a vector kernel.
func Unquote(_, _ []byte) (read, written int, closed bool) { return 0, 0, false }

// Quote passes nothing without a vector kernel.
func Quote(_ []byte, _ string, _ bool) (read, written int) { return 0, 0 }
