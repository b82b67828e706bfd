package layout

import (
	"reflect"
	"testing"
)

func TestWordsAreLittleEndian(t *testing.T) {
	b := []byte{0, 1, 2, 3, 4, 5, 6, 7, 8}
	if Byte(b, 8) != 8 || Load32(b, 5) != 0x08070605 || Load64(b, 1) != 0x0807060504030201 {
		t.Errorf("loaded %x, %x and %x", Byte(b, 8), Load32(b, 5), Load64(b, 1))
	}
	out := make([]byte, 0, 13)
	Store64(out, 0, 0x6867666564636261)
	Store32(out, 8, 0x6c6b6a69)
	StoreByte(out, 12, 'm')
	if got := String(out[:13]); got != "abcdefghijklm" || string(Bytes(got)) != got {
		t.Errorf("stored %q", got)
	}
}

func TestSliceMatchesTheRuntime(t *testing.T) {
	s := make([]int32, 2, 5)
	if got, want := *At[Slice](Pointer(&s)), (Slice{Pointer(&s[0]), 2, 5}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInterfacesComeApartAndTogether(t *testing.T) {
	n := 7
	for _, v := range []any{
		1, uintptr(2), "s", &n, map[int]int{1: 2}, []int{3}, struct{ P *int }{&n}, [1]*int{&n}, [2]*int{&n}, struct{}{},
		struct {
			E struct{}
			P *int
		}{P: &n},
	} {
		typ := reflect.TypeOf(v)
		word, data := Unpack(v)
		if word != WordOf(typ) || !reflect.DeepEqual(Pack(word, data), v) {
			t.Errorf("%T does not survive Unpack and Pack", v)
		}
		address := data
		if InDataWord(typ) {
			address = Pointer(&data)
		}
		if got := ValueAt(WordOf(reflect.PointerTo(typ)), address).Interface(); !reflect.DeepEqual(got, v) {
			t.Errorf("%T: found %v at its address, want %v", v, got, v)
		}
	}
}

func TestIsZeroSeesEveryByte(t *testing.T) {
	var b [21]byte
	for i := range b {
		b[i] = 1
		if IsZero(Pointer(&b), 21) || !IsZero(Pointer(&b), uintptr(i)) {
			t.Errorf("wrong with byte %d set", i)
		}
		b[i] = 0
	}
}

func TestHasPointers(t *testing.T) {
	for _, c := range []struct {
		value any
		want  bool
	}{{0, false}, {"", true}, {[0]*int{}, false}, {[2][]int{}, true}, {struct{ A, B float64 }{}, false}, {struct{ E error }{}, true}} {
		if got := HasPointers(reflect.TypeOf(c.value)); got != c.want {
			t.Errorf("%T: got %v", c.value, got)
		}
	}
}
