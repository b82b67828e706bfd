package decode

import (
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/types"
)

func TestNestedUnionsLookAheadInLinearTime(t *testing.T) {
	type node struct {
		Next any
		Text string
	}
	const depth = 3000
	var s Settings
	s.Unions = map[reflect.Type]*types.Union{reflect.TypeFor[any](): types.NewUnion(reflect.TypeFor[any](), "type", map[string]any{"node": &node{}})}
	s.Resolve()
	for _, tag := range []string{`"type"`, `"TYPE"`} {
		data := []byte(strings.Repeat(`{"Text":"]}\"","Next":`, depth) + "null" + strings.Repeat(`,`+tag+`:"node"}`, depth))
		var v any
		target, dst := s.targetOf(&v)
		d := s.newDecoder(data, len(data), false)
		if end := d.decodeTarget(target, dst); end != len(data) || d.faultCount > 0 {
			t.Fatalf("decoding ended at %d of %d, with the faults %v", end, len(data), d.list)
		}
		if d.passed > (mostPasses+2)*len(data) || len(d.ends) < depth-leastListed {
			t.Errorf("%d bytes were passed for an input of %d, and %d containers were listed", d.passed, len(data), len(d.ends))
		}
		levels := 0
		for ; v != nil; v = v.(*node).Next {
			levels++
		}
		if levels != depth {
			t.Errorf("got %d levels", levels)
		}
	}
}
