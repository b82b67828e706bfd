package testenv

import (
	"testing"

	"github.com/briskjson/json/internal/workers"
)

// ShareFrom makes workers take texts of the given size and more, until the test ends. No other test may run meanwhile.
func ShareFrom(t testing.TB, size int) {
	usual := workers.LeastInput
	workers.LeastInput = size
	t.Cleanup(func() { workers.LeastInput = usual })
}
