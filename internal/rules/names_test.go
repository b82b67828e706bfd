package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestNameSetsAgreeWithMaps(t *testing.T) {
	var sets NameSets
	for seed := range uint64(testenv.Rounds(200)) {
		s := random.New(seed)
		sets.Reset()
		var model []map[string]bool
		spread, stay := random.Pick(s, 4, 100, 3000), random.Pick(s, 5, 50, 1000)
		// Names that differ only in the middle look alike to the filter.
		around := strings.Repeat("x", random.Pick(s, 0, 8, 70))
		for range 1500 {
			switch {
			case len(model) == 0 || s.OneIn(stay):
				sets.Open()
				model = append(model, map[string]bool{})
			case s.OneIn(stay):
				sets.Close()
				model = model[:len(model)-1]
			default:
				name, innermost := fmt.Sprintf("%s%.0d%s", around, s.IntN(spread), around), model[len(model)-1]
				if isNew := sets.Add([]byte(name)); isNew == innermost[name] {
					t.Fatalf("seed %d: %q among %d names is new: %v", seed, name, len(innermost), isNew)
				}
				innermost[name] = true
			}
		}
	}
}

func TestClosedObjectsKeepNoTable(t *testing.T) {
	var sets NameSets
	sets.Open()
	for i := range 4 * maxSearched {
		sets.Add(fmt.Append(nil, i))
	}
	sets.Reset()
	if sets.objects[:1][0].table != nil || sets.size != 0 {
		t.Error("memory is kept that Footprint does not count")
	}
}
