package jsonpath

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/number"
)

// memory holds what a run has worked out and may need again. A filter can meet one value for each of its
// candidates, as with $.limit or value(@..limit), so nothing about a large value is worked out twice.
// A small one costs a bounded time, and is not worth an entry. Each map is made on its first use.
type memory struct {
	hasIndexed bool // An input of a standalone filter has been indexed.

	allowance int64 // The bytes that may still be revisited without a record.
	records   map[visit]*record

	texts    map[address][]byte
	lengths  map[address]int
	decimals map[address]number.Decimal
	orders   map[[2]address]outcome

	forms   map[address]string // These are the normal forms of large values.
	serials map[string]int     // These are the numbers that stand for long normal forms.
	scratch []byte

	patterns map[*patternCall]compiledPattern // These are the last that each call took from the document.
	matches  map[attempt]bool
}

// largeSize is the number of bytes above which a value is large.
const largeSize = 128

func isLarge(v json.Value) bool { return len(v.Raw()) > largeSize }

// An address identifies a value by where its first byte is.
type address *byte

func addressOf(v json.Value) address { return &v.Raw()[0] }

func store[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// once returns the entry for key, which it computes if there is none.
func once[K comparable, V any](m *map[K]V, key K, compute func() V) V {
	value, ok := (*m)[key]
	if !ok {
		value = compute()
		store(m, key, value)
	}
	return value
}

// onceIfLarge is once for a fact about v. If v is small, the fact is computed each time.
func onceIfLarge[V any](m *map[address]V, v json.Value, compute func() V) V {
	if !isLarge(v) {
		return compute()
	}
	return once(m, addressOf(v), compute)
}
