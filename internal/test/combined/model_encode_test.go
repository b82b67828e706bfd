package combined

import (
	stdjson "encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/json"
)

func standardText(v any) string {
	text, err := stdjson.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// encode returns the text of a value that the model has decoded. Tag is the first member of a variant.
func (w *world) encode(v reflect.Value, tag ...string) string {
	t, k := v.Type(), v.Kind()
	var children []string
	switch {
	case isOptional(t) && v.FieldByName("Null").Bool():
		return "null"
	case isOptional(t):
		return w.encode(v.Field(0))
	case k == reflect.Struct && t != reflect.TypeFor[time.Time]():
		children = slices.Concat(tag, w.encodeFields(v))
	case k != reflect.Pointer && k != reflect.Slice && k != reflect.Map && k != reflect.Interface:
		return standardText(v.Interface())
	case v.IsNil():
		return "null"
	case k == reflect.Pointer:
		return w.encode(v.Elem(), tag...)
	case k == reflect.Interface:
		return w.encode(v.Elem(), w.unions[t].tagOf(v.Elem()))
	case t == restType:
		children = encodeMembers(v)
	case k == reflect.Slice:
		for _, element := range v.Seq2() {
			children = append(children, w.encode(element))
		}
		return "[" + strings.Join(children, ",") + "]"
	default:
		values := map[string]string{}
		for key, element := range v.Seq2() {
			values[key.String()] = w.encode(element)
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			children = append(children, standardText(key)+":"+values[key])
		}
	}
	return "{" + strings.Join(children, ",") + "}"
}

func (u union) tagOf(variant reflect.Value) string {
	var tag string
	for name, t := range u.variants {
		if t == variant.Type() {
			tag = name
		}
	}
	if multi, ok := reflect.Indirect(variant).Interface().(Multi); ok {
		tag = multi.Type
	}
	return standardText(u.tag) + ":" + standardText(tag)
}

func (w *world) encodeFields(v reflect.Value) (members []string) {
	fields, rest := w.fieldsOf(v.Type())
	for _, f := range fields {
		value, err := v.FieldByIndexErr(f.Index)
		if err != nil || f.name == "type" || isOptional(f.Type) && value.IsZero() {
			continue
		}
		text := w.encode(value)
		if f.quoted {
			text = `"` + text + `"`
		}
		members = append(members, standardText(f.name)+":"+text)
	}
	if rest != nil {
		members = append(members, encodeMembers(v.FieldByIndex(rest))...)
	}
	return members
}

func encodeMembers(rest reflect.Value) (members []string) {
	for _, m := range rest.Interface().(json.Rest) {
		members = append(members, standardText(m.Name)+":"+standardText(m.Value))
	}
	return members
}
