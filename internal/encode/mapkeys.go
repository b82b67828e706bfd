package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// A namer returns the member name for a map's key, which is addressable; b is the text before the map.
// The name is valid until the map is written.
type namer func(e *state, b []byte, key reflect.Value) string

// keyNamer returns the namer for the map type t, or nil if its keys are not supported.
// If native is set, the keys are plain strings or 64-bit integers.
func (s *Settings) keyNamer(t reflect.Type) (_ namer, native bool) {
	key := t.Key()
	switch kind := key.Kind(); {
	case kind == reflect.String && !s.sortsRepaired(key):
		return func(_ *state, _ []byte, key reflect.Value) string { return key.String() }, true
	case reflect.Int <= kind && kind <= reflect.Uintptr && s.textMethod(key) == noMethod:
		return func(e *state, _ []byte, key reflect.Value) string { return e.keep(e.integerText(key)) }, key.Size() == 8
	case s.options.Has(options.AnyKeyType) && kind != reflect.String && kind != reflect.Pointer && kind != reflect.Interface &&
		key != reflect.TypeFor[time.Time]() && s.textMethod(key) != noMethod: // anyKeyName, with the method found once
		m, blamed := s.textMethod(key), reflect.PointerTo(key)
		word := layout.WordOf(blamed)
		return func(e *state, _ []byte, key reflect.Value) string {
			return e.keepRepaired(e.textOf(m, layout.Pack(word, key.Addr().UnsafePointer()), blamed))
		}, false
	case s.options.Has(options.AnyKeyType):
		return (*state).anyKeyName, false
	case s.textMethod(key) == marshalText:
		return func(e *state, _ []byte, key reflect.Value) string { return e.textName(t, key) }, false
	}
	return nil, false
}

// sortsRepaired reports whether keys of the string type t are sorted after invalid UTF-8 in them is replaced.
// With options.AnyKeyType that is so if t has any marshal or unmarshal method, though none is called.
func (s *Settings) sortsRepaired(t reflect.Type) bool {
	p := receiver(t, true)
	return s.options.Has(options.AnyKeyType) && p != nil && (s.valueMethod(p) != noMethod || v2bridge.HasUnmarshalFrom(p) ||
		p.Implements(reflect.TypeFor[json.Unmarshaler]()) || p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()))
}

// keep copies a name to memory that lasts until its map is written.
func (e *state) keep(name []byte) string {
	kept := e.maps.digits.take(len(name))
	copy(kept, name)
	return layout.String(kept)
}

func (e *state) integerText(v reflect.Value) []byte {
	if v.CanInt() {
		return number.AppendInt(e.emptyScratch(), v.Int())
	}
	return number.AppendUint(e.emptyScratch(), v.Uint())
}

// textName names a key of the map type t by its MarshalText method, without options.AnyKeyType.
func (e *state) textName(t reflect.Type, key reflect.Value) string {
	switch kind := key.Kind(); {
	case kind != reflect.Pointer && kind != reflect.Interface:
		key = key.Addr() // spares a copy on the heap
	case kind == reflect.Pointer && key.IsNil():
		return ""
	case key.IsNil():
		e.fail(&json.UnsupportedValueError{Value: reflect.Zero(key.Type()), Str: "nil key in " + t.String()})
	}
	name, err := key.Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		e.fail(fmt.Errorf("json: encoding error for type %q: %q", t.String(), err.Error()))
	}
	return e.keep(name)
}

// anyKeyName is the namer for options.AnyKeyType, where a key is whatever encodes as a string or a number,
// also behind pointers and interfaces.
func (e *state) anyKeyName(b []byte, key reflect.Value) string {
	if key.Kind() == reflect.Pointer && key.IsNil() && e.settings.textMethod(key.Type()) != noMethod {
		return ""
	}
	v, addressable := e.keyTarget(key)
	name, ok := e.anyKeyText(v, addressable)
	if !ok {
		standIn := reflect.MakeMap(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
		standIn.SetMapIndex(key, reflect.ValueOf(false))
		e.failAs(b, standIn.Interface(), nil)
	}
	return e.keepRepaired(name)
}

// keepRepaired is keep for options.AnyKeyType, where invalid UTF-8 is replaced before names are sorted.
func (e *state) keepRepaired(name []byte) string {
	if !utf8.Valid(name) {
		return string([]rune(string(name)))
	}
	return e.keep(name)
}

// keyTarget follows the pointers and interfaces of a key. The result is invalid if they lead to no name.
func (e *state) keyTarget(v reflect.Value) (target reflect.Value, addressable bool) {
	for links := 0; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; links++ {
		addressable = v.Kind() == reflect.Pointer
		switch {
		case addressable && links > watchedLinks:
			e.fail(e.cycleError(v))
		case addressable:
			v = v.Elem()
		case holdsNilPointer(v):
			v = reflect.ValueOf(v2bridge.NilReceiver(v.Addr().Interface()))
		case v.Type() == reflect.TypeFor[any]() && !v.IsNil() && v.Elem().Type() == reflect.TypeFor[float64]():
			return reflect.Value{}, false // encoding/json quotes every number but this one
		default:
			v = v.Elem()
		}
	}
	return v, addressable
}

// anyKeyText returns the name for v, which is no pointer or interface. It is valid until the state is used again.
func (e *state) anyKeyText(v reflect.Value, addressable bool) (name []byte, ok bool) {
	if !v.IsValid() {
		return nil, false
	}
	t := v.Type()
	if t.Kind() == reflect.String {
		return layout.Bytes(v.String()), true
	}
	if t == reflect.TypeFor[time.Time]() {
		instant, _ := reflect.TypeAssert[time.Time](v)
		return putTime(e.emptyScratch(), &instant)
	}
	switch m := e.settings.textMethod(receiver(t, addressable)); {
	case m != noMethod:
		if v.CanAddr() {
			v = v.Addr()
		}
		return e.textOf(m, v.Interface(), reflect.PointerTo(t)), true
	case v.CanInt() || v.CanUint():
		return e.integerText(v), true
	case t.Kind() == reflect.Float32 && isFinite(v.Float()):
		return number.AppendFloat32(e.emptyScratch(), float32(v.Float())), true
	case t.Kind() == reflect.Float64 && isFinite(v.Float()):
		return number.AppendFloat64(e.emptyScratch(), v.Float()), true
	case e.settings.isBytes(t) && !v.IsNil():
		return base64.StdEncoding.AppendEncode(e.emptyScratch(), v.Bytes()), true
	}
	return nil, false
}
