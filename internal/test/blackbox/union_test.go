package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

type (
	figure interface{ isFigure() }
	circle struct {
		Radius int `json:"radius,required"`
	}
	square struct {
		Side int    `json:"side,omitempty"`
		Kind string `json:"type"`
	}
	dot    struct{}
	framed struct {
		Inner *figure `json:"inner"` // One pointer lies in the word of an interface.
	}
	group struct {
		Type    string
		Members []figure `json:"members"`
	}
	otherFigure struct {
		Name string `json:"name"`
		Kind string `json:"type"`
	}
	// A drawn figure has methods of its own.
	drawn struct{ Text string }
)

func (circle) isFigure()      {}
func (*square) isFigure()     {}
func (dot) isFigure()         {}
func (framed) isFigure()      {}
func (group) isFigure()       {}
func (otherFigure) isFigure() {}
func (drawn) isFigure()       {}

func (d drawn) MarshalJSON() ([]byte, error)     { return []byte(d.Text), nil }
func (d *drawn) UnmarshalJSON(data []byte) error { d.Text = string(data); return nil }

func figures(fallback bool) json.Config {
	variants := map[string]figure{"circle": circle{}, "square": (*square)(nil), "<dot>": dot{}, "framed": framed{}, "group": group{}, "drawn": drawn{}}
	if fallback {
		variants[""] = otherFigure{}
	}
	return json.Config{Codecs: []json.Codec{json.Union("type", variants)}, Required: true, DisallowUnknownFields: true}
}

func TestUnionsFindTheTagAnywhereAndWriteItFirst(t *testing.T) {
	for _, c := range []struct {
		want  figure
		texts []string // The first is what is written.
	}{
		{nil, []string{`null`}},
		{circle{2}, []string{
			`{"type":"circle","radius":2}`, `{ "radius" : 2 , "type" : "circle" }`, `{"radius":2,"t\u0079pe":"c\u0069rcle"}`,
			`{"TYPE":"circle","radius":2}`, `{"type":null,"radius":2,"type":"circle"}`, `{"type":"circle","radius":2,"type":"circle"}`,
		}},
		{&square{1, "square"}, []string{`{"type":"square","side":1}`, `{"side":1,"type":"square"}`}},
		{dot{}, []string{`{"type":"\u003cdot\u003e"}`, `{"type":"<dot>"}`}},
		{framed{new(figure(dot{}))}, []string{`{"type":"framed","inner":{"type":"\u003cdot\u003e"}}`, `{"inner":{"type":"<dot>"},"type":"framed"}`}},
		{group{"group", []figure{nil, circle{1}}}, []string{
			`{"type":"group","members":[null,{"type":"circle","radius":1}]}`, `{"members":[null,{"radius":1,"type":"circle"}],"type":"group"}`,
		}},
		{drawn{`{"type":"drawn","a":[1,2]}`}, []string{`{"type":"drawn","a":[1,2]}`}},
		{otherFigure{"n", "star"}, []string{`{"type":"star","name":"n"}`, `{"name":"n","type":"star"}`}},
		{otherFigure{}, []string{`{"type":"","name":""}`, `{}`, `{"type":null}`}},
	} {
		encodesTo(t, figures(true), map[string]figure{"a": c.want}, `{"a":`+c.texts[0]+`}`)
		encodesTo(t, figures(true), c.want, c.texts[0])
		for _, text := range c.texts {
			decodesToEqual(t, figures(true), text, c.want)
			decodesToEqual(t, figures(true), `{"a":`+text+`}`, map[string]figure{"a": c.want})
		}
	}
}

