package types

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// A method of json/v2 passes values on to that package, which knows nothing of a Config. These functions say when the
// engine has to take such values back.

// altersStructs reports whether the Catalog gives structs other members or checks than encoding/json does.
func (c *Catalog) altersStructs() bool {
	return c.FieldName != nil || c.TagKey != "" || c.Dialect.Has(options.Required|options.Constraints)
}

// MattersInside reports whether c may change the values that a method of t passes on.
func (c *Catalog) MattersInside(t reflect.Type) bool {
	isOwn := func(t reflect.Type) bool { return IsOptional(t) || IsRest(t) || IsValue(t) }
	return c.altersStructs() || len(c.Unions) > 0 || !c.Dialect.Has(options.OwnTypesByMethods) && Reaches(t, isOwn)
}

// AcceptsNested is v2bridge.NestedCoder's Accepts. IsAltered tells the further types that the settings change.
func (c *Catalog) AcceptsNested(t reflect.Type, v v2bridge.NestedValue, isAltered func(reflect.Type) bool) error {
	switch {
	case v.IsName && CodecAppliesToKeys(t) && isAltered(t):
		return fmt.Errorf("json: the codec for %v cannot apply where a method of json/v2 uses that type for a name", t)
	case v.IsName:
	case !v.HasOtherOptions:
		return nil
	case c.alters(t, isAltered):
		return fmt.Errorf("json: the Config cannot apply to %v, since a method of json/v2 passes it on with options of its own", t)
	}
	return errors.ErrUnsupported
}

// alters reports whether the settings change a value of type t itself, apart from its members or elements.
func (c *Catalog) alters(t reflect.Type, isAltered func(reflect.Type) bool) bool {
	if isAltered(t) || c.Unions[t] != nil || c.Variants[t] != nil {
		return true
	}
	if t.Kind() != reflect.Struct {
		return false
	}
	flat := c.Struct(t)
	return len(flat.Fields) > 0 && c.altersStructs() || flat.Rest != nil && c.KnowsRest(flat.Rest.Type) ||
		slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
			return f.Anonymous && isAltered(behindPointer(f.Type))
		})
}
