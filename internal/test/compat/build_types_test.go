package compat

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/test/testenv/random"
)

// field declares an exported field with a json tag, which may be one that vet would refuse in source.
func field(name string, t reflect.Type, tag string) reflect.StructField {
	return reflect.StructField{Name: name, Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}
}

func structOf(fields ...reflect.StructField) reflect.Type { return reflect.StructOf(fields) }

var (
	intType    = reflect.TypeFor[int]()
	stringType = reflect.TypeFor[string]()
)

// A position is a type that holds a value of another type, with the text that surrounds that value.
type position struct {
	typ           reflect.Type
	before, after string
}

// positions puts t in every place that changes its layout, its addressability or the code that reaches it.
func positions(t reflect.Type) []position {
	only := structOf(field("F", t, ""))
	embedded := reflect.StructField{Name: "E", Type: reflect.PointerTo(only), Anonymous: true}
	return []position{
		{t, "", ""},
		{reflect.PointerTo(t), " ", padding},
		{reflect.PointerTo(reflect.PointerTo(t)), "", ""},
		{reflect.SliceOf(t), "[", ",null]"},
		{reflect.SliceOf(reflect.PointerTo(t)), "[null,", "]"},
		{reflect.ArrayOf(1, t), "[", "]"},
		{reflect.ArrayOf(2, t), "[", "]" + padding},
		{reflect.MapOf(stringType, t), `{"a":`, `,"z":null}`},
		{only, `{"F":`, "}"},
		{reflect.ArrayOf(1, only), `[{"f":`, "}]"},
		{structOf(field("E", reflect.TypeFor[struct{}](), ""), field("F", t, "")), `{"F":`, "}"},
		{structOf(field("A", intType, ""), field("F", t, ""), field("Z", intType, "")), `{"A":1,"F":`, `,"Z":2}` + padding},
		{structOf(embedded, field("Z", intType, "")), `{"F": `, ` ,"Z":2}`},
	}
}

// eachLeaf makes one case for each kind of type and each mix of methods.
func eachLeaf(run func(j *impl, r *record, t reflect.Type)) (all cases) {
	for _, t := range thinned(random.Leaves()) {
		all = append(all, custom(t.String(), func(j *impl, r *record) { run(j, r, t) })...)
	}
	return all
}

// sample returns a pointer to a value of type t: the zero value for seed 0, and otherwise a random one.
func sample(t reflect.Type, seed uint64) reflect.Value {
	if seed == 0 {
		return reflect.New(t)
	}
	return random.New(seed).Value(t)
}

// marshalSamples encodes several values of type t: addressable, not addressable, and inside an interface.
func (r *record) marshalSamples(j *impl, t reflect.Type, count uint64) {
	for seed := range count {
		p := sample(t, seed)
		if hasAmbiguousKeys(p) {
			continue
		}
		name := t.String() + " " + clip(dumpValue(p.Elem(), 0))
		r.marshal(j, "pointer to "+name, p.Interface())
		r.marshal(j, name, p.Elem().Interface())
		r.marshal(j, "[]any of "+name, []any{p.Elem().Interface()})
	}
}

// hasAmbiguousKeys reports whether v holds a map whose encoding depends on the order of iteration,
// because two of its keys have the same text or fail.
func hasAmbiguousKeys(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return hasAmbiguousKeys(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() && hasAmbiguousKeys(v.Field(i)) {
				return true
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if hasAmbiguousKeys(v.Index(i)) {
				return true
			}
		}
	case reflect.Map:
		seen := map[string]bool{}
		for key, elem := range v.Seq2() {
			alone := reflect.MakeMap(reflect.MapOf(key.Type(), intType))
			alone.SetMapIndex(key, reflect.ValueOf(0))
			text, _ := json.Marshal(alone.Interface())
			if seen[string(text)] || hasAmbiguousKeys(elem) {
				return true
			}
			seen[string(text)] = true
		}
	}
	return false
}

// everyKindOfValue has some text that each type accepts, and much that it refuses.
var everyKindOfValue = []string{
	`null`, `true`, `false`, `0`, `-1`, `300`, `1.5`, `1e999`, `""`, `"7"`, `"aGk="`, `"a\n\u00e9"`, `"twelve bytes"`, `"null"`,
	`"2020-02-29T01:02:03Z"`, `[]`, `[1]`, `[1, "x" ,null,{}]`, `[[],[[]]]`, `{}`, `{"A":1,"B":"x","Shown":2}`,
	`{"a":{"b":null},"Inner":{"A":[]},"S":"s"}`,
}