func TestAVariantWritesItsTagOnceWhereverItOccurs(t *testing.T) {
	type holder struct {
		Circle circle
		Square *square
		Drawn  []*drawn
		Method json.Marshaler
	}
	encodesTo(t, figures(false), holder{circle{1}, &square{Kind: "stale"}, []*drawn{{`{}`}, {`{"a":{"type":1}, "type":2,"b":3}`}, {`null`}}, drawn{`{}`}},
		`{"Circle":{"type":"circle","radius":1},"Square":{"type":"square"},"Drawn":[{"type":"drawn"},{"type":"drawn","a":{"type":1},"b":3},null],"Method":{"type":"drawn"}}`)
	if _, err := json.New(figures(false)).Marshal(drawn{`[]`}); err == nil {
		t.Error("a variant that is no object was written")
	}
	c := figures(false)
	c.NoEscapeHTML = true
	c.Codecs = append(c.Codecs, json.TypeCodec[circle]{Encode: func(w *json.Writer, v *circle) error {
		w.Encode(map[string][]int{"radii": {v.Radius, v.Radius}})
		return nil
	}})
	encodesTo(t, c, []figure{circle{1}, dot{}}, `[{"type":"circle","radii":[1,1]},{"type":"<dot>"}]`)
}

func TestFaultsOfUnions(t *testing.T) {
	const known = `expected "<dot>", "circle", "drawn", "framed", "group" or "square"`
	c := figures(false)
	for text, want := range map[string]struct {
		text string
		is   error
	}{
		`[{"radius":1}]`:                   {`2, at .0.type: required member "type" is missing`, json.ErrRequired},
		`[{"type":null}]`:                  {`2, at .0.type: required member "type" is missing`, json.ErrRequired},
		`[{"type":"circle"}]`:              {`2, at .0.radius: required member "radius" is missing`, json.ErrRequired},
		`[{"a":1,"type":"star"}]`:          {`16, at .0.type: unknown variant "star", ` + known, json.ErrUnknownVariant},
		`[{"type":""}]`:                    {`10, at .0.type: unknown variant "", ` + known, json.ErrUnknownVariant},
		`[{"type":"square","type":"dot"}]`: {`26, at .0.type: unknown variant "dot", expected "square"`, json.ErrUnknownVariant},
		`[{"type":"square","x":1}]`:        {`19, at .0.x: unknown field "x"`, json.ErrUnknownField},
		`[{"type":1}]`:                     {`10, at .0.type: expected a string, found a number`, nil},
		`["circle"]`:                       {`2, at .0: expected an object, found a string`, nil},
	} {
		for _, c.Errors = range []json.ErrorMode{json.ErrorsStandard, json.ErrorsPlaced, json.ErrorsAll} {
			decodeEveryWay(json.New(c), text, func(way string, _ []figure, err error) {
				if faults := faultsOf(err); err == nil || c.Errors != json.ErrorsStandard && (len(faults) != 1 || faults[0].Error() != "line 1, column "+want.text) {
					t.Errorf("%s of %s: got %v, want %s", way, text, err, want.text)
				}
				if want.is != nil && !errors.Is(err, want.is) && (want.is != json.ErrUnknownField || c.Errors != json.ErrorsStandard) {
					t.Errorf("%s of %s: %v is not %v", way, text, err, want.is)
				}
			})
		}
	}
	faultsAt[[]circle](t, c, `[{"radius":1},{"type":"circle","radius":1},{"type":"square","radius":1}]`, "/2/type")
	c.CaseSensitive = true
	faultsAt[figure](t, c, `{"TYPE":"square"}`, "/type")
}

func TestInvalidInputLeavesAUnionAsItWas(t *testing.T) {
	const text = `{"members":[{"radius":1,"type":"circle"},{"type":"square"}],"type":"group"}`
	api := json.New(figures(true))
	for cut := range len(text) {
		for _, broken := range []string{text[:cut], text[:cut] + "\x00" + text[cut:]} {
			for _, before := range []figure{nil, dot{}} {
				v := before
				if _, ok := errors.AsType[*json.SyntaxError](api.Unmarshal([]byte(broken), &v)); !ok || v != before {
					t.Fatalf("%q gave %v, and no SyntaxError or a change", broken, v)
				}
			}
		}
	}
}

