package everywhere

import (
	"bytes"
	"math"
	"reflect"
)

// sameError reports whether two errors have the same type, text and offset. What else they hold may differ
// between any two calls, as a stack trace does.
func sameError(a, b error) bool {
	if a == nil || b == nil {
		return a == b
	}
	return reflect.TypeOf(a) == reflect.TypeOf(b) && a.Error() == b.Error() && offsetIn(a) == offsetIn(b)
}

// offsetIn returns the offset in an error of one of the redirected packages, and otherwise 0.
func offsetIn(err error) int64 {
	if v := reflect.Indirect(reflect.ValueOf(err)); v.Kind() == reflect.Struct {
		for _, name := range []string{"Offset", "ByteOffset"} {
			if field, ok := v.Type().FieldByName(name); ok && len(field.Index) == 1 && field.Type.Kind() == reflect.Int64 {
				return v.Field(field.Index[0]).Int()
			}
		}
	}
	return 0
}

// sameValue reports whether two runs of a call have built the same. It differs from reflect.DeepEqual where that
// would tell two runs of one engine apart, or miss a difference: floats are compared by their bits, and functions
// and channels that methods have made only by whether they are nil.
func sameValue(a, b any) bool { return visits{}.same(reflect.ValueOf(a), reflect.ValueOf(b)) }

// visits has the pairs of references that are being compared or have been, so that cycles end.
type visits map[visit]bool

type visit struct {
	a, b   uintptr
	length int
	typ    reflect.Type
}

// isNew enters two pointers, maps or slices, and reports whether they need to be compared. What both runs
// share is not read, since other goroutines may be changing it.
func (seen visits) isNew(a, b reflect.Value, length int) bool {
	v := visit{a.Pointer(), b.Pointer(), length, a.Type()}
	if v.a == v.b || seen[v] {
		return false
	}
	seen[v] = true
	return true
}

func (seen visits) same(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return a.IsNil() == b.IsNil()
	case reflect.Interface:
		return seen.same(a.Elem(), b.Elem())
	case reflect.Pointer:
		return !seen.isNew(a, b, 0) || seen.same(a.Elem(), b.Elem())
	case reflect.Struct:
		return seen.sameParts(a, b, a.NumField(), reflect.Value.Field)
	case reflect.Array:
		return seen.sameParts(a, b, a.Len(), reflect.Value.Index)
	case reflect.Slice, reflect.Map:
		return a.IsNil() == b.IsNil() && a.Len() == b.Len() && (!seen.isNew(a, b, a.Len()) || seen.sameContent(a, b))
	}
	return a.Equal(b)
}

func (seen visits) sameParts(a, b reflect.Value, count int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range count {
		if !seen.same(part(a, i), part(b, i)) {
			return false
		}
	}
	return true
}

// sameContent compares two slices or maps of one length.
func (seen visits) sameContent(a, b reflect.Value) bool {
	switch {
	case a.Kind() == reflect.Map:
		for entry := a.MapRange(); entry.Next(); {
			other := b.MapIndex(entry.Key())
			if (other.IsValid() || isPlainKey(a.Type().Key())) && !seen.same(entry.Value(), other) {
				return false
			}
		}
		return true
	case a.Type().Elem().Kind() == reflect.Uint8:
		return bytes.Equal(a.Bytes(), b.Bytes())
	}
	return seen.sameParts(a, b, a.Len(), reflect.Value.Index)
}

// isPlainKey reports whether a key of one run can surely be looked up in the other's map. That fails for one that
// holds a pointer, as a time with a zone does.
func isPlainKey(t reflect.Type) bool {
	return t.Kind() <= reflect.Uintptr || t.Kind() == reflect.String
}
