package stream

import (
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/test/testenv"
)

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// An ignorer decodes nothing, so that only the memory of Lines is counted.
type ignorer struct{}

func (ignorer) Decode(Line, any) (found, exposed bool, err error) { return true, false, nil }

func (ignorer) TooLong(Line) error { return errTooLarge }

func TestLinesAllocateInProportionToTheLimit(t *testing.T) {
	testenv.SkipUnderRace(t)
	const limit = 256 << 10
	for _, unit := range []string{"1", strings.Repeat("1", 99) + "\n"} {
		source := strings.NewReader(strings.Repeat(unit, 16<<20/len(unit)))
		runtime.GC()
		runtime.GC() // The second collection empties the pools.
		before := memory().TotalAlloc
		err := NewLines[int](source, ignorer{}, 8, limit).Each(func(int, error) bool { return true })
		if allocated := memory().TotalAlloc - before; err != nil || source.Len() > 0 || allocated > 8*limit {
			t.Errorf("units of %d bytes: %d times the limit, and %v", len(unit), allocated/limit, err)
		}
	}
}

func TestSmallCallsDoNotKeepALargeBufferInItsPool(t *testing.T) {
	testenv.SkipUnderRace(t)
	read := func(text string) {
		d := newDecoder(strings.NewReader(text), rules.Rules{})
		if _, _, err := d.Value(); err != nil {
			t.Fatal(err)
		}
		d.Done(false)
	}
	runtime.GC()
	runtime.GC()
	before := memory().HeapAlloc
	read(`"` + strings.Repeat("a", 6<<20) + `"`)
	for range 4 {
		read(`[1]`)
		runtime.GC()
	}
	if after := memory().HeapAlloc; after > before+256<<10 {
		t.Errorf("%d bytes are kept", after-before)
	}
}