func TestUnionsThatCannotWorkSaySo(t *testing.T) {
	for want, union := range map[string][]json.Codec{
		"has two tags":     {json.Union("type", map[string]figure{"a": circle{}, "b": &circle{}})},
		"neither a struct": {json.Union("type", map[string]figure{"a": circle{}, "b": nil})},
		"no interface":     {json.Union("type", map[string]circle{"a": {}})},
	} {
		api := json.New(json.Config{Codecs: union})
		_, written := api.Marshal([]figure{circle{}})
		read := api.Unmarshal([]byte(`{"type":"a"}`), new(circle))
		if !strings.Contains(fmt.Sprint(written), want) || !strings.Contains(fmt.Sprint(read), want) {
			t.Errorf("got %v and %v, want %q", written, read, want)
		}
		if err := api.Unmarshal([]byte(`{"type":"a"}`), new(figure)); err == nil {
			t.Errorf("the union %q decodes", want)
		}
	}
}

func TestCodecsAndNamesApplyInsideVariants(t *testing.T) {
	type meeting struct {
		StartDay time.Time
		Retry    Retry
	}
	variants := map[string]any{"meeting": meeting{}}
	for i := range 20 { // So many that a map finds them.
		variants[fmt.Sprint(i)] = reflect.New(reflect.StructOf([]reflect.StructField{{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int]()}})).Interface()
	}
	c := json.Config{FieldName: json.SnakeCase, Codecs: append([]json.Codec{json.Union("kind", variants), codecs.TimeLayout(time.DateOnly)}, hooked.Codecs...)}
	want := []any{meeting{time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), Retry{3, 10}}, &struct{ F7 int }{1}}
	decodesToEqual(t, c, `[{"start_day":"2026-01-02","retry":{},"kind":"meeting"},{"kind":"7","f7":1}]`, want)
	encodesTo(t, c, want, `[{"kind":"meeting","start_day":"2026-01-02","retry":{"times":3,"seconds":10}},{"kind":"7","f7":1}]`)
}

type (
	// A memo writes its own fields, among them one for the tag that no tag of Go's names.
	memo struct {
		Type string
		Size int
	}
	// A nest has a codec that passes the work on.
	nest struct {
		Type  string
		Inner any
	}
	// A bare has one too, and no field for the tag.
	bare struct{ Inner any }
	// An alias has a codec that writes another variant.
	alias struct{}
)

func (m memo) MarshalJSON() ([]byte, error) {
	type plain memo
	return stdjson.Marshal(plain(m))
}

func opaqueVariants() json.Config {
	type (
		plainNest nest
		plainBare bare
	)
	return json.Config{DisallowUnknownFields: true, Codecs: []json.Codec{
		json.Union("type", map[string]any{"memo": memo{}, "nest": nest{}, "bare": bare{}, "alias": alias{}}),
		json.TypeCodec[nest]{
			Encode: func(w *json.Writer, v *nest) error { w.Encode((*plainNest)(v)); return nil },
			Decode: func(src json.Value, v *nest) error { return src.Decode((*plainNest)(v)) },
		},
		json.TypeCodec[bare]{Decode: func(src json.Value, v *bare) error { return src.Decode((*plainBare)(v)) }},
		json.TypeCodec[alias]{Encode: func(w *json.Writer, _ *alias) error { w.Encode(memo{}); return nil }},
	}}
}

func TestVariantsWithMethodsAndCodecsHaveTheirTagOnce(t *testing.T) {
	c := opaqueVariants()
	const text = `{"type":"nest","Inner":{"type":"bare","Inner":{"type":"memo","Size":1}}}`
	encodesTo(t, c, nest{"stale", bare{memo{"", 1}}}, text)
	encodesTo(t, c, nest{Inner: []any{alias{}, map[string]any{"type": nest{}}}},
		`{"type":"nest","Inner":[{"type":"alias","Size":0},{"type":{"type":"nest","Inner":null}}]}`)
	decodesToEqual[any](t, c, text, nest{"nest", bare{memo{"memo", 1}}})

	blanks := strings.Repeat(" ", 5000) // A codec gets so large a value with a tape.
	for _, gap := range []string{"", blanks} {
		faultsAt[any](t, c, `{"Inner":{"Inner":null,`+gap+`"type":"bare"},"TYPE":"bare"}`)
		faultsAt[any](t, c, `{"type":"bare",`+gap+`"other":"bare"}`, "/other")
		faultsAt[any](t, c, `{"type":"bare",`+gap+`"type":"nest"}`, "/type")
		faultsAt[bare](t, c, `{`+gap+`"type":"nest"}`, "/type")
	}
}

