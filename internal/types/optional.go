package types

import (
	"reflect"
	"strings"
)

// rootPackage is the import path of package json, also where the module has been given another.
var rootPackage = strings.TrimSuffix(reflect.TypeFor[Field]().PkgPath(), "/internal/types")

// An Optional is the layout of an instance of json.Optional. Its value lies at offset 0.
type Optional struct {
	Value         reflect.Type
	Present, Null uintptr // the offsets of the two booleans
}

// IsOptional reports whether t is an instance of json.Optional. A type that embeds one is not.
func IsOptional(t reflect.Type) bool {
	return t.PkgPath() == rootPackage && strings.HasPrefix(t.Name(), "Optional[")
}

// OptionalOf returns the layout of t, for which IsOptional holds.
func OptionalOf(t reflect.Type) Optional {
	return Optional{Value: t.Field(0).Type, Present: t.Field(1).Offset, Null: t.Field(2).Offset}
}

// heldValue returns the type inside all pointers and Optionals of t, and the count of those pointers.
func heldValue(t reflect.Type) (_ reflect.Type, pointers int) {
	for seen := map[reflect.Type]bool{}; !seen[t]; { // A type may point to itself.
		seen[t] = true
		if t.Kind() == reflect.Pointer {
			t, pointers = t.Elem(), pointers+1
		} else if IsOptional(t) {
			t = OptionalOf(t).Value
		}
	}
	return t, pointers
}

// IsValue reports whether t is json.Value.
func IsValue(t reflect.Type) bool { return t.PkgPath() == rootPackage && t.Name() == "Value" }

// ByMethodsOnly is a marker. An API that has a json.TypeCodec for it gets options.OwnTypesByMethods,
// which no setting of a Config offers, since only code that stands in for encoding/json needs it.
type ByMethodsOnly struct{}
