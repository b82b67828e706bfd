package json

import (
	"reflect"

	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/types"
)

// Union returns a [Codec] that decodes objects into the interface I, choosing the type by the string member tag:
//
//	json.Union("type", map[string]Shape{"circle": Circle{}, "rect": &Rect{}})
//
// The interface gets a new value or a pointer to one, as in variants. The tag may stand anywhere in the object,
// and is no unknown field. A missing tag is [ErrRequired] and an unknown one is [ErrUnknownVariant], unless a
// variant is named "": that takes both. Null makes the interface nil, but does not meet [Config.Required].
//
// A variant writes its tag first and once wherever its type occurs, and accepts only its own tag where it is
// decoded directly. A field with the tag's name receives the tag, and the "" variant writes that field as its tag.
//
// Several tags may name one type if it has a string field for the tag, which then says which one is written.
// One type may serve several unions. Inside an interface it has the tag of that union, and elsewhere those of all.
//
// If I is no interface, a variant is no struct, or a type has two tags and no such field, every use of the union is an error.
func Union[I any](tag string, variants map[string]I) Codec {
	examples := make(map[string]any, len(variants))
	for name, example := range variants {
		examples[name] = example
	}
	return union{reflect.TypeFor[I](), tag, examples}
}

type union struct {
	typ      reflect.Type
	tag      string
	examples map[string]any
}

func (u union) register(a *API, _ encode.Codecs) {
	if a.decoding.Unions == nil {
		a.decoding.Unions = map[reflect.Type]*types.Union{}
	}
	a.decoding.Unions[u.typ] = types.NewUnion(u.typ, u.tag, u.examples)
	delete(a.decoding.Codecs, u.typ) // The later one wins.
	a.schemas.Register(u.typ, nil, true)
}
