package compat

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"testing"
)

func TestHarnessSeesSmallDifferences(t *testing.T) {
	for name, pair := range map[string][2]step{
		"sign of zero":    {{val: 0.0}, {val: math.Copysign(0, -1)}},
		"nil slice":       {{val: []int{}}, {val: []int(nil)}},
		"nil map":         {{val: map[int]int{}}, {val: map[int]int(nil)}},
		"dynamic type":    {{val: []any{"1"}}, {val: []any{json.Number("1")}}},
		"map key":         {{val: map[int]int{1: 1}}, {val: map[int]int{2: 1}}},
		"map value":       {{val: map[int]*int{1: new(1)}}, {val: map[int]*int{1: new(2)}}},
		"after a failure": {{val: &Pair{B: 1}, err: errBoom}, {val: &Pair{}, err: errBoom}},
		"offset":          {{err: &json.SyntaxError{Offset: 1}}, {err: &json.SyntaxError{}}},
		"wrapped error":   {{err: fmt.Errorf("%w", io.EOF)}, {err: fmt.Errorf("%w", fmt.Errorf("EOF"))}},
	} {
		a, b := &record{steps: pair[:1]}, &record{steps: pair[1:]}
		if len(differences(a, b)) != 1 || len(differences(b, a)) != 1 || len(differences(a, a)) != 0 {
			t.Errorf("%s is not told apart", name)
		}
	}
	if crashed := play(t, library, func(*impl, *record) { panic(errBoom) }); len(differences(crashed, &record{})) != 1 {
		t.Error("a panic goes unreported")
	}
}
