package random

import (
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"time"
)

// maxValueDepth ends the values of recursive types.
const maxValueDepth = 7

// Value returns a pointer to a new value of type t. It has no cycles; now and then it cannot be encoded.
func (s Source) Value(t reflect.Type) reflect.Value {
	p := reflect.New(t)
	s.fill(p.Elem(), 0)
	return p
}

func (s Source) fill(v reflect.Value, depth int) {
	if depth > maxValueDepth || depth > 0 && s.OneIn(6) || v.CanSet() && s.fillSpecial(v) {
		return
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			s.fill(v.Field(i), depth+1)
		}
		return
	}
	if !v.CanSet() {
		return
	}
	switch t := v.Type(); v.Kind() {
	case reflect.Bool:
		v.SetBool(!s.OneIn(3))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		v.SetInt(int64(s.bits()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		v.SetUint(s.bits())
	case reflect.Float32, reflect.Float64:
		v.SetFloat(s.float())
	case reflect.String:
		v.SetString(s.Text())
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		s.fill(v.Elem(), depth+1)
	case reflect.Interface:
		s.fillInterface(v, depth)
	case reflect.Slice:
		// Spare capacity holds values too, since decoding merges into them.
		n := s.length(depth)
		v.Set(reflect.MakeSlice(t, n+1, n+1))
		s.fillElements(v, depth)
		v.SetLen(n)
	case reflect.Array:
		s.fillElements(v, depth)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range s.length(depth) {
			key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			s.fill(key, depth+1)
			s.fill(elem, depth+1)
			// Go 1.26 panics on a nil interface as a key.
			if key.Comparable() && (key.Kind() != reflect.Interface || !key.IsNil()) {
				v.SetMapIndex(key, elem)
			}
		}
	}
}

func (s Source) fillElements(v reflect.Value, depth int) {
	for i := range v.Len() {
		s.fill(v.Index(i), depth+1)
	}
}

func (s Source) fillInterface(v reflect.Value, depth int) {
	for range 40 {
		t := Pick(s, withMethods...)
		if v.NumMethod() == 0 {
			t = s.leaf()
		}
		if s.OneIn(3) {
			t = reflect.PointerTo(t)
		}
		if t.Implements(v.Type()) {
			held := reflect.New(t).Elem()
			s.fill(held, depth+1)
			if v.NumMethod() > 0 && t.Kind() == reflect.Pointer && held.IsNil() {
				held = reflect.New(t.Elem()) // its methods would panic on nil
			}
			v.Set(held)
			return
		}
	}
}

// fillSpecial fills the standard types that only some contents are valid for.
func (s Source) fillSpecial(v reflect.Value) bool {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = s.instant()
	case *json.Number:
		*p = json.Number(s.rarelyBroken(s.Number()))
	case *json.RawMessage:
		*p = json.RawMessage(s.rarelyBroken(s.JSON(2)))
	case *netip.Addr:
		*p = netip.AddrFrom4([4]byte{192, 0, 2, byte(s.bits())})
	case *big.Int:
		p.SetUint64(s.bits())
	default:
		return false
	}
	return true
}

func (s Source) rarelyBroken(text string) string {
	if s.OneIn(30) {
		return s.Break(text)
	}
	return text
}

// bits returns integers of every length and sign, often beside a power of two.
func (s Source) bits() uint64 {
	n := Pick(s, s.Uint64N(4), s.Uint64()>>s.IntN(64), s.Uint64()>>s.IntN(64), 1<<Pick(s, 7, 8, 15, 16, 31, 32, 53, 63)-s.Uint64N(2))
	if s.OneIn(4) {
		return -n
	}
	return n
}

func (s Source) float() float64 {
	switch s.IntN(8) {
	case 0:
		return Pick(s, math.Copysign(0, -1), 1e21, 1e-6, 1e-7, 1e20, math.SmallestNonzeroFloat64, math.MaxFloat32)
	case 1:
		return float64(int64(s.bits()))
	case 2:
		return float64(math.Float32frombits(s.Uint32()))
	case 3:
		if s.OneIn(4) {
			return math.Float64frombits(s.Uint64())
		}
	case 4:
		return s.NormFloat64()
	}
	return float64(s.IntN(2e6)-1e6) / math.Pow10(s.IntN(8))
}

func (s Source) instant() time.Time {
	t := time.Unix(s.Int64N(8e9)-4e9, Pick(s, 0, 5e8, 123e6, s.Int64N(1e9))).UTC()
	switch {
	case s.OneIn(40):
		return t.AddDate(Pick(s, -3000, 9000), 0, 0)
	case s.OneIn(3):
		return t.In(time.FixedZone("", Pick(s, 0, 3600, -5*3600-1800, 59, -3661, s.IntN(100000))))
	}
	return t
}

// Text returns a Go string: mostly plain, and otherwise with escapes, long runs and invalid UTF-8.
func (s Source) Text() string {
	if s.OneIn(4) {
		return Pick(s, "", "a", "A", "name", "1", "-7", "true", "null", `"q"`, "aGk=")
	}
	var b strings.Builder
	for range 1 + s.IntN(4) {
		switch {
		case s.OneIn(12):
			b.WriteString(strings.Repeat(Pick(s, "x", "é", "語", "ab "), s.IntN(90)))
		case s.OneIn(4):
			b.WriteString(Pick(s, `"`, `\`, "/", "<", ">", "&", "\n", "\t", "\b", "\x00", "\x1f", "\x7f", "é", "€", "🙂",
				"\u2028", "\u2029", "\ufffd", "\xff", "\xe2\x80", "\xed\xa0\x80", "\xc0\x80", "]", "}", ",", ":"))
		default:
			for range s.IntN(9) {
				b.WriteByte(byte('a' + s.IntN(26)))
			}
		}
	}
	return b.String()
}
