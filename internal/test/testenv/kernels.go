package testenv

import (
	"testing"

	"github.com/briskjson/json/internal/kernel"
)

// EachKernel runs test as a subtest under each kernel that the CPU has. The kernel is global, so
// neither the caller nor test may be parallel.
func EachKernel(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, name := range kernel.Available() {
		t.Run(name, func(t *testing.T) {
			defer kernel.Use(name)()
			test(t)
		})
	}
}
