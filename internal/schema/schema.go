// Package schema writes the JSON Schema (draft 2020-12) of what a decoder accepts for a Go type. It reads the
// descriptions in package types that the decoder's plans are built from, and asks the decoder for the rest.
//
// values.go follows a type to the form that reads its values, and decides about null. The forms are in scalars.go,
// containers.go, structs.go and given.go.
package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/types"
)

const dialect = `"https://json-schema.org/draft/2020-12/schema"`

// Of returns the schema of what s decodes into a t.
func Of(t reflect.Type, s *decode.Settings, given Given) ([]byte, error) {
	if s.Unions[t] == nil && s.Codecs[t] == nil && given[t].text == nil && takesOnlyNull(t) {
		return nil, fmt.Errorf("json: no schema for %v: nothing but null can be decoded into it", t)
	}
	b := &builder{Settings: s, given: given, parts: map[partKey]*part{}, names: map[string]bool{}}
	root := place{typ: t, isRoot: true}
	b.value(root)
	if b.err != nil {
		return nil, fmt.Errorf("json: no schema for %v: %w", t, b.err)
	}
	b.isCounted = true
	all := append(object{{"$schema", dialect}}, b.value(root)...)
	if len(b.definitions) > 0 {
		all = append(all, member{"$defs", b.definitions.String()})
	}
	return []byte(all.String()), nil
}

// A builder walks a type twice. The first walk counts the uses of each part, and meets any error. The second one
// writes a part in its place if it has one use, and otherwise under "$defs". So the size of a schema is linear in
// the number of types, also if they are recursive.
type builder struct {
	*decode.Settings
	given Given
	err   error

	parts       map[partKey]*part
	isCounted   bool
	definitions object
	names       map[string]bool // of the definitions
}

// A part is a schema that several places may share.
type part struct {
	uses      int
	takesNull bool   // in some use
	reference string // the value of "$ref", once it has a definition
}

type partKey struct {
	typ     reflect.Type
	variant *types.Variant // set inside the interface of a union
	isGiven bool
}

func (b *builder) fail(err error) object {
	b.err = cmp.Or(b.err, err)
	return nil
}

// shared returns the schema that describe makes for a container of the given JSON type, or a reference to it.
// The root is always written in its place, since many readers of a schema look for its properties there.
func (b *builder) shared(key partKey, jsonType string, at place, describe func(takesNull bool) object) object {
	if at.isRoot {
		return describe(at.takesNull())
	}
	p := b.part(key)
	switch {
	case !b.isCounted:
		p.uses++
		p.takesNull = p.takesNull || at.takesNull()
		if p.uses == 1 {
			describe(true)
		}
		return nil
	case p.uses == 1:
		return describe(at.takesNull())
	}
	reference := b.define(key, func(string) object { return describe(p.takesNull) })
	if p.takesNull && !at.takesNull() {
		return append(ofType(false, jsonType), reference...)
	}
	return reference
}

func (b *builder) part(key partKey) *part {
	if b.parts[key] == nil {
		b.parts[key] = new(part)
	}
	return b.parts[key]
}

// define returns a reference to the definition of a part. On the first call, describe gets its name and makes it.
func (b *builder) define(key partKey, describe func(name string) object) object {
	p := b.part(key)
	if p.reference == "" {
		name, index := b.newName(key.typ), len(b.definitions)
		p.reference = quote("#/$defs/" + name)
		b.definitions = append(b.definitions, member{name: name})
		definition := describe(name) // It may add definitions.
		b.definitions[index].value = definition.String()
	}
	return object{{"$ref", p.reference}}
}

// newName returns a name for the definition of t that no other has, and that needs no escapes in a reference.
// Page[example.com/shop.Item] becomes Page_Item.
func (b *builder) newName(t reflect.Type) string {
	bare := regexp.MustCompile(`[\w./~%-]*\.|·\d+`).ReplaceAllString(cmp.Or(t.Name(), t.Kind().String()), "")
	words := regexp.MustCompile(`[A-Za-z0-9]+`).FindAllString(bare, -1)
	stem := cmp.Or(strings.Join(words, "_"), "type")
	name := stem
	for n := 2; b.names[name]; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	b.names[name] = true
	return name
}
