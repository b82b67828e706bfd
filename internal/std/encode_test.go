package std

import (
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

func TestInputOfAFormatErrorStaysOnTheStack(t *testing.T) {
	testenv.SkipUnderRace(t)
	var failed bool
	if n := testenv.Allocations(10, func() {
		if src := []byte("[1,]"); failed {
			_, _ = CompactError(src), IndentError(src)
		}
	}); n > 0 {
		t.Errorf("got %v allocations without an error", n)
	}
}
