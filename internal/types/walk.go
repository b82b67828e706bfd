package types

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// A walker lists a struct's candidate fields breadth first, so that they come out in order of depth.
type walker struct {
	fields, rests []Field
	formatTag     *FormatTag
	err           error // of the first constraint that cannot apply

	catalog    *Catalog
	queue      []level
	firstDepth map[reflect.Type]int // of each struct type met so far
}

// A level is the root struct or an embedded one.
type level struct {
	typ   reflect.Type
	place Field // where it lies: Hops, Offset, Depth, Embedding and index
	again bool  // the type was met before: its fields still conflict, but its embedded structs are not entered
}

func walk(root reflect.Type, catalog *Catalog) *walker {
	w := &walker{
		catalog:    catalog,
		fields:     make([]Field, 0, root.NumField()),
		queue:      []level{{typ: root}},
		firstDepth: map[reflect.Type]int{root: 0},
	}
	for next := 0; next < len(w.queue); next++ {
		in := w.queue[next]
		for i := range in.typ.NumField() {
			w.visit(&in, i)
		}
	}
	return w
}

func (w *walker) visit(in *level, i int) {
	sf := in.typ.Field(i)
	text := sf.Tag.Get(cmp.Or(w.catalog.TagKey, "json"))
	target := sf.Type
	if target.Kind() == reflect.Pointer && target.Name() == "" {
		target = target.Elem()
	}
	isStruct := target.Kind() == reflect.Struct
	if text == "-" || !sf.IsExported() && (!sf.Anonymous || !isStruct) {
		return
	}
	tag := parseTag(text, w.catalog.Dialect.Flags())
	f := in.place
	f.Name, f.GoName, f.Type, f.Unexported = sf.Name, sf.Name, sf.Type, !sf.IsExported()
	f.Offset += sf.Offset
	f.index = append(slices.Clip(f.index), i)

	isFlattened := !tag.named && isStruct && (tag.embed || sf.Anonymous)
	isRest := !tag.named && (w.catalog.KnowsRest(sf.Type) || tag.embed && holdsMembers(target))
	if w.catalog.Dialect.Has(options.Constraints) {
		f.Constraints, f.Doc = w.catalog.parseConstraints(in.typ, sf, !isFlattened && !isRest), sf.Tag.Get("doc")
		if f.Constraints != nil {
			w.err = cmp.Or(w.err, f.Constraints.Err)
		}
	}
	switch {
	case isFlattened:
		w.enter(in, f, target)
		return
	case isRest:
		w.rests = append(w.rests, f)
		return
	case !tag.named && tag.embed:
		tag = tagOptions{} // a field that cannot be embedded loses its other options too
	}
	if w.catalog.Dialect.Has(options.HideUnexportedMethods) && f.Unexported && (hasMethods(target) || tag.omitZero && hasIsZero(target)) {
		return
	}
	if tag.named {
		f.Name, f.Tagged = tag.name, true
	} else if w.catalog.FieldName != nil {
		f.Name = cmp.Or(strings.ToValidUTF8(w.catalog.FieldName(f.Name), "\uFFFD"), f.Name)
	}
	f.Required = tag.required
	f.OmitEmpty, f.OmitZero, f.CaseStrict, f.CaseIgnore = tag.omitEmpty, tag.omitZero, tag.caseStrict, tag.caseIgnore
	f.OmitZero = f.OmitZero || w.catalog.Dialect.Has(options.OmitZeroFields)
	f.Quoted = tag.quoted && (w.catalog.Dialect.Has(options.QuoteByType) || isScalar(target.Kind()))
	if tag.format && w.formatTag == nil {
		w.formatTag = &FormatTag{in.typ, errors.New("Go struct field " + sf.Name + " has unsupported `format` tag option")}
	}
	w.fields = append(w.fields, f)
}

// enter queues the embedded struct f, whose type is target or a pointer to it.
func (w *walker) enter(in *level, f Field, target reflect.Type) {
	depth, again := w.firstDepth[target]
	if !again {
		w.firstDepth[target] = f.Depth + 1
	}
	if in.again || again && depth <= f.Depth {
		return // a shallower copy hides all its fields
	}
	place := Field{Hops: f.Hops, Offset: f.Offset, Depth: f.Depth + 1, Embedding: f.Embedding + f.Name + ".", index: f.index}
	if f.Type != target {
		place.Hops, place.Offset = append(slices.Clip(f.Hops), Hop{f.Offset, target, !f.Unexported}), 0
	}
	w.queue = append(w.queue, level{target, place, again})
}

func isScalar(k reflect.Kind) bool {
	return reflect.Bool <= k && k <= reflect.Float64 || k == reflect.String
}

func holdsMembers(t reflect.Type) bool {
	return t == reflect.TypeFor[json.RawMessage]() ||
		t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !hasMethods(t.Key())
}

func hasIsZero(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ IsZero() bool }]())
}

// hasMethods reports whether t, which is no pointer or interface, has any marshal or unmarshal method.
func hasMethods(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return v2bridge.HasMarshalTo(p) || v2bridge.HasUnmarshalFrom(p) || slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextAppender](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	}, p.Implements)
}
