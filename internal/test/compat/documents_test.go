package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/briskjson/json/internal/test/testenv"
)

func TestCorpusDecodesAndEncodesAlike(t *testing.T) {
	for _, file := range thinned(testenv.Corpus(t)) {
		t.Run(file.Name, func(t *testing.T) {
			var tree any
			d := json.NewDecoder(bytes.NewReader(file.Data))
			d.UseNumber()
			if err := d.Decode(&tree); err != nil {
				t.Fatal(err)
			}
			run := func(j *impl, r *record) {
				for _, typ := range []reflect.Type{reflect.TypeFor[any](), inferType([]any{tree}, 0)} {
					v := reflect.New(typ).Interface()
					r.val("into "+typ.Kind().String(), v, j.Unmarshal(file.Data, v))
					r.marshal(j, "from "+typ.Kind().String(), v)
				}
				raw := new(json.RawMessage)
				r.val("Decode", raw, j.NewDecoder(bytes.NewReader(file.Data)).Decode(raw))
				r.marshal(j, "from RawMessage", raw)
			}
			want := play(t, reference, run)
			for _, s := range want.steps {
				if s.err != nil {
					t.Fatalf("broken case: %s: %v", s.label, s.err)
				}
			}
			testenv.EachKernel(t, func(t *testing.T) { report(t, differences(play(t, library, run), want)) })
		})
	}
}

// inferType returns the type that a programmer would declare for all of the decoded values.
func inferType(values []any, depth int) reflect.Type {
	kinds := map[reflect.Type]bool{}
	members := map[string][]any{}
	var typ reflect.Type
	var elements []any
	nullable, integral := false, true
	for _, v := range values {
		switch v := v.(type) {
		case nil:
			nullable = true
			continue
		case json.Number:
			_, err := v.Int64()
			integral = integral && err == nil
		case []any:
			elements = append(elements, v...)
		case map[string]any:
			for name, member := range v {
				members[name] = append(members[name], member)
			}
		}
		typ = reflect.TypeOf(v)
		kinds[typ] = true
	}
	switch {
	case len(kinds) != 1 || depth > 30:
		return reflect.TypeFor[any]()
	case typ.Kind() == reflect.Slice:
		return reflect.SliceOf(inferType(elements, depth+1))
	case typ.Kind() == reflect.Map:
		typ = inferObject(members, depth)
	case typ == reflect.TypeFor[json.Number]() && integral:
		typ = reflect.TypeFor[int64]()
	case typ == reflect.TypeFor[json.Number]():
		typ = reflect.TypeFor[float64]()
	}
	if nullable {
		return reflect.PointerTo(typ)
	}
	return typ
}

// inferObject returns a struct, or a map where the names are data.
func inferObject(members map[string][]any, depth int) reflect.Type {
	var fields []reflect.StructField
	for i, name := range slices.Sorted(maps.Keys(members)) {
		if name == "" || strings.ContainsFunc(name, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) }) {
			return reflect.MapOf(stringType, inferType(slices.Concat(slices.Collect(maps.Values(members))...), depth+1))
		}
		fields = append(fields, field(fmt.Sprint("F", i), inferType(members[name], depth+1), name))
	}
	return structOf(fields...)
}

func TestCorpusOfLinesDecodesAlike(t *testing.T) {
	for _, file := range testenv.Shared(t, "corpus/*.ndjson.gz") {
		eachKernel(t, custom(file.Name, func(j *impl, r *record) {
			d := j.NewDecoder(bytes.NewReader(file.Data))
			for d.More() {
				v := new(any)
				if err := d.Decode(v); err != nil {
					r.t.Fatal(err)
				}
				r.note("Decode", v)
				r.marshal(j, "Marshal", v)
			}
		}))
	}
}

func TestJSONTestSuiteGivesEqualResultsAndErrors(t *testing.T) {
	files := testenv.Shared(t, "conformance/jsontestsuite/*.json")
	testenv.EachKernel(t, func(t *testing.T) {
		for _, file := range files {
			if valid := library.Valid(file.Data); valid && file.Name[0] == 'n' || !valid && file.Name[0] == 'y' {
				t.Errorf("%s: Valid is %t", file.Name, valid)
			}
		}
		agree(t, func(j *impl, r *record) {
			for _, file := range files {
				for _, in := range []string{string(file.Data), padding[:61] + string(file.Data) + padding} {
					r.note(file.Name+" Valid", j.Valid([]byte(in)))
					for _, v := range []any{new(any), new(json.RawMessage), new([]string), new([]float64), new(Pair)} {
						r.unmarshal(j, fmt.Sprintf("%s %T", file.Name, v), in, v)
					}
					v, compact := new(any), new(bytes.Buffer)
					r.val(file.Name+" Decode", v, j.NewDecoder(evenly(in)).Decode(v))
					err := j.Compact(compact, []byte(in))
					r.val(file.Name+" Compact", compact.String(), err)
					walk(file.Name, j.NewDecoder(evenly(in)), r)
				}
			}
		})
	})
}
