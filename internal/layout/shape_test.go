package layout

import (
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

type everyShape struct {
	Small [3]int8
	Text  string
	List  []int32
	Any   any
	Err   error
	Pairs [2]struct {
		Count uintptr
		Map   map[int]int
	}
	None   [0]*int
	Target *int
}

func TestShapeFindsEachPointer(t *testing.T) {
	if got, want := ShapeOf(reflect.TypeFor[everyShape]()), (Shape{15, 0b1_1010_11_11_001_01_0}); got != want {
		t.Errorf("got %d words and %b, want %d and %b", got.words, got.pointers, want.words, want.pointers)
	}
}

func TestMovedValuesStayAlive(t *testing.T) {
	sample := func() (v everyShape) {
		v = everyShape{Small: [3]int8{1, 2, 3}, Text: strings.Repeat("t", 40), List: []int32{4}, Any: []string{"a"}, Err: errors.New("e"), Target: new(5)}
		v.Pairs[1].Count, v.Pairs[1].Map = 6, map[int]int{7: 8}
		return v
	}
	from, to := []everyShape{sample(), sample()}, make([]everyShape, 2)
	ShapeOf(reflect.TypeFor[everyShape]()).Move(Pointer(&to[0]), Pointer(&from[0]), 2)
	runtime.GC()
	if !reflect.DeepEqual(to, []everyShape{sample(), sample()}) || !reflect.DeepEqual(from, make([]everyShape, 2)) {
		t.Errorf("moved %v and left %v", to, from)
	}
}
