//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"encoding"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
	"github.com/briskjson/json/internal/v2bridge"
)

// A division says which types the engine leaves to json/v2, for one direction and one variant of the options.
type division struct {
	direction
	v2bridge.Variant
}

// A direction is what differs between decoding and encoding.
type direction struct {
	decodes     bool
	coderMethod reflect.Type // takes a coder, which only json/v2 can supply
	jsonMethod  reflect.Type
	textMethods []reflect.Type
	refuses     func(structType reflect.Type) bool
}

var (
	unmarshaling = direction{
		true, reflect.TypeFor[jsonv2.UnmarshalerFrom](), reflect.TypeFor[jsonv2.Unmarshaler](),
		[]reflect.Type{reflect.TypeFor[encoding.TextUnmarshaler]()}, v2bridge.RefusesToDecode,
	}
	marshaling = direction{
		false, reflect.TypeFor[jsonv2.MarshalerTo](), reflect.TypeFor[jsonv2.Marshaler](),
		[]reflect.Type{reflect.TypeFor[encoding.TextAppender](), reflect.TypeFor[encoding.TextMarshaler]()}, v2bridge.RefusesToEncode,
	}

	anyType      = reflect.TypeFor[any]()
	numberType   = reflect.TypeFor[json.Number]()
	durationType = reflect.TypeFor[time.Duration]()
)

func has(t, method reflect.Type) bool { return reflect.PointerTo(t).Implements(method) }

// hasMethod reports whether t has a method that the engine calls itself.
func (d *direction) hasMethod(t reflect.Type) bool {
	return has(t, d.jsonMethod) || slices.ContainsFunc(d.textMethods, reflect.PointerTo(t).Implements)
}

// isV1 reports whether the call has the defaults of encoding/json, and so the plans of the drop-in.
func (d *division) isV1() bool { return !d.Flags.Has(options.DelegateToV2) }

// takesEveryCall reports whether the engine cannot run these options, whatever the type.
func (d *division) takesEveryCall() bool {
	switch {
	case d.isV1() && d.BareNumbers:
		return true
	case !d.decodes: // The drop-in's plans escape the separators in raw text along with HTML.
		return d.isV1() && d.Flags.Has(options.NoEscapeSeparators) && !d.Flags.Has(options.NoEscapeHTML)
	case d.isV1() && d.Flags.Has(options.RejectDuplicateNames) && !d.Flags.Has(options.CaseSensitive):
		return true // Any struct may then get one field under two names.
	}
	return !d.isV1() && d.Funcs.Match(anyType) || slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[float64](),
		reflect.TypeFor[[]any](), reflect.TypeFor[map[string]any](),
	}, d.Funcs.Match)
}

// Takers returns the indexes of the call's functions that take the values of type t.
func (d *division) Takers(t reflect.Type) []int { return d.Funcs.Takers(t) }

// hasSynonyms reports whether two different names can stand for one field or one key of t. Json/v2 takes those for
// duplicates, and the plans of the drop-in do not.
func (d *division) hasSynonyms(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		return slices.ContainsFunc(types.Of(t).Fields, func(f types.Field) bool { return f.CaseIgnore })
	case reflect.Map:
		return t.Key().Kind() != reflect.String || d.hasMethod(t.Key()) || d.Funcs.Match(t.Key())
	}
	return false
}

// Takes reports whether json/v2 gets the values of type t.
func (d *division) Takes(t reflect.Type) bool {
	switch {
	case d.isV1() && d.decodes: // Without duplicates, a failed call inside a method also breaks the objects around it.
		return d.Flags.Has(options.RejectDuplicateNames) && (d.hasSynonyms(t) || t != numberType && has(t, d.coderMethod))
	case d.Funcs.Match(t):
		return true
	case d.isV1():
		return t.Kind() == reflect.Map && d.Funcs != nil && (d.Funcs.Match(t.Key()) || t.Key().Kind() == reflect.Interface || t.Key().Kind() == reflect.Pointer)
	case t == numberType:
		return false
	case t == durationType:
		return !d.Flags.Has(options.DurationAsNumber)
	case has(t, d.coderMethod):
		return true
	case d.hasMethod(t):
		return false
	}
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return true
	case reflect.Struct:
		return d.refuses(t) || d.hasOddFields(t)
	case reflect.Map:
		return !d.isUsualKey(t.Key())
	case reflect.Interface: // json/v2 quotes the numbers in an empty interface only where it has no short cut for it
		return d.decodes && d.Flags.Has(options.QuoteNumbers) && (t != anyType || !d.Flags.Has(options.RejectDuplicateNames))
	}
	return false
}