func TestNestedVariantsWithACodecTakeLinearMemory(t *testing.T) {
	api := json.New(opaqueVariants())
	var v any = memo{Type: strings.Repeat("x", 100_000)}
	for range 2000 {
		v = nest{Inner: v}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	out, err := api.Marshal(v)
	runtime.ReadMemStats(&after)
	want := strings.Repeat(`{"type":"nest","Inner":`, 2000) + `{"type":"memo","Size":0}` + strings.Repeat("}", 2000)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || string(out) != want || used > 5<<20 {
		t.Errorf("got %.80s and %v, with %d bytes allocated", out, err, used)
	}
	if err := api.Unmarshal(out, new(any)); err != nil {
		t.Error(err)
	}
}

func TestSeveralTagsMayNameATypeWithAFieldForTheTag(t *testing.T) {
	c := json.Config{Codecs: []json.Codec{json.Union("type", map[string]any{"a": square{}, "b": &square{}, "m": memo{}, "n": memo{}})}}
	const text = `[{"type":"a"},{"type":"b","side":1},{"type":"n","Size":2}]`
	all := []any{square{0, "a"}, &square{1, "b"}, memo{"n", 2}}
	encodesTo(t, c, all, text)
	decodesToEqual(t, c, text, all)
	faultsAt[[]square](t, c, `[{"type":"a"},{"type":"b"},{},{"type":"m"}]`, "/3/type")
	failsToEncode(t, c, []square{{}}, nil, `the field Kind is "", and none of the tags ["a" "b"], at .0`)
	failsToEncode(t, c, memo{Type: "a"}, nil, `none of the tags ["m" "n"]`)

	type (
		pointing struct{ Type *string }
		optional struct{ Type json.Optional[string] }
	)
	c.Codecs = []json.Codec{json.Union("type", map[string]any{"a": pointing{}, "b": pointing{}, "c": optional{}, "d": optional{}})}
	all = []any{pointing{new("b")}, optional{json.Some("d")}}
	encodesTo(t, c, all, `[{"type":"b"},{"type":"d"}]`)
	decodesToEqual(t, c, `[{"type":"b"},{"type":"d"}]`, all)
	failsToEncode(t, c, pointing{}, nil, `none of the tags ["a" "b"]`)
}

func TestOneTypeMayServeSeveralUnions(t *testing.T) {
	type (
		part   interface{}
		holder struct {
			Figures []figure
			Parts   []part
			Any     map[string]any
		}
	)
	c := json.Config{DisallowUnknownFields: true, Codecs: []json.Codec{
		json.Union("type", map[string]figure{"circle": circle{}, "framed": framed{}}),
		json.Union("kind", map[string]part{"disc": &circle{}, "frame": framed{}, "memo": memo{}}),
		json.Union("kind", map[string]any{"disc": circle{}, "note": memo{}}),
	}}
	v := holder{[]figure{circle{1}}, []part{&circle{2}, framed{new(figure(circle{3}))}, memo{Size: 4}, nil}, map[string]any{"a": memo{}}}
	const text = `{"Figures":[{"type":"circle","radius":1}],"Parts":[{"kind":"disc","radius":2},{"kind":"frame","inner":{"type":"circle","radius":3}},` +
		`{"kind":"memo","Type":"","Size":4},null],"Any":{"a":{"kind":"note","Type":"","Size":0}}}`
	encodesTo(t, c, v, text)
	decodesToEqual(t, c, text, v)
	faultsAt[holder](t, c, `{"Figures":[{"type":"circle","kind":"disc"}],"Parts":[{"kind":"note"}]}`, "/Figures/0/kind", "/Parts/0/kind")

	const both = `{"kind":"disc","type":"circle","radius":1}`
	encodesTo(t, c, circle{1}, both)
	decodesToEqual(t, c, both, circle{1})
	faultsAt[circle](t, c, `{"type":"framed"}`, "/type")
	failsToEncode(t, c, memo{}, nil, "only inside one of their interfaces")
}
