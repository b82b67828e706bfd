package combined

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// These are the types that reflection cannot make. Their tags name them alike under each TagKey.
type (
	// A Shape and a Part are unions, with the tags "type" and "kind".
	Shape any
	Part  any

	// A Page has a Default and a Validate function.
	Page struct {
		Size int `maximum:"9"`
		Note string
	}
	// A Word has a Validate function that joins two errors.
	Word string
	// A Relay has a codec that passes the work on. So has the variant Coded.
	Relay struct {
		Key   int `json:"key,required" alt:"key,required" minimum:"1"`
		Shape Shape
		More  json.Rest
	}
	Coded struct {
		Words []Word `maxItems:"2"`
		Part  Part
		More  json.Rest
	}
	// A Self is a variant with methods.
	Self struct {
		N int `json:"n,required" alt:"n,required" maximum:"9"`
	}
	// A Multi is the variant of several tags, and in some worlds of all unknown ones.
	Multi struct {
		More json.Rest
		Type string `json:"type" alt:"type"`
		*Page
	}
)

func (s Self) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `{"n":%d}`, s.N), nil }

func (s *Self) UnmarshalJSON(data []byte) error {
	type plain Self
	return stdjson.Unmarshal(data, (*plain)(s))
}

var errRule = errors.New("a rule is broken")

func defaultPage(p *Page) { p.Size = 5 }

func validatePage(p *Page) error {
	if p.Size == 7 || p.Size == 0 {
		return errRule
	}
	return nil
}

func validateWord(w *Word) error {
	if *w == "bad" || *w == "" {
		return errors.Join(errRule, errRule)
	}
	return nil
}

// passingOn returns the codec of T that has the work done for Plain, which has the same fields.
func passingOn[T, Plain any](convert func(*T) *Plain) json.Codec {
	return json.TypeCodec[T]{
		Encode: func(w *json.Writer, v *T) error { w.Encode(convert(v)); return nil },
		Decode: func(src json.Value, v *T) error { return src.Decode(convert(v)) },
	}
}

// A world is a type to decode into, and the settings for it.
type world struct {
	json.Config
	root     reflect.Type
	unions   map[reflect.Type]union
	hasHooks bool

	source random.Source
	fields int // The count makes each struct a type of its own.
}

type union struct {
	tag      string
	variants map[string]reflect.Type
}

func newWorld(s random.Source) *world {
	w := &world{source: s, hasHooks: s.OneIn(2), Config: json.Config{
		Required: !s.OneIn(4), Constraints: !s.OneIn(4), DisallowUnknownFields: s.OneIn(2), CaseSensitive: s.OneIn(3),
		RejectDuplicateNames: s.OneIn(4), RejectInvalidUTF8: s.OneIn(4), Relaxed: s.OneIn(4), TagKey: random.Pick(s, "", "alt"),
		Errors: random.Pick(s, json.ErrorsAll, json.ErrorsAll, json.ErrorsPlaced, json.ErrorsStandard), Workers: random.Pick(s, 0, 3),
		Strings:   random.Pick(s, json.StringsBounded, json.StringsPacked, json.StringsSeparate, json.StringsBorrowed),
		FieldName: random.Pick(s, nil, json.SnakeCase), FlushSize: random.Pick(s, 0, 1, 40),
	}}
	w.root = random.Pick(s, w.structType(2), w.structType(2), reflect.TypeFor[Shape]())
	w.addUnions()
	if w.hasHooks {
		w.Codecs = append(w.Codecs, json.TypeCodec[Page]{Default: defaultPage, Validate: validatePage}, json.TypeCodec[Word]{Validate: validateWord})
	}
	return w
}

