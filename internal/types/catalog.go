package types

import (
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// A Catalog is what a Config says about types beyond their own declarations. The zero Catalog says nothing.
// It does not change after Resolve.
type Catalog struct {
	// FieldName, unless it is nil, names the fields that no tag names.
	FieldName func(goName string) string
	// TagKey is the key of the struct tag that names fields and has their options. Empty stands for "json".
	TagKey string
	// HasDecoder, unless it is nil, tells the types that a codec reads.
	HasDecoder func(reflect.Type) bool
	// Dialect has the flags that say how tags are read and which fields count. Its zero value is the toolchain's.
	Dialect options.Options

	Unions   map[reflect.Type]*Union   // by the interface
	Variants map[reflect.Type]*Variant // by the struct, for its use outside the interfaces; filled by Resolve
}

// NullIsValue reports whether null meets the option "required" for a field of type t. That holds for a pointer,
// an Optional and an interface that is no union.
func (c *Catalog) NullIsValue(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface && c.Unions[t] == nil || IsOptional(t)
}
