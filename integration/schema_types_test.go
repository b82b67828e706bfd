package integration

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

// This file makes random Configs, types and documents. It stays clear of what docs/checking.md says a schema cannot say.

type (
	Address struct {
		Street  string `json:"street,required" alt:"road,required" minLength:"1"`
		ZipCode uint16 `maximum:"300"`
	}
	Audit struct {
		Version int8 `json:",required" minimum:"1"`
	}
	audit   struct{ Hidden bool }
	Account struct {
		*Audit
		*audit
		Address
		Street int // hides no tagged field
	}
	Tree struct {
		Value    int8 `json:"value,required"`
		Children []Tree
		Next     *Tree
		ByName   map[string]json.Optional[Tree]
	}
	Page[T any] struct {
		Items []T `maxItems:"2"`
		Next  *Page[T]
	}
	Nest []Nest
	Loop *Loop
	Tags []string
	Open struct {
		ID   int8 `json:"id"`
		Rest json.Rest
	}
	Stamp   struct{ time.Time }
	Checked struct{ N int8 }

	Anything struct{}
	Word     string
	Color    int
	Cents    int64

	Shape  interface{}
	Round  interface{}
	Circle struct {
		Radius uint8 `json:"radius,required"`
	}
	Box struct {
		Kind  string `json:"kind" alt:"kind"`
		Inner []Shape
	}
	Other struct {
		Kind string `json:"kind" alt:"kind"`
	}
	Blob struct{}
)

func (*Anything) UnmarshalJSON([]byte) error { return nil }
func (*Blob) UnmarshalJSON([]byte) error     { return nil }
func (*Word) UnmarshalText([]byte) error     { return nil }

func (*Color) UnmarshalText(text []byte) error {
	if string(text) != "red" && string(text) != "a" {
		return errors.New("no color")
	}
	return nil
}

var declaredTypes = []reflect.Type{
	reflect.TypeFor[Address](), reflect.TypeFor[Account](), reflect.TypeFor[Tree](), reflect.TypeFor[Page[Address]](),
	reflect.TypeFor[Page[int8]](), reflect.TypeFor[Nest](), reflect.TypeFor[Loop](), reflect.TypeFor[Tags](), reflect.TypeFor[Open](),
	reflect.TypeFor[Checked](), reflect.TypeFor[Anything](), reflect.TypeFor[Word](), reflect.TypeFor[Color](),
	reflect.TypeFor[Cents](), reflect.TypeFor[Shape](), reflect.TypeFor[Round](), reflect.TypeFor[Circle](), reflect.TypeFor[Box](),
	reflect.TypeFor[Other](), reflect.TypeFor[Blob](), reflect.TypeFor[time.Time](), reflect.TypeFor[[]byte](), reflect.TypeFor[any](),
	reflect.TypeFor[json.Number](), reflect.TypeFor[json.RawMessage](), reflect.TypeFor[json.Value](), reflect.TypeFor[[]json.Rest](),
	reflect.TypeFor[json.Optional[int8]](), reflect.TypeFor[json.Optional[string]](), reflect.TypeFor[json.Optional[*Address]](),
	reflect.TypeFor[json.Optional[[]bool]](), reflect.TypeFor[sql.Null[Address]](), reflect.TypeFor[sql.NullInt16](),
	reflect.TypeFor[sql.NullTime](), reflect.TypeFor[error](), reflect.TypeFor[func()](),
}

var scalarTypes = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[string](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
	reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](), reflect.TypeFor[int](),
	reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
}

var keyTypes = []reflect.Type{
	reflect.TypeFor[string](), reflect.TypeFor[string](), reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[int64](),
	reflect.TypeFor[Word](), reflect.TypeFor[Color](), reflect.TypeFor[time.Time](), reflect.TypeFor[float64](), reflect.TypeFor[bool](),
}

type generator struct {
	*rand.Rand
	config json.Config
	faults int // one value in so many is replaced by any other
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) chooseConfig() {
	g.config = json.Config{
		Required: !g.oneIn(4), Constraints: !g.oneIn(4), DisallowUnknownFields: g.oneIn(2), CaseSensitive: g.oneIn(2),
		FieldName: pick(g, nil, json.SnakeCase, json.CamelCase), TagKey: pick(g, "", "", "", "alt"),
		Errors: pick(g, json.ErrorsStandard, json.ErrorsAll),
		Codecs: []json.Codec{
			json.TypeCodec[Color]{Schema: json.RawMessage(`{"enum": ["red", "a"]}`)},
			json.TypeCodec[Cents]{
				Schema: json.RawMessage(`{"$ref": "#/$defs/Tree", "$defs": {"Tree": {"type": "boolean"}}}`),
				Decode: func(src json.Value, _ *Cents) error {
					if src.Kind() != json.KindBool {
						return errors.New("no boolean")
					}
					return nil
				},
			},
			json.TypeCodec[Checked]{Validate: func(*Checked) error { return nil }},
		},
	}
	shapes := map[string]Shape{"circle": Circle{}, "box": &Box{}, "crate": &Box{}, "blob": Blob{}}
	if g.oneIn(2) {
		shapes[""] = Other{}
	}
	for _, codec := range []json.Codec{
		json.Union("kind", shapes), json.Union(pick(g, "kind", "form"), map[string]Round{"disc": Circle{}}),
		codecs.SQLNulls(), codecs.SQLNull[Address](), json.TypeCodec[Round]{Validate: func(*Round) error { return nil }},
	} {
		if !g.oneIn(4) {
			g.config.Codecs = append(g.config.Codecs, codec)
		}
	}
}

