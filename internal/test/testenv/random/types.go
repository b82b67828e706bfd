package random

import (
	"reflect"
	"slices"
	"strconv"
)

var (
	stringType = reflect.TypeFor[string]()
	keyTypes   = slices.Concat(integers, typesOf(namedString(""), namedInt(0), textInt(0), textBool(false), textString(""),
		textStruct{}, &textOnPointer{}, jsonAndText{}, jsonInt(0), jsonString(""), mixedReceivers(0), appendsText(0),
		onlyDecodesText("")))
	oddKeyTypes = append(typesOf(false, 0.0, float32(0), pair{}, new(string), textOnPointer{}), reflect.TypeFor[any]())

	// Names are few and alike, so that they collide exactly, by folding and by prefix.
	goNames  = []string{"A", "B", "C", "ID", "Id", "Name", "NAME", "Names", "Kind", "Size", "X_Y", "Élan", "Shown", "AVeryLongFieldNameOfMoreThan32Bytes"}
	tagNames = []string{"a", "A", "b", "id", "name", "kind", "size", "x_y", "xy", "élan", "1", "-", "a<b", "a b", "a/~.", "seven77",
		"eight888", "fifteen_fifteen", "sixteen__sixteen", "a_very_long_field_name_of_more_than_32_bytes"}
	oddTagNames = []string{"€", "a'b", `a\b`, `a"b`, "'q'", "\t", "\u212a"}
	oddOptions  = []string{",", ",omitempty ", ",string:x", ",inline", ",unknown", ",case:strict", ",case:ignore", ",embed", ",omitEmpty"}
)

// Type returns a type of any kind, at times one that JSON cannot hold. Such types are never collected.
func (s Source) Type() reflect.Type {
	if s.OneIn(2) {
		return s.structType(1 + s.IntN(3))
	}
	return s.typeOf(1 + s.IntN(3))
}

func (s Source) typeOf(depth int) reflect.Type {
	if depth <= 0 {
		return s.leaf()
	}
	switch s.IntN(10) {
	case 0:
		return reflect.PointerTo(s.typeOf(depth - 1))
	case 1, 2:
		return reflect.SliceOf(s.typeOf(depth - 1))
	case 3:
		return reflect.ArrayOf(s.IntN(4), s.typeOf(depth-1))
	case 4:
		return reflect.MapOf(s.keyType(), s.typeOf(depth-1))
	case 5, 6:
		return s.structType(depth)
	}
	return s.leaf()
}

func (s Source) leaf() reflect.Type {
	if s.OneIn(100) {
		return Pick(s, unsupported...)
	}
	if s.OneIn(25) {
		return Pick(s, unusual...)
	}
	return Pick(s, Pick(s, scalars, scalars, common, common, withoutMethods, withMethods)...)
}

func (s Source) keyType() reflect.Type {
	switch {
	case s.OneIn(15):
		return Pick(s, oddKeyTypes...)
	case s.OneIn(2):
		return Pick(s, keyTypes...)
	}
	return stringType
}

func (s Source) structType(depth int) reflect.Type {
	count := s.IntN(7)
	if s.OneIn(25) {
		count, depth = s.IntN(80), 1
	}
	var fields []reflect.StructField
	taken := map[string]bool{}
	for i := range count {
		f := reflect.StructField{Name: Pick(s, goNames...)}
		if taken[f.Name] {
			f.Name += strconv.Itoa(i)
		}
		taken[f.Name] = true
		switch {
		case s.OneIn(7):
			f.Anonymous, f.Type = true, s.embeddable(depth-1)
		case s.OneIn(20):
			f.Name, f.PkgPath, f.Type = "x"+f.Name, "random", s.leaf()
		default:
			f.Type = s.typeOf(depth - 1)
		}
		if !f.Anonymous || s.OneIn(5) {
			f.Tag = s.tag()
		}
		fields = append(fields, f)
	}
	return reflect.StructOf(fields)
}

// embeddable returns a type without methods, because reflect.StructOf cannot promote them.
func (s Source) embeddable(depth int) reflect.Type {
	t := Pick(s, withoutMethods...)
	if depth >= 0 && !s.OneIn(3) {
		t = s.structType(depth)
	}
	if s.OneIn(2) || t.Kind() == reflect.Map { // reflect.StructOf refuses to embed a named map
		return reflect.PointerTo(t)
	}
	return t
}

func (s Source) tag() reflect.StructTag {
	var tag string
	switch {
	case s.OneIn(3):
		return ""
	case s.OneIn(30):
		tag = Pick(s, oddTagNames...)
	case s.OneIn(2):
		tag = Pick(s, tagNames...)
	}
	for _, option := range []string{",omitempty", ",omitzero", ",string"} {
		if s.OneIn(4) {
			tag += option
		}
	}
	if s.OneIn(30) {
		tag += Pick(s, oddOptions...)
	}
	return reflect.StructTag("json:" + strconv.Quote(tag))
}
