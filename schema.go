package json

import (
	"reflect"

	"github.com/briskjson/json/internal/schema"
)

// Schema returns the JSON Schema (draft 2020-12) of what api decodes into a new T. A nil api stands for the zero Config.
//
// The schema follows the API's names, required members, constraints, unions and codecs, and allows null wherever
// decoding does. A type with a codec or an UnmarshalJSON method allows any value, and one with UnmarshalText any string,
// unless its [TypeCodec] has a Schema. The same type and Config give the same bytes, so make them once and keep them.
// The few things that a schema cannot say, such as names in another letter case, are listed in docs/checking.md.
//
// It is an error if T leads to a type that cannot be decoded at all, as with a tag that cannot apply to its field.
func Schema[T any](api *API) ([]byte, error) {
	api = api.orDefault()
	return schema.Of(reflect.TypeFor[T](), &api.decoding, api.schemas)
}
