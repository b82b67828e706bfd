// Package kernel holds the vector routines and picks the widest set that the CPU runs.
//
// A routine only speeds up Go code in package scan or text, which is its twin: it passes as much input
// as it is sure of and says where it stopped, and the Go code goes on from there. So errors, odd cases
// and the last bytes have one implementation, and a routine may always report no progress. None touches
// memory outside its slices, and none reads more than MaxRun bytes in a call. See docs/dev/kernel.md.
package kernel

import (
	"os"
	"slices"
	"strings"
)

//go:generate go run -C _generate . -out ../kernel_amd64.s
//go:generate go run -C _generate ./arm64 -in ../routines.go -out ../kernel_arm64.s

const (
	// BlockSize is the number of bytes that Grammar and SkipString take in one step.
	BlockSize = 64
	// Lookahead is the number of bytes that Grammar needs after a block.
	Lookahead = 8
	// QuoteSlack is the room that Quote needs beyond its output, for whole vectors.
	QuoteSlack = 2*BlockSize + 8
	// MaxRun bounds one call, because the scheduler cannot preempt assembly.
	MaxRun = 64 << 10
)

var available = names[:highestLevel(os.Getenv("GODEBUG"))+1]

// level is the index in names of the kernel in use. The amd64 assembly reads it too.
var level = choose(os.Getenv("BRISK_KERNEL"))

// choose returns the level of the named kernel if the CPU runs it, and otherwise the highest.
// The name may be in any letter case.
func choose(name string) uint8 {
	if i := slices.Index(available, strings.ToLower(name)); i >= 0 {
		return uint8(i)
	}
	return uint8(len(available) - 1)
}

// Name returns the kernel in use: "avx512", "avx2", "neon" or "go".
func Name() string { return names[level] }

// Vector reports whether a vector kernel is in use. The routines may be called only then.
func Vector() bool { return len(names) > 1 && level != 0 }

// Available returns the names of the kernels that this CPU runs, from "go" upwards.
func Available() []string { return slices.Clone(available) }

// Use switches to an available kernel until restore is called. It is for tests: nothing else may be
// using the library during either switch.
func Use(name string) (restore func()) {
	previous := level
	level = choose(name)
	return func() { level = previous }
}
