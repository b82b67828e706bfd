//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// dump spells out a value without addresses, so that it also compares NaNs and pointers as keys.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + dump(v.Elem())
	case reflect.Interface:
		return v.Elem().Type().String() + "(" + dump(v.Elem()) + ")"
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, dump(field))
		}
	case reflect.Slice, reflect.Array:
		for _, elem := range v.Seq2() {
			parts = append(parts, dump(elem))
		}
	case reflect.Map:
		for key, elem := range v.Seq2() {
			parts = append(parts, dump(key)+":"+dump(elem))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