func (g *generator) randomType(depth int) reflect.Type {
	switch n := g.IntN(12); {
	case n < 3, depth == 0 && n < 7:
		return pick(g, scalarTypes...)
	case n < 6, depth == 0:
		return pick(g, declaredTypes...)
	case n == 6:
		return reflect.PointerTo(g.randomType(depth - 1))
	case n == 7:
		return reflect.SliceOf(g.randomType(depth - 1))
	case n == 8:
		return reflect.ArrayOf(g.IntN(3), g.randomType(depth-1))
	case n == 9:
		return reflect.MapOf(pick(g, keyTypes...), g.randomType(depth-1))
	}
	return g.randomStruct(depth - 1)
}

func (g *generator) randomStruct(depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+g.IntN(3))
	for i := range fields {
		t := g.randomType(depth)
		isQuoted := g.oneIn(4) && !strings.HasSuffix(t.String(), "Color") // That would need two pairs of quotes in Go 1.26.
		options := pick(g, "", "", ",required", ",omitempty")
		if isQuoted {
			options += ",string"
		}
		name := pick(g, "", fmt.Sprint("n", i), fmt.Sprint("$é/", i))
		tag := fmt.Sprintf(`json:"%s%s" alt:"%[2]s" doc:"<Doc>" %s`, name, options, g.constraints(t, isQuoted))
		fields[i] = reflect.StructField{Name: fmt.Sprint("FieldID", i), Type: t, Tag: reflect.StructTag(tag)}
	}
	switch g.IntN(8) {
	case 0:
		fields = append(fields, reflect.StructField{Name: "Address", Type: reflect.TypeFor[Address](), Anonymous: true})
	case 1:
		fields = append(fields, reflect.StructField{Name: "Others", Type: reflect.TypeFor[json.Rest]()})
	}
	return reflect.StructOf(fields)
}

func isOptional(t reflect.Type) bool { return strings.HasPrefix(t.Name(), "Optional[") }

func (g *generator) constraints(t reflect.Type, isQuoted bool) string {
	for t.Kind() == reflect.Pointer && t.Name() == "" || isOptional(t) {
		if isOptional(t) {
			t = t.Field(0).Type
		} else {
			t = t.Elem()
		}
	}
	var choices [][]string
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[Cents](), t == reflect.TypeFor[json.Number](), t == reflect.TypeFor[json.RawMessage]():
	case isQuoted && (zero.CanFloat() || t.Kind() == reflect.String):
	case t.Kind() == reflect.String, t == reflect.TypeFor[[]byte](), t == reflect.TypeFor[Color]():
		choices = [][]string{{`minLength:"1"`, `minLength:"3"`}, {`maxLength:"2"`, `maxLength:"4"`}, {`pattern:"^[a-z]"`, `enum:"a,red,YWJj"`}}
	case zero.CanInt(), zero.CanUint(), zero.CanFloat():
		choices = [][]string{
			{`minimum:"1"`, `minimum:"-1000"`, `minimum:"-1"`, `exclusiveMinimum:"0"`, `exclusiveMinimum:"-128"`, `minimum:"1.5"`},
			{`maximum:"127"`, `maximum:"1e30"`, `exclusiveMaximum:"255"`, `exclusiveMaximum:"65536"`, `maximum:"-1"`, `enum:"0,2,127"`},
		}
	case t.Kind() == reflect.Bool:
		choices = [][]string{{`enum:"true"`}}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		choices = [][]string{{`minItems:"1"`, `minItems:"2"`}, {`maxItems:"1"`, `maxItems:"2"`}}
	}
	var tags []string
	for _, choice := range choices {
		if g.oneIn(3) {
			tags = append(tags, pick(g, choice...))
		}
	}
	return strings.Join(tags, " ")
}

