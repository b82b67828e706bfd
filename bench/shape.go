package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// A shape is the union of the values seen at one place of a document. It
// gives any file a struct type, so that no library can be tuned to the type.
type shape struct {
	null, boolean, integer, float, text, array, object bool

	elem    *shape
	names   []string
	members map[string]*shape
}

func anyType([]byte) reflect.Type { return reflect.TypeFor[any]() }

func inferType(data []byte) reflect.Type { return inferShape(data).goType(0, 1) }

// inferPartialType names about a quarter of the members, as a program that wants few of them does.
func inferPartialType(data []byte) reflect.Type { return inferShape(data).goType(0, 4) }

func inferShape(data []byte) *shape {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	root := new(shape)
	root.read(dec)
	return root
}

func (s *shape) read(dec *json.Decoder) {
	switch tok := must(dec.Token()).(type) {
	case nil:
		s.null = true
	case bool:
		s.boolean = true
	case string:
		s.text = true
	case json.Number:
		_, err := tok.Int64()
		s.integer, s.float = s.integer || err == nil, s.float || err != nil
	case json.Delim:
		if tok == '[' {
			s.array = true
			for dec.More() {
				s.element().read(dec)
			}
		} else {
			s.object = true
			for dec.More() {
				s.member(must(dec.Token()).(string)).read(dec)
			}
		}
		must(dec.Token())
	}
}

func (s *shape) element() *shape {
	if s.elem == nil {
		s.elem = new(shape)
	}
	return s.elem
}

func (s *shape) member(name string) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[name] == nil {
		s.members[name] = new(shape)
		s.names = append(s.names, name)
	}
	return s.members[name]
}

func (s *shape) merge(o *shape) {
	s.null, s.boolean, s.integer = s.null || o.null, s.boolean || o.boolean, s.integer || o.integer
	s.float, s.text = s.float || o.float, s.text || o.text
	s.array, s.object = s.array || o.array, s.object || o.object
	if o.elem != nil {
		s.element().merge(o.elem)
	}
	for _, name := range o.names {
		s.member(name).merge(o.members[name])
	}
}

var fieldName = regexp.MustCompile(`^[A-Za-z_@][A-Za-z0-9_]*$`)

// Larger objects become maps, and deeper values any, as they would in a program.
const maxFields, maxTypeDepth = 64, 40

// goType returns a type that fits the shape. Its structs name one member in stride, and every list of objects.
func (s *shape) goType(depth, stride int) reflect.Type {
	kinds := 0
	for _, seen := range []bool{s.boolean, s.integer || s.float, s.text, s.array, s.object} {
		if seen {
			kinds++
		}
	}
	var t reflect.Type
	switch {
	case kinds != 1 || depth > maxTypeDepth:
		return reflect.TypeFor[any]()
	case s.array:
		return reflect.SliceOf(s.element().goType(depth+1, stride))
	case s.object:
		t = s.objectType(depth, stride)
	case s.boolean:
		t = reflect.TypeFor[bool]()
	case s.text:
		t = reflect.TypeFor[string]()
	case s.float:
		t = reflect.TypeFor[float64]()
	default:
		t = reflect.TypeFor[int64]()
	}
	if s.null && t.Kind() != reflect.Map {
		return reflect.PointerTo(t)
	}
	return t
}

// objectType is a struct where the names look like fields, and a map otherwise.
func (s *shape) objectType(depth, stride int) reflect.Type {
	isStruct := len(s.names) > 0 && len(s.names) <= maxFields
	folded := map[string]bool{} // a field also takes the members that differ from it only in case
	for _, name := range s.names {
		isStruct = isStruct && fieldName.MatchString(name) && !folded[strings.ToLower(name)]
		folded[strings.ToLower(name)] = true
	}
	if !isStruct {
		all := new(shape)
		for _, name := range s.names {
			all.merge(s.members[name])
		}
		return reflect.MapOf(reflect.TypeFor[string](), all.goType(depth+1, stride))
	}
	var fields []reflect.StructField
	for i, name := range s.names {
		if elem := s.members[name].elem; i%stride != 0 && (elem == nil || !elem.object) {
			continue
		}
		fields = append(fields, reflect.StructField{
			Name: "F" + strconv.Itoa(i),
			Type: s.members[name].goType(depth+1, stride),
			Tag:  reflect.StructTag(fmt.Sprintf("json:%q", name)),
		})
	}
	return reflect.StructOf(fields)
}
