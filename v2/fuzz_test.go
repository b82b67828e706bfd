//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	std "encoding/json/v2"
	"reflect"
	"testing"

	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/v2"
)

// A row leaves one field to json/v2, among enough others for the engine to run it.
type row struct {
	F                placed
	A, B, C, D, E, G int
}

// fuzzedTypes have short names, which a fuzzer finds.
var fuzzedTypes = []reflect.Type{
	reflect.TypeFor[[]row](), reflect.TypeFor[map[string][2]*row](), reflect.TypeFor[level[[]row]](), reflect.TypeFor[any](),
	reflect.TypeFor[level[map[int16][]placed]](), reflect.TypeFor[level[withMapRest]](), reflect.TypeFor[level[caseless]](),
}

// FuzzV2 decodes any text with both packages, and encodes the result again. The seed picks the type and the options.
func FuzzV2(f *testing.F) {
	for _, doc := range []string{
		`[{"F":1,"A":2},"x"]`, `[{"F":1,"A":2000},"x"]`, `{"k": [ {"F": {}, "B": 1}, true ]}`, `{"Next":[{"F":[1],"x":0},false,{"F":2}]}`,
		`{"Next":{"1":[0,"\u0041"],"-1":7}}`, `{"Next":{"a":1,"b\/":{"c":[]}},"After":"x"}`, `{"Next":{"FIRST-NAME":"é","size":1e3}}`,
	} {
		for seed := range uint64(3 * len(fuzzedTypes)) {
			f.Add([]byte(doc), seed)
		}
	}
	f.Fuzz(func(t *testing.T, doc []byte, seed uint64) {
		s, typ := random.New(seed), fuzzedTypes[seed%uint64(len(fuzzedTypes))]
		if seed >= 1<<8 && s.OneIn(2) {
			typ = randomType(s)
		}
		var opts []json.Options
		if seed >= uint64(len(fuzzedTypes)) {
			opts, _ = randomOptions(s)
		}
		got, want, input := reflect.New(typ), reflect.New(typ), bytes.Clone(doc)
		gotOutcome := observe(func() error { return json.Unmarshal(input, got.Interface(), opts...) })
		wantOutcome := observe(func() error { return std.Unmarshal(doc, want.Interface(), opts...) })
		if gotOutcome != wantOutcome || dump(got) != dump(want) || !bytes.Equal(input, doc) {
			t.Fatalf("%v from %q\n got %s: %s\nwant %s: %s", typ, doc, dump(got), gotOutcome, dump(want), wantOutcome)
		}
		if complaint := compareEncoding(json.Marshal, std.Marshal, want.Interface(), append(opts, json.Deterministic(true))); complaint != "" {
			t.Fatalf("%v from %q: %s", typ, doc, complaint)
		}
	})
}
