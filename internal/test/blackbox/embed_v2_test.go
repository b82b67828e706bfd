//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"testing"

	"github.com/briskjson/json"
)

func TestAVariantWithEmbeddedMembersWritesItsTagOnce(t *testing.T) {
	type (
		inMap struct {
			Others map[string]any `json:",embed"`
		}
		inText struct {
			Size   int
			Others json.RawMessage `json:",embed"`
		}
		unknown struct {
			Type   string
			Others map[string]int `json:",embed"`
		}
	)
	c := json.Config{Codecs: []json.Codec{json.Union("type", map[string]any{"map": inMap{}, "text": inText{}, "": unknown{}})}}
	v := inMap{map[string]any{"type": "map", "a": inText{1, json.RawMessage(`{"b":2, "Type":3}`)}, "c": unknown{"star", map[string]int{"type": 1}}}}
	encodesTo(t, c, v, `{"type":"map","a":{"type":"text","Size":1,"b":2},"c":{"type":"star"}}`)
}

func TestUnmarshalPartialDoesNotPileUpEmbeddedMembers(t *testing.T) {
	type (
		open struct {
			Others json.RawMessage `json:",embed"`
		}
		coded open
	)
	api := json.New(json.Config{Codecs: []json.Codec{
		json.TypeCodec[coded]{Decode: func(src json.Value, v *coded) error { return src.Decode((*open)(v)) }},
	}})
	const members = `{"a":"bc","d":[1]}`
	const text = `{"Open":` + members + `,"Coded":` + members + `}`
	var v struct {
		Open  open
		Coded coded
	}
	for cut := range len(text) + 1 {
		if _, err := api.UnmarshalPartial([]byte(text[:cut]), &v); err != nil {
			t.Fatalf("%s: %v", text[:cut], err)
		}
	}
	if string(v.Open.Others) != members || string(v.Coded.Others) != members {
		t.Errorf("got %s and %s", v.Open.Others, v.Coded.Others)
	}
}
