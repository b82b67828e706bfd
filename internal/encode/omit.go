package encode

import (
	"math/bits"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// An omission is a test for leaving a field out that needs no call.
type omission uint8

const (
	omitNever       omission = iota
	omitUnusual              // see unusualField
	omitNoEntries            // an empty map
	omitZeroByte             // false, or a small integer
	omitZero32               // a 32-bit integer
	omitZeroFloat32          // of either sign
	omitZeroFloat64          // of either sign

	// The two commonest tests look at one word, whose offset is their distance from omitZeroWord.
	omitZeroWord omission = 0x80                           // the first word is zero: a nil pointer, slice, map or interface, or an int
	omitNoLength omission = omitZeroWord + bits.UintSize/8 // the second word is zero: an empty string or slice
)

// applies reports whether the field at p is left out. Invariant: o is one of the tests.
func (o omission) applies(p layout.Pointer) bool {
	if o >= omitZeroWord {
		return o.appliesByWord(p)
	}
	return o.appliesByKind(p)
}

// appliesByWord is applies for omitZeroWord and omitNoLength, without a branch between them.
func (o omission) appliesByWord(p layout.Pointer) bool {
	return *layout.At[uintptr](layout.Add(p, uintptr(o)-uintptr(omitZeroWord))) == 0
}

// appliesByKind is applies for the other tests.
func (o omission) appliesByKind(p layout.Pointer) bool {
	switch o {
	case omitZeroByte:
		return *layout.At[byte](p) == 0
	case omitNoEntries:
		return layout.MapLen(p) == 0
	case omitZero32:
		return *layout.At[uint32](p) == 0
	case omitZeroFloat32:
		return *layout.At[float32](p) == 0
	default:
		return *layout.At[float64](p) == 0
	}
}

type isZeroer interface{ IsZero() bool }

// omissionOf returns the test for leaving the field out. With omitUnusual, it is the function.
func (s *Settings) omissionOf(f *types.Field, addressable bool) (omission, func(layout.Pointer) bool) {
	isAbsent := s.absenceTest(f.Type)
	if isAbsent != nil && (types.IsOptional(f.Type) || types.IsValue(f.Type)) { // For these, omitzero asks the same.
		f = &types.Field{Type: f.Type, OmitEmpty: f.OmitEmpty}
	}
	omit, omitted := s.omissionByTag(f, addressable)
	if isAbsent != nil {
		return omitUnusual, omit.or(omitted, isAbsent)
	}
	return omit, omitted
}

// omissionByTag is omissionOf for the options omitempty and omitzero alone.
func (s *Settings) omissionByTag(f *types.Field, addressable bool) (omission, func(layout.Pointer) bool) {
	isEmpty := s.emptinessTest(f.Type, addressable)
	if !f.OmitEmpty || isEmpty == nil {
		return usualOmission(f, addressable)
	}
	omit, isZero := usualOmission(&types.Field{Type: f.Type, OmitZero: f.OmitZero}, addressable)
	return omitUnusual, omit.or(isZero, isEmpty)
}

// or returns a function that leaves out what first does, and also what o does, whose function is own with omitUnusual.
func (o omission) or(own, first func(layout.Pointer) bool) func(layout.Pointer) bool {
	if o == omitNever {
		return first
	}
	if o != omitUnusual {
		own = o.applies
	}
	return func(p layout.Pointer) bool { return first(p) || own(p) }
}

// emptinessTest returns the settings' own test for omitempty on the type t, or nil.
func (s *Settings) emptinessTest(t reflect.Type, addressable bool) func(layout.Pointer) bool {
	switch codec := s.codecs[t]; {
	case codec.isEmpty != nil && addressable:
		return codec.isEmpty
	case codec.isEmpty != nil:
		return codec.copyIsEmpty
	case s.options.Has(options.Iterators) && isIterator(t):
		return omitZeroWord.applies
	}
	return nil
}

// usualOmission is omissionOf by the rules of encoding/json.
func usualOmission(f *types.Field, addressable bool) (omission, func(layout.Pointer) bool) {
	if !f.OmitEmpty && !f.OmitZero {
		return omitNever, nil
	}
	t, kind := f.Type, f.Type.Kind()
	var isZero func(layout.Pointer) bool
	if f.OmitZero {
		isZero = zeroMethod(t, addressable)
	}
	if kind == reflect.Struct || kind == reflect.Array || kind == reflect.Complex64 || kind == reflect.Complex128 ||
		kind == reflect.Chan || kind == reflect.Func || kind == reflect.UnsafePointer { // these have no empty value
		switch {
		case f.OmitEmpty && kind == reflect.Array && t.Len() == 0:
			return omitUnusual, func(layout.Pointer) bool { return true }
		case !f.OmitZero:
			return omitNever, nil
		case isZero == nil:
			pointerWord := layout.WordOf(reflect.PointerTo(t))
			isZero = func(p layout.Pointer) bool { return layout.ValueAt(pointerWord, p).IsZero() }
		}
		return omitUnusual, isZero
	}
	if isZero == nil {
		return plainOmission(t, f.OmitEmpty)
	}
	if !f.OmitEmpty {
		return omitUnusual, isZero
	}
	omit, isEmpty := plainOmission(t, true)
	if isEmpty == nil {
		isEmpty = omit.applies
	}
	return omitUnusual, func(p layout.Pointer) bool { return isEmpty(p) || isZero(p) }
}

// plainOmission returns the test for an empty or else a zero value of a type that has both.
func plainOmission(t reflect.Type, empty bool) (omission, func(layout.Pointer) bool) {
	switch kind, size := t.Kind(), t.Size(); {
	case kind == reflect.String, kind == reflect.Slice && empty:
		return omitNoLength, nil
	case kind == reflect.Map && empty:
		return omitNoEntries, nil
	case kind == reflect.Float64:
		return omitZeroFloat64, nil
	case kind == reflect.Float32:
		return omitZeroFloat32, nil
	case kind == reflect.Slice, kind == reflect.Interface, size == bits.UintSize/8:
		return omitZeroWord, nil
	case size == 1:
		return omitZeroByte, nil
	case size == 4:
		return omitZero32, nil
	default:
		return omitUnusual, func(p layout.Pointer) bool { return layout.IsZero(p, size) }
	}
}

// zeroMethod returns a function that asks the IsZero method of the t at p, or nil if there is none.
func zeroMethod(t reflect.Type, addressable bool) func(layout.Pointer) bool {
	zeroer := reflect.TypeFor[isZeroer]()
	own := t.Implements(zeroer)
	if !own && (!mayHaveMethods(t) || !reflect.PointerTo(t).Implements(zeroer)) {
		return nil
	}
	pointerWord := layout.WordOf(reflect.PointerTo(t))
	switch kind := t.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Interface:
		return func(p layout.Pointer) bool {
			v := layout.ValueAt(pointerWord, p)
			return v.IsNil() || kind == reflect.Interface && holdsNilPointer(v) || v.Interface().(isZeroer).IsZero()
		}
	case own || addressable:
		return func(p layout.Pointer) bool { return layout.Pack(pointerWord, p).(isZeroer).IsZero() }
	default: // the method may change or keep its receiver, so it gets a copy
		return func(p layout.Pointer) bool { return valueAt(t, p).Addr().Interface().(isZeroer).IsZero() }
	}
}
