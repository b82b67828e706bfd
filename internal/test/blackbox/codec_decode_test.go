package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

type tree struct{ Kids []tree }

func withCodec[T any](c json.Config, decode func(src json.Value, v *T) error) *json.API {
	c.Codecs = []json.Codec{json.TypeCodec[T]{Decode: decode}}
	return json.New(c)
}

func TestNestedCodecsTakeLinearMemory(t *testing.T) {
	testenv.SkipUnderRace(t)
	const levels = 2000
	passOn := func(src json.Value, v *tree) error { return src.Decode(&v.Kids) }
	iterate := func(src json.Value, _ *tree) error {
		for _, kid := range src.Elements() {
			if err := kid.Decode(new(tree)); err != nil {
				return err
			}
		}
		return nil
	}
	for name, c := range map[string]struct {
		api   *json.API
		inner string
		fails bool
	}{
		"error":        {withCodec(json.Config{}, passOn), "1", true},
		"placed error": {withCodec(json.Config{Errors: json.ErrorsAll}, passOn), "1", true},
		"iterating":    {withCodec(json.Config{}, iterate), `{"x":[` + strings.Repeat("0,", 10000) + "0]}", false},
	} {
		data := []byte(strings.Repeat("[", levels) + c.inner + strings.Repeat("]", levels))
		var text string
		used := testenv.AllocatedBytes(func() { text = fmt.Sprint(c.api.Unmarshal(data, new(tree))) })
		if used > 5000*levels || (text != "<nil>") != c.fails {
			t.Errorf("%s: %d bytes allocated, and the error %.100s", name, used, text)
		}
	}
	err := withCodec(json.Config{}, passOn).Unmarshal([]byte(`[[],[1]]`), new(tree))
	const prefix = "json: codec for json_test.tree: "
	if got := err.Error(); !strings.HasPrefix(got, prefix+prefix+prefix+"json: cannot") || !strings.HasSuffix(got, ", at .0 (offset 1), at .1 (offset 4), at offset 0") {
		t.Errorf("got %s", got)
	}
}

type wrapped struct {
	V     any
	Inner *wrapped
}

func TestADecodersChoicesAndOffsetsReachNestedCodecs(t *testing.T) {
	for _, padding := range []string{"", strings.Repeat(" ", 5000)} { // a large value has an index, which nested ones share
		var offsets []int64
		api := withCodec(json.Config{}, func(src json.Value, v *wrapped) error {
			type plain wrapped
			offsets = append(offsets, src.Field("V").Offset())
			return src.Decode((*plain)(v))
		})
		text := `0 {"V":1,"Inner":{"V":2,"Inner":{"V":9007199254740993,` + padding + `"bogus":1}}}`
		dec := api.NewDecoder(strings.NewReader(text))
		dec.UseNumber()
		dec.DisallowUnknownFields()
		var v wrapped
		err := errors.Join(dec.Skip(), dec.Decode(&v))
		if !strings.Contains(fmt.Sprint(err), `unknown field "bogus"`) || v.Inner.Inner.V != json.Number("9007199254740993") || fmt.Sprint(offsets) != "[7 22 37]" {
			t.Errorf("got %v, %v and the offsets %v", v.Inner.Inner.V, err, offsets)
		}
	}
}

type address struct{ Zip int }

func (a *address) UnmarshalJSON(data []byte) error {
	type plain address
	return stdjson.Unmarshal(data, (*plain)(a))
}

// An envelope decodes a part of its own text.
type envelope struct{ Zip int }

func (e *envelope) UnmarshalJSON(data []byte) error {
	var parts struct{ Body json.RawMessage }
	_ = json.Unmarshal(data, &parts)
	type plain envelope
	return json.Unmarshal(parts.Body, (*plain)(e))
}

func TestExplainDoesNotMisplaceTheErrorOfAnInnerCall(t *testing.T) {
	type outer struct {
		Zip  string
		Home address
	}
	for text, target := range map[string]any{`{"Zip":"x","Home":{"Zip":"y"}}`: new(outer), `{"Zip":"x","Body":{"Zip":"y"}}`: new(envelope)} {
		err := json.Unmarshal([]byte(text), target)
		if got := json.Explain([]byte(text), err); err == nil || got != err {
			t.Errorf("%s: %v became %v", text, err, got)
		}
	}
	const line = `{"Zip":"x","Home":{"Zip":"y"}}`
	err := first(json.Lines[outer](strings.NewReader(line), json.LineOptions{}))
	if got := json.Explain([]byte(line), err); got != err {
		t.Errorf("%v became %v", err, got)
	}
	if got := explain(t, `{"Zip":‸"y"}`, func(data []byte) error { return json.Unmarshal(data, new(address)) }); got.Path != ".Zip" {
		t.Errorf("the method of the whole input gave %v", got)
	}
}
