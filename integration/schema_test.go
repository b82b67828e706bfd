package integration

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/schema"
)

var schemaRounds = flag.Int("schema-rounds", 1000, "how many random types to compare with the validator")

// schemaOf is json.Schema for a type that is made at run time, and so cannot be a type argument.
func schemaOf(t reflect.Type, api *json.API) ([]byte, error) {
	field := func(name string) reflect.Value { return reflect.ValueOf(api).Elem().FieldByName(name).Addr() }
	return schema.Of(t, (*decode.Settings)(field("decoding").UnsafePointer()), *(*schema.Given)(field("schemas").UnsafePointer()))
}

// validator compiles a schema, which also checks it against the metaschema.
func validator(t *testing.T, text []byte) func(document string) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", parsed); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return func(document string) error {
		v, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
		if err != nil {
			t.Fatalf("%v in %s", err, document)
		}
		return compiled.Validate(v)
	}
}

func TestSchemaAcceptsWhatDecodingDoes(t *testing.T) {
	const documents = 40
	accepted, failures := 0, 0
	for seed := range uint64(*schemaRounds) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 26))}
		g.chooseConfig()
		typ, api := g.randomType(3), json.New(g.config)
		if g.oneIn(2) {
			typ = g.randomStruct(g.IntN(2))
		}
		if typ == reflect.TypeFor[error]() || typ == reflect.TypeFor[func()]() {
			typ = reflect.SliceOf(typ)
		}
		text, err := schemaOf(typ, api)
		if again, _ := schemaOf(typ, json.New(g.config)); err != nil || !bytes.Equal(text, again) {
			t.Fatalf("seed %d: the schema of %v is %s, %v, and then %s", seed, typ, text, err, again)
		}
		validate := validator(t, text)
		for range documents {
			g.faults = pick(g, 3, 10, 100)
			document := g.document(typ, 5)
			decoding, validation := api.Unmarshal([]byte(document), reflect.New(typ).Interface()), validate(document)
			if decoding == nil {
				accepted++
			}
			if (decoding == nil) != (validation == nil) {
				t.Errorf("seed %d: %v\ndocument: %s\ndecoding: %v\nvalidation: %v\nschema: %s", seed, typ, document, decoding, validation, text)
				failures++
				break
			}
		}
		if failures > 4 {
			t.FailNow()
		}
	}
	if all := *schemaRounds * documents; accepted < all/4 || accepted > all*3/4 {
		t.Errorf("%d of %d documents were accepted, which tests one side too little", accepted, all)
	}
}

// agree checks that both decoding and the schema of T accept the good documents, and refuse the bad ones.
func agree[T any](t *testing.T, codec json.Codec, good, bad string) {
	t.Helper()
	api := json.New(json.Config{Codecs: []json.Codec{codec}})
	text, err := json.Schema[T](api)
	if err != nil {
		t.Fatal(err)
	}
	validate := validator(t, text)
	for documents, want := range map[string]bool{good: true, bad: false} {
		for document := range strings.FieldsSeq(documents) {
			decoding, validation := api.Unmarshal([]byte(document), new(T)), validate(document)
			if (decoding == nil) != want || (validation == nil) != want {
				t.Errorf("%s: decoding gives %v, and validation %v, by %s", document, decoding, validation, text)
			}
		}
	}
}

func TestSchemaOfReadyCodecs(t *testing.T) {
	agree[time.Time](t, codecs.TimeLayout(time.DateOnly), `"2020-01-02" null`, `1 {}`)
	agree[Stamp](t, codecs.UnixSeconds(), `0 -9007199254740992 9007199254740992 null`, `"1" 1.5 9007199254740993`)
	agree[time.Time](t, codecs.UnixMillis(), `9007199254740992999 -9007199254740992000`, `9007199254740993000 -9007199254740992001`)
	agree[time.Duration](t, codecs.DurationText(), `5 "1h30m" "-1.5µs" "0" "+.5s" "1.s" null`, `"5" "1d" "" "-" ".s" 0.5 9223372036854775808`)
	agree[map[time.Duration]bool](t, codecs.DurationText(), `{"1s":true,"5":true}`, `{"soon":true}`)
}

func TestSchemaOfFloatRanges(t *testing.T) {
	agree[float64](t, nil, `1.7976931348623157e308 -1e308 1e-400`, `1e309 -1e309`)
	agree[float32](t, nil, `3.4028235e38 -3e38`, `3.5e38 -3.5e38`)
}
