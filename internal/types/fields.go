// Package types knows what Go types mean for JSON: which fields of a struct appear and under which names,
// and which methods a type has. It also has the cache that maps types to plans.
package types

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// A Struct is a struct type with its embedded structs flattened.
type Struct struct {
	Fields []Field // in the order in which they are encoded

	Embedded []Embedded // the structs whose fields have been flattened, the shallowest first

	Err error // why the struct can be neither encoded nor decoded under its Catalog

	// Rest holds the other members. It is a json.Rest or, under options.LooseTags, a map or a RawMessage tagged "embed"
	// or a pointer to one.
	Rest *Field

	FormatTag *FormatTag // under options.LooseTags, the struct can be neither encoded nor decoded
}

// A Field is one member of a struct's JSON object.
type Field struct {
	Name   string
	GoName string
	Type   reflect.Type

	// The field is reached from the struct by following each of Hops, and then adding Offset.
	Hops   []Hop
	Offset uintptr

	Depth      int    // the number of embedded structs around it
	Embedding  string // their Go names, each followed by a dot
	Unexported bool   // an embedded struct of an unexported type, named by its tag
	Tagged     bool   // its tag names it

	OmitEmpty, OmitZero    bool
	Required               bool
	CaseStrict, CaseIgnore bool
	// Quoted is the "string" option. With options.QuoteByType it is set for any type, and the plan decides
	// what it means; otherwise only for scalars and unnamed pointers to them.
	Quoted bool

	// Only options.Constraints sets these.
	Constraints *Constraints // nil if it has none
	Doc         string       // its tag "doc"

	index []int
}

func (f *Field) goPath() string { return f.Embedding + f.GoName }

// An Embedded is a value inside a struct that has no member of its own. It is reached as a Field is.
type Embedded struct {
	Type   reflect.Type
	Hops   []Hop
	Offset uintptr
	Within int // the index of the struct's own field that it is, or lies in
}

// Locate returns the address of a field in the struct at p, or nil if a pointer on the way is nil.
func Locate(p layout.Pointer, hops []Hop, offset uintptr) layout.Pointer {
	for i := range hops {
		if p = *layout.At[layout.Pointer](layout.Add(p, hops[i].Offset)); p == nil {
			return nil
		}
	}
	return layout.Add(p, offset)
}

// A Hop is an embedded pointer on the way to a field.
type Hop struct {
	Offset   uintptr
	Elem     reflect.Type
	Exported bool // a decoder may only allocate through an exported one
}

// A FormatTag is the first field with a "format" option, which encoding/json refuses.
type FormatTag struct {
	Struct reflect.Type
	Err    error
}

// Of flattens the struct type t as the standard library does.
func Of(t reflect.Type) Struct {
	var c Catalog
	c.Dialect.Set(options.OwnTypesByMethods, true)
	return c.Struct(t)
}

// Struct is Of with the Catalog's names for fields, and in its dialect.
func (c *Catalog) Struct(t reflect.Type) Struct {
	w := walk(t, c)
	s := Struct{FormatTag: w.formatTag}
	s.Fields, s.Err = dominant(t, w.fields)
	for _, in := range w.queue[1:] {
		s.Embedded = append(s.Embedded, Embedded{in.typ, in.place.Hops, in.place.Offset, in.place.index[0]})
	}
	if len(w.rests) == 1 || len(w.rests) > 1 && w.rests[0].Depth < w.rests[1].Depth {
		s.Rest = &w.rests[0]
	} else if len(w.rests) > 1 && (IsRest(w.rests[0].Type) || IsRest(w.rests[1].Type)) {
		s.Err = fmt.Errorf("the fields %s and %s of %v both take the other members", w.rests[0].goPath(), w.rests[1].goPath(), t)
	}
	s.Err = cmp.Or(s.Err, w.err)
	return s
}

// dominant keeps, of the fields that share a name, the shallowest, or of several the only tagged one.
// If that leaves a tie, it keeps none, as encoding/json does. A tie that only Catalog.FieldName has made is an error.
// The input is the fields of the struct type t in order of depth.
func dominant(t reflect.Type, all []Field) (kept []Field, err error) {
	type claim struct {
		field   int
		tied    bool
		clashes int // the index of a tied field that has another Go name and no tag, or 0
	}
	claims := make(map[string]claim, len(all))
	for i := range all {
		f := &all[i]
		c, taken := claims[f.Name]
		switch rival := &all[c.field]; {
		case !taken, f.Depth == rival.Depth && f.Tagged && !rival.Tagged:
			claims[f.Name] = claim{field: i}
		case f.Depth == rival.Depth && f.Tagged == rival.Tagged:
			c.tied = true
			if !f.Tagged && f.GoName != rival.GoName {
				c.clashes = i
			}
			claims[f.Name] = c
		}
	}
	for i := range all {
		if c := claims[all[i].Name]; c.clashes > 0 {
			first, second := &all[c.field], &all[c.clashes]
			err = fmt.Errorf("FieldName gives the fields %s and %s of %v the same name %q; name one of them in its tag",
				first.goPath(), second.goPath(), t, first.Name)
			break
		}
	}
	kept, embeds := all[:0], false
	for i, f := range all {
		if claims[f.Name] == (claim{field: i}) {
			kept, embeds = append(kept, f), embeds || f.Depth > 0
		}
	}
	if embeds {
		slices.SortFunc(kept, func(a, b Field) int { return slices.Compare(a.index, b.index) })
	}
	return kept, err
}

// AppendFolded appends a form of name that is the same for all names equal under Unicode simple folding.
// ASCII letters come out in upper case.
func AppendFolded(dst []byte, name string) []byte {
	for _, r := range name {
		switch {
		case 'a' <= r && r <= 'z':
			r -= 'a' - 'A'
		case r > unicode.MaxASCII:
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				if other < r { // the orbit wraps around to its least member
					r = other
					break
				}
			}
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// AppendLooselyFolded is AppendFolded that also leaves out '-' and '_', as options.FoldDelimiters asks.
func AppendLooselyFolded(dst []byte, name string) []byte {
	start := len(dst)
	dst = AppendFolded(dst, name)
	kept := slices.DeleteFunc(dst[start:], func(c byte) bool { return c == '-' || c == '_' })
	return dst[:start+len(kept)]
}

// HasField reports whether the struct type t has a field whose type passes the test, or points to one that does.
func HasField(t reflect.Type, test func(reflect.Type) bool) bool {
	return slices.ContainsFunc(Of(t).Fields, func(f Field) bool {
		return test(f.Type) || f.Type.Kind() == reflect.Pointer && test(f.Type.Elem())
	})
}