// mostFields is the number of fields that the decoder can tell apart when it looks for duplicates.
const mostFields = 256

// hasOddFields reports whether the struct type t has something rare that mostly fails: the option "string" on what
// is no number, or an embedded pointer that cannot be set.
func (d *division) hasOddFields(t reflect.Type) bool {
	flat := types.Of(t)
	if d.decodes && len(flat.Fields) > mostFields {
		return true
	}
	isOdd := func(f types.Field) bool {
		return f.Quoted && !d.isQuotable(f.Type) || d.decodes && (f.Unexported && f.Type.Kind() == reflect.Pointer ||
			slices.ContainsFunc(f.Hops, func(hop types.Hop) bool { return !hop.Exported }))
	}
	return slices.ContainsFunc(flat.Fields, isOdd) || flat.Rest != nil && isOdd(*flat.Rest)
}

// isQuotable reports whether t is a number that the engine reads and writes itself, or a pointer to one.
func (d *division) isQuotable(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer && !d.Funcs.Match(t) {
		t = t.Elem()
	}
	return (t == numberType && !d.BareNumbers || reflect.Int <= t.Kind() && t.Kind() <= reflect.Float64 && !d.hasMethod(t)) && !d.Takes(t)
}

// isUsualKey reports whether t is a string, an integer, or a type that has only text methods.
func (d *division) isUsualKey(t reflect.Type) bool {
	k := t.Kind()
	isPlain := k == reflect.String || reflect.Int <= k && k <= reflect.Uintptr
	if !d.decodes && k == reflect.String && !d.hasMethod(t) && (unmarshaling.hasMethod(t) || has(t, unmarshaling.coderMethod)) {
		return false // json/v2 sorts such keys as it does those with marshal methods
	}
	return (isPlain || d.hasMethod(t)) && t != numberType && !has(t, d.jsonMethod) && !d.Takes(t)
}

// A value that is left to json/v2 costs more than it would in a call that json/v2 runs alone. This many values of
// the engine's own make up for that.
const ownValuesPerTaken = 5

// TakesWhole reports whether json/v2 had better run the whole call for a value of type t.
func (d *division) TakesWhole(t reflect.Type) bool {
	if d.isV1() && d.decodes { // The error for a single value would name that value's type as the root.
		return d.Flags.Has(options.RejectDuplicateNames) && types.Reaches(t, d.Takes)
	}
	w := d.weigh(t, map[reflect.Type]weight{})
	return w.own < ownValuesPerTaken*w.taken
}

// A weight estimates how many scalars in a value go to the engine, and how many to json/v2.
type weight struct{ own, taken float64 }

// usualLength is a guess at the size of a slice, a map or an untyped value.
const usualLength = 4

func (d *division) weigh(t reflect.Type, known map[reflect.Type]weight) weight {
	w, ok := known[t]
	if ok {
		return w
	}
	known[t] = weight{} // inside itself, a type counts for nothing
	add := func(part reflect.Type, count int) {
		inner := d.weigh(part, known)
		w.own, w.taken = w.own+float64(count)*inner.own, w.taken+float64(count)*inner.taken
	}
	taken := d.Takes(t)
	switch k := t.Kind(); {
	case !taken && d.hasMethod(t):
		w.own = 1
	case k == reflect.Struct:
		flat := types.Of(t)
		for i := range flat.Fields {
			add(flat.Fields[i].Type, 1)
		}
		if flat.Rest != nil {
			add(flat.Rest.Type, 1)
		}
	case k == reflect.Pointer:
		add(t.Elem(), 1)
	case k == reflect.Array && t.Elem().Kind() != reflect.Uint8:
		add(t.Elem(), t.Len())
	case k == reflect.Map, k == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		add(t.Elem(), usualLength)
	case k == reflect.Interface:
		w.own = usualLength
	default:
		w.own = 1
	}
	if taken {
		w = weight{taken: max(w.own+w.taken, 1)}
	}
	known[t] = w
	return w
}
