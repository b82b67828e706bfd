package types

import "reflect"

// Reaches reports whether t passes the test, or a type that a value of t can hold or refer to. It does not look
// into interfaces, and counts all fields of a struct.
func Reaches(t reflect.Type, test func(reflect.Type) bool) bool {
	seen := map[reflect.Type]bool{}
	var reaches func(reflect.Type) bool
	reaches = func(t reflect.Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		if test(t) {
			return true
		}
		switch t.Kind() {
		case reflect.Struct:
			for f := range t.Fields() {
				if reaches(f.Type) {
					return true
				}
			}
		case reflect.Map:
			return reaches(t.Key()) || reaches(t.Elem())
		case reflect.Array, reflect.Pointer, reflect.Slice:
			return reaches(t.Elem())
		}
		return false
	}
	return reaches(t)
}