var (
	smallIntegers = []string{"0", "1", "2", "3", "127"}
	integers      = strings.Fields(`-1 -2 -127 -128 -129 128 254 255 256 300 301 -1000 -1001 32767 32768 -32768 -32769 65535 65536
		2147483647 2147483648 -2147483649 4294967295 4294967296 9223372036854775807 9223372036854775808 -9223372036854775808
		-9223372036854775809 18446744073709551615 18446744073709551616`)
	texts = []string{
		`""`, `"a"`, `"red"`, `"éé"`, `"😀😀"`, `"Hello"`, `"YWJj"`, `"YQ=="`, `"YQ="`, `"YW\nJj"`, `"Y=Q="`, `"null"`, `"true"`, `"false"`,
		`"\"a\""`, `"\"a"`, `"007"`, `"+1"`, `"-0"`, `"1.5"`, `"-.5"`, `".5"`, `"1e2"`, `" 1"`, `"-"`, `"circle"`,
		`"2020-01-02T03:04:05Z"`, `"2020-01-02T03:04:05.5+01:00"`, `"2020-13-02T03:04:05Z"`, `"2020-01-02"`,
	}
)

// anyValue returns a value for which no type has asked.
func (g *generator) anyValue() string {
	switch g.IntN(5) {
	case 0:
		return "null"
	case 1:
		return pick(g, texts...)
	case 2:
		return pick(g, integers...)
	}
	return pick(g, "true", "1", "0.5", "-2.5", "1e39", "[]", "[1]", "[null]", `[256,"a"]`, "{}", `{"unknown":1}`, `{"kind":"box"}`)
}

func (g *generator) integer() string {
	if g.oneIn(2) {
		return pick(g, integers...)
	}
	return pick(g, smallIntegers...)
}

// document returns a text that mostly suits t.
func (g *generator) document(t reflect.Type, depth int) string {
	if depth == 0 {
		return "null"
	}
	if g.oneIn(g.faults) {
		return g.anyValue()
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Time]():
		return `"2020-02-29T23:59:59.25-07:30"`
	case t == reflect.TypeFor[[]byte]() && g.oneIn(2), t == reflect.TypeFor[Color](), t.Kind() == reflect.String:
		return pick(g, texts...)
	case isOptional(t), t.PkgPath() == "database/sql" && g.oneIn(2):
		return g.document(t.Field(0).Type, depth)
	case t.Kind() == reflect.Bool, t == reflect.TypeFor[Cents]():
		return pick(g, "true", "false")
	case zero.CanInt(), zero.CanUint(), zero.CanFloat():
		return g.integer()
	case t.Kind() == reflect.Pointer:
		return g.document(t.Elem(), depth-1)
	case t.Kind() == reflect.Interface:
		return g.document(pick(g, reflect.TypeFor[Circle](), reflect.TypeFor[Box](), reflect.TypeFor[Blob]()), depth)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		elements := make([]string, g.IntN(4))
		for i := range elements {
			elements[i] = g.document(t.Elem(), depth-1)
		}
		return "[" + strings.Join(elements, ",") + "]"
	case t.Kind() == reflect.Map:
		return "{" + pick(g, pick(g, texts...), `"`+g.integer()+`"`) + ":" + g.document(t.Elem(), depth-1) + "}"
	case t.Kind() == reflect.Struct:
		members := map[string]string{}
		g.addMembers(members, t, depth)
		if t == reflect.TypeFor[Circle]() || t == reflect.TypeFor[Box]() || t == reflect.TypeFor[Blob]() || g.oneIn(g.faults) {
			members[pick(g, "kind", "kind", "kind", "form")] = pick(g, `"circle"`, `"disc"`, `"box"`, `"crate"`, `"blob"`, `"new"`, `""`, "null", "1")
		}
		raw := make(map[string]json.RawMessage, len(members))
		for name, value := range members {
			raw[name] = json.RawMessage(value)
		}
		text, err := json.Marshal(raw)
		if err != nil {
			panic(err)
		}
		return string(text)
	}
	return g.anyValue()
}

func (g *generator) tagOf(f reflect.StructField) string {
	if g.config.TagKey != "" {
		return f.Tag.Get(g.config.TagKey)
	}
	return f.Tag.Get("json")
}

func (g *generator) nameOf(f reflect.StructField) string {
	if name, _, _ := strings.Cut(g.tagOf(f), ","); name != "" {
		return name
	}
	if g.config.FieldName != nil {
		return g.config.FieldName(f.Name)
	}
	return f.Name
}

func (g *generator) addMembers(members map[string]string, t reflect.Type, depth int) {
	for f := range t.Fields() {
		switch {
		case g.oneIn(5), !f.IsExported() && !g.oneIn(10):
		case f.Anonymous && f.Type.Kind() == reflect.Pointer:
			g.addMembers(members, f.Type.Elem(), depth)
		case f.Anonymous:
			g.addMembers(members, f.Type, depth)
		case strings.HasSuffix(g.tagOf(f), ",string") && !g.oneIn(4):
			members[g.nameOf(f)] = pick(g, pick(g, texts...), `"`+g.integer()+`"`)
		default:
			members[g.nameOf(f)] = g.document(f.Type, depth-1)
		}
	}
}
