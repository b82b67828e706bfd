package schema

import (
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
)

// container returns the schema of a Go array, a slice or a map, without the constraints of its place.
func (b *builder) container(at place) object {
	t := at.typ
	jsonType, describe := "array", b.slice
	switch {
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return b.bytes(at)
	case t.Kind() == reflect.Array:
		describe = b.array
	case t.Kind() == reflect.Map:
		jsonType, describe = "object", b.mapping
	}
	// A recursion passes through a named type, and only a Go array repeats the schema of its element.
	if t.Name() == "" && t.Kind() != reflect.Array {
		return describe(t, at.takesNull())
	}
	return b.shared(partKey{typ: t}, jsonType, at, func(takesNull bool) object { return describe(t, takesNull) })
}

// withSubschema adds a keyword whose value is a schema, unless that allows anything.
func (o object) withSubschema(keyword string, s object) object {
	if len(s) == 0 {
		return o
	}
	return o.with(keyword, s.String())
}

func (b *builder) slice(t reflect.Type, takesNull bool) object {
	return ofType(takesNull, "array").withSubschema("items", b.value(b.elementAt(t.Elem())))
}

// bytes returns the schema of a slice of bytes. It is read from an array too, unless it has constraints.
func (b *builder) bytes(at place) object {
	base64 := object{{"contentEncoding", `"base64"`}, matching(base64Pattern)}
	if at.constraints != nil {
		return append(ofType(at.takesNull(), "string"), base64...)
	}
	return append(ofType(at.takesNull(), "string", "array"), base64...).withSubschema("items", b.value(b.elementAt(at.typ.Elem())))
}

// mostListed is the length up to which the elements of a Go array are listed one by one. Only so can a schema say
// that those beyond its end may be anything.
const mostListed = 32

func (b *builder) array(t reflect.Type, takesNull bool) object {
	s, elem := ofType(takesNull, "array"), b.elementAt(t.Elem())
	if t.Len() > mostListed {
		s = s.withSubschema("items", b.value(elem))
	} else if t.Len() > 0 {
		items := make([]string, t.Len())
		for i := range items {
			items[i] = b.value(elem).String()
		}
		s = s.with("prefixItems", array(items...))
	}
	if b.ChecksNull(t) {
		s = s.with("minItems", strconv.Itoa(t.Len()))
	}
	return s
}

func (b *builder) mapping(t reflect.Type, takesNull bool) object {
	key := t.Key()
	r, zero := b.ReadingOf(key, false, true), reflect.Zero(key)
	isCoded := b.CodesKeys(key)
	hasNames := r.By == decode.ByTextMethod || r.By == decode.ByJSONMethod || key.Kind() == reflect.String || zero.CanInt() || zero.CanUint()
	if !isCoded && !hasNames && !b.Has(options.AnyKeyType) {
		return ofType(takesNull)
	}
	at := place{typ: key, isKey: true, null: nullRefused}
	var names object
	switch {
	case isCoded && b.given[key].text != nil && string(b.given[key].text) != OfFirstField:
		// A codec gets a name that is a number as that number too.
		names = anyOf(b.opaque(place{typ: key}), object{matching(numberPattern)})
	case isCoded, r.By == decode.ByKind && key.Kind() == reflect.String:
	case r.By == decode.ByKind && (zero.CanInt() || zero.CanUint() || zero.CanFloat()):
		names = b.inString(at)
	default:
		names = b.value(at)
	}
	if names.String() == ofType(false, "string").String() {
		names = nil
	}
	return ofType(takesNull, "object").withSubschema("propertyNames", names).withSubschema("additionalProperties", b.value(b.elementAt(t.Elem())))
}