// addUnions makes the unions. In most worlds they share a type, and some of their variants call no function of the user's.
func (w *world) addUnions() {
	zero := func(t reflect.Type) any { return reflect.Zero(t).Interface() }
	shared := w.structType(1)
	shapes := map[string]Shape{"one": zero(shared), "two": zero(reflect.PointerTo(w.structType(1))), "m": Multi{}, "n": &Multi{}}
	parts := map[string]Part{"own": zero(w.structType(0))}
	if w.source.OneIn(3) {
		shapes[""] = Multi{}
	}
	if !w.source.OneIn(3) {
		parts["first"] = zero(random.Pick(w.source, shared, reflect.PointerTo(shared)))
	}
	if w.source.OneIn(2) {
		type (
			plainRelay Relay
			plainCoded Coded
		)
		shapes["self"], shapes["coded"], parts["self"] = Self{}, Coded{}, &Self{}
		w.Codecs = append(w.Codecs, passingOn(func(v *Relay) *plainRelay { return (*plainRelay)(v) }), passingOn(func(v *Coded) *plainCoded { return (*plainCoded)(v) }))
	}
	w.unions = map[reflect.Type]union{}
	addUnion(w, "type", shapes)
	addUnion(w, "kind", parts)
}

func addUnion[I any](w *world, tag string, examples map[string]I) {
	u := union{tag, map[string]reflect.Type{}}
	for name, example := range examples {
		u.variants[name] = reflect.TypeOf(example)
	}
	w.unions[reflect.TypeFor[I]()], w.Codecs = u, append(w.Codecs, json.Union(tag, examples))
}

// A leaf is a type, and the constraints that it may get.
type leaf struct {
	typ  reflect.Type
	tags []string
}

func leafOf[T any](tags ...string) leaf { return leaf{reflect.TypeFor[T](), append(tags, "")} }

var (
	numberTags = []string{`maximum:"9"`, `minimum:"1" maximum:"9"`, `enum:"1,2,3"`}
	stringTags = []string{`minLength:"2"`, `maxLength:"3" pattern:"^[aé]"`, `enum:"ab,éé"`}
	leaves     = []leaf{
		leafOf[int](numberTags...), leafOf[int](numberTags...), leafOf[uint8](numberTags...), leafOf[float64](numberTags...),
		leafOf[string](stringTags...), leafOf[Word](stringTags...), leafOf[bool](), leafOf[time.Time](), leafOf[json.Rest](),
		leafOf[json.Optional[int]](numberTags...), leafOf[json.Optional[*Word]](stringTags...), leafOf[json.Optional[Page]](),
		leafOf[json.Optional[[]Shape]](`maxItems:"2"`), leafOf[Page](), leafOf[Relay](), leafOf[Shape](), leafOf[Part](),
	}
)

func (w *world) fieldType(depth int) leaf {
	s := w.source
	l := random.Pick(s, leaves...)
	if depth > 0 && s.OneIn(3) {
		l = leaf{w.structType(depth - 1), []string{""}}
	}
	switch s.IntN(8) {
	case 0:
		l.typ = reflect.PointerTo(l.typ)
	case 1, 2:
		if l.typ.Kind() != reflect.Uint8 { // That would be base64.
			l = leaf{reflect.SliceOf(l.typ), []string{"", `minItems:"1" maxItems:"2"`}}
		}
	case 3:
		l = leaf{reflect.MapOf(reflect.TypeFor[string](), l.typ), []string{""}}
	}
	return l
}

func (w *world) structType(depth int) reflect.Type {
	s := w.source
	var fields []reflect.StructField
	for range 1 + s.IntN(4) {
		w.fields++
		l, tags := w.fieldType(depth), ""
		for _, key := range []string{"json", "alt"} {
			name := fmt.Sprint(key, w.fields)
			if l.typ != reflect.TypeFor[json.Rest]() && s.OneIn(2) {
				name = ""
			}
			options := random.Pick(s, "", "", ",required")
			if l.typ == reflect.TypeFor[int]() && s.OneIn(3) {
				options += ",string"
			}
			tags += fmt.Sprintf(`%s:"%s%s" `, key, name, options)
		}
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("UserID", w.fields), Type: l.typ, Tag: reflect.StructTag(tags + random.Pick(s, l.tags...))})
	}
	if s.OneIn(3) {
		fields = append(fields, reflect.StructField{Name: "Page", Anonymous: true, Type: random.Pick(s, reflect.TypeFor[Page](), reflect.TypeFor[*Page]())})
	}
	if s.OneIn(2) {
		fields = append(fields, reflect.StructField{Name: "More", Type: reflect.TypeFor[json.Rest]()})
	}
	s.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	return reflect.StructOf(fields)
}
