package json_test

import (
	"strings"
	"testing"

	"github.com/briskjson/json"
)

// The module integration compares schemas with decoding. These tests are about their form and their errors.

type schemaList[T any] struct {
	Head T
	Tail *schemaList[T]
}

type schemaPair[T any] struct{ A, B T }

type schemaID struct{}

func wantSchema[T any](t *testing.T, want string, codecs ...json.Codec) {
	t.Helper()
	got, err := json.Schema[T](json.New(json.Config{Codecs: codecs}))
	if want = `{"$schema":"https://json-schema.org/draft/2020-12/schema"` + want + "}"; err != nil || string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}

func TestSchemaDefinesWhatItUsesTwice(t *testing.T) {
	const list = `"type":["object","null"],"properties":{"Head":{},"Tail":{"$ref":"#/$defs/schemaList_interface"}}`
	wantSchema[schemaList[any]](t, ","+list+`,"$defs":{"schemaList_interface":{`+list+"}}")

	type four[T any] = schemaPair[schemaPair[schemaPair[schemaPair[T]]]]
	if got, err := json.Schema[*four[four[four[bool]]]](nil); err != nil || len(got) > 8000 {
		t.Errorf("a type with 4096 leaves takes %d bytes, %v", len(got), err)
	}
}

func TestSchemaOfACodec(t *testing.T) {
	decode := func(json.Value, *schemaID) error { return nil }
	text := json.RawMessage(` {"type": "string"} `)
	wantSchema[schemaID](t, "", json.TypeCodec[schemaID]{Decode: decode})
	wantSchema[schemaID](t, `,"type":"string"`, json.TypeCodec[schemaID]{Decode: decode, Schema: text})
	wantSchema[*schemaID](t, `,"anyOf":[{"type":"string"},{"type":"null"}]`, json.TypeCodec[schemaID]{Decode: decode, Schema: text})
	wantSchema[schemaID](t, `,"type":"string"`, json.TypeCodec[schemaID]{Schema: text}, json.TypeCodec[schemaID]{Decode: decode})
	wantSchema[schemaID](t, "", json.TypeCodec[schemaID]{Decode: decode, Schema: text}, json.TypeCodec[schemaID]{Decode: decode})
}

func TestSchemaRefusesWhatCannotBeDecoded(t *testing.T) {
	type badTag struct {
		Name string `minimum:"1"`
	}
	with := func(codec json.Codec) *json.API {
		return json.New(json.Config{Constraints: true, Codecs: []json.Codec{codec}})
	}
	given := func(text string) *json.API { return with(json.TypeCodec[schemaID]{Schema: json.RawMessage(text)}) }
	for want, schema := range map[string]func() ([]byte, error){
		"nothing but null":   func() ([]byte, error) { return json.Schema[chan int](nil) },
		"cannot apply":       func() ([]byte, error) { return json.Schema[map[string][]*badTag](with(nil)) },
		"it has no variants": func() ([]byte, error) { return json.Schema[[]error](with(json.Union[error]("type", nil))) },
		"is not JSON":        func() ([]byte, error) { return json.Schema[[]schemaID](given(`{"type":`)) },
		"neither an object":  func() ([]byte, error) { return json.Schema[[]schemaID](given(`"string"`)) },
	} {
		if got, err := schema(); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %s, %v; want an error with %q", got, err, want)
		}
	}
}
