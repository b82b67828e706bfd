package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A codec reads the keys of its type in a map, and has to give a different key for each name.

// codecFor returns the codec that applies to a value with the given key, or nil.
func (c *compiler) codecFor(key planKey) Codec {
	codec := c.Codecs[key.typ]
	switch {
	case codec == nil || key.role != roleKey:
		return codec
	case !types.CodecAppliesToKeys(key.typ):
		return nil
	}
	return keyCodec(codec, key.typ)
}

// codesKeys reports whether a codec reads a map's keys of type t, or what they point to.
func (c *compiler) codesKeys(t reflect.Type) bool {
	codes := func(t reflect.Type) bool {
		key := planKey{t, allMethods, roleKey}
		f, err := c.codedField(key)
		return c.codecFor(key) != nil || f != nil || err != nil
	}
	return len(c.Codecs) > 0 && (codes(t) || t.Kind() == reflect.Pointer && codes(t.Elem()))
}

// keyCodec adapts the codec of the type t to names. One that writes numbers gets a name as a number once it has
// refused it as a string.
func keyCodec(codec Codec, t reflect.Type) Codec {
	return func(raw []byte, origin Origin, dst layout.Pointer) error {
		asString := codec(raw, origin, dst)
		if asString == nil {
			return nil
		}
		name, _ := text.Content(raw, len(raw))
		if !number.Valid(layout.String(name)) {
			return asString
		}
		reflect.NewAt(t, dst).Elem().SetZero()
		asNumber := codec(name, origin, dst)
		if _, wrongKind := errors.AsType[*json.UnmarshalTypeError](asString); asNumber == nil || wrongKind {
			return asNumber
		}
		return asString
	}
}

var errIncomparable = errors.New("the value cannot be a map's key")

// decodeMapWithCodedKeys is decodeMap for keys that a codec reads. A name may come twice, as in any map.
func decodeMapWithCodedKeys(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return decodeNilMap(d, p, i, dst)
	}
	if !d.check() {
		return stop
	}
	m := layout.ValueAt(p.address, dst)
	if m.IsNil() {
		m.Set(reflect.MakeMap(p.typ))
	}
	names := map[any][]byte{} // by the key that each has given
	i, more := d.open(i, '}')
	for more {
		key, elem := reflect.New(p.typ.Key()).Elem(), reflect.New(p.typ.Elem()).Elem()
		end, kept := d.decodeEntry(p, i, key.Addr().UnsafePointer(), elem.Addr().UnsafePointer())
		if kept && end > 0 {
			nameEnd := d.skip(i)
			name, _ := text.Content(d.data[i:], nameEnd-i)
			if err := claimKey(names, key, name); err == nil {
				m.SetMapIndex(key, elem)
			} else if d.abort(fault.Fault{Code: fault.CodecFailed, Offset: i, End: nameEnd, Type: key.Type(), Cause: err}) < 0 {
				end = stop
			}
		}
		i, more = d.advance(i, end, '}')
	}
	return i
}

// claimKey notes in names that name has given key, unless another name has.
func claimKey(names map[any][]byte, key reflect.Value, name []byte) error {
	if !key.Comparable() {
		return errIncomparable
	}
	if earlier, taken := names[key.Interface()]; taken && string(earlier) != string(name) {
		return fmt.Errorf("the names %.100q and %.100q give the same key", earlier, name)
	}
	names[key.Interface()] = name
	return nil
}
