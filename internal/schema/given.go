package schema

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Given has the schemas that the codecs of a Config give for their types.
type Given map[reflect.Type]givenSchema

type givenSchema struct {
	text       []byte
	withDecode bool // it has come with a Decode function, and describes only that
}

// OfFirstField is the given schema of a struct whose codec takes null, and passes any other value on to
// its first field. What that takes depends on the Config.
const OfFirstField = `{"$comment":"null, or the first field"}`

// Register notes what one codec says about t. Its schema may be empty.
func (g Given) Register(t reflect.Type, schema []byte, hasDecode bool) {
	if len(schema) > 0 {
		g[t] = givenSchema{bytes.Clone(schema), hasDecode}
	} else if hasDecode && g[t].withDecode {
		delete(g, t)
	}
}

// opaque returns the given schema of a place's type, or the one that allows any value.
func (b *builder) opaque(at place) object {
	given := b.given[at.typ].text
	if given == nil {
		return withNullRule(nil, at.null)
	}
	var compact bytes.Buffer
	if err := format.Compact(&compact, given); err != nil {
		return b.fail(fmt.Errorf("the Schema of the codec for %v is not JSON: %w", at.typ, err))
	}
	s, ok := parse(compact.Bytes())
	if !ok {
		return b.fail(fmt.Errorf("the Schema of the codec for %v is neither an object nor a boolean", at.typ))
	}
	// A keyword such as "$ref" or "$defs" refers to the schema around it, so that has to stay a resource of its own.
	if b.isCounted && strings.Contains(compact.String(), `"$`) {
		resource := s
		s = b.define(partKey{typ: at.typ, isGiven: true}, func(name string) object {
			if resource.index("$id") >= 0 {
				return resource
			}
			return append(object{{"$id", quote("urn:codec:" + name)}}, resource...)
		})
	}
	return withNullRule(s, at.null)
}

// parse returns the schema in a valid and compact text, if that is one.
func parse(data []byte) (s object, ok bool) {
	if data[0] != '{' {
		if data[0] == 'f' {
			s = ofType(false)
		}
		return s, data[0] == 'f' || data[0] == 't'
	}
	for c := scan.Children(data, 0); c.More(); {
		name, _ := text.Content(data[c.Start:], text.End(data, c.Start+1)-c.Start)
		end := scan.Value(data, c.Value, len(data))
		s = append(s, member{string(name), string(data[c.Value:end])})
		c.Next(end)
	}
	return s, true
}
