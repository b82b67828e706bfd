//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	root "github.com/briskjson/json"
	"github.com/briskjson/json/v2"
)

// These types pass their value on in the ways that methods do.
type (
	wrapper[T any]   struct{ V T }
	listing[T any]   struct{ V T } // as the only element of an array
	detouring[T any] struct{ V T } // through another coder, with the same options
	quoting[T any]   struct{ V T } // with an option of its own
	naming[T any]    struct{ V T } // as a name
)

func (w wrapper[T]) MarshalJSONTo(enc *jsontext.Encoder) error { return std.MarshalEncode(enc, w.V) }
func (w *wrapper[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return std.UnmarshalDecode(dec, &w.V)
}

func (l listing[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	_ = enc.WriteToken(jsontext.BeginArray)
	if err := std.MarshalEncode(enc, &l.V); err != nil {
		return err
	}
	return enc.WriteToken(jsontext.EndArray)
}

func (l *listing[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_, _ = dec.ReadToken()
	if err := std.UnmarshalDecode(dec, &l.V); err != nil {
		return err
	}
	_, err := dec.ReadToken()
	return err
}

func (d detouring[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	text, err := std.Marshal(d.V, enc.Options())
	if err != nil {
		return err
	}
	return enc.WriteValue(text)
}

func (d *detouring[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, _ := dec.ReadValue()
	return std.Unmarshal(text, &d.V, dec.Options())
}

func (q quoting[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	return std.MarshalEncode(enc, q.V, std.StringifyNumbers(true))
}

func (q *quoting[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return std.UnmarshalDecode(dec, &q.V, std.StringifyNumbers(true))
}

func (n naming[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	return errors.Join(enc.WriteToken(jsontext.BeginObject), std.MarshalEncode(enc, n.V), enc.WriteToken(jsontext.Null), enc.WriteToken(jsontext.EndObject))
}

type (
	token   string
	account struct {
		UserName string `json:",required"`
		Token    token  `json:",omitempty"`
		Extra    any    `json:",omitempty"`
	}
)

var masking = root.TypeCodec[token]{
	Encode: func(w *root.Writer, _ *token) error { w.Text("***"); return nil },
	Decode: func(src root.Value, v *token) error { *v = token(fmt.Sprint("at ", src.Offset())); return nil },
}

func TestSettingsReachWhatAMethodPassesOn(t *testing.T) {
	api := root.New(root.Config{
		Codecs: []root.Codec{masking}, FieldName: root.SnakeCase, Required: true, CaseSensitive: true, Numbers: root.NumbersInt64, NonFiniteAsNull: true,
	})
	var v struct {
		A wrapper[account]
		B listing[map[string]wrapper[*account]]
		C detouring[account]
	}
	const member = `{"user_name":"u","USER_NAME":"admin","token":0,"extra":9007199254740993}`
	doc := `{"a":` + member + `,"b":[{"k":` + member + `}],"c":` + member + `}`
	err := api.Unmarshal([]byte(doc), &v)
	const want = "{u at 50 9007199254740993} {u at 133 9007199254740993} {u at 45 9007199254740993} <nil>"
	if got := fmt.Sprint(v.A.V, *v.B.V["k"].V, v.C.V, err); got != want {
		t.Errorf("got %s", got)
	}
	v.A.V.Extra, v.B.V["k"].V.Extra, v.C.V.Extra = math.NaN(), math.NaN(), math.NaN()
	const masked = `{"user_name":"u","token":"***","extra":null}`
	if got, err := api.Marshal(v); string(got) != `{"a":`+masked+`,"b":[{"k":`+masked+`}],"c":`+masked+`}` {
		t.Errorf("got %s, %v", got, err)
	}
	err = api.Unmarshal([]byte(`{"b":[{"k":{}}]}`), &v)
	if !errors.Is(err, root.ErrRequired) || !strings.HasSuffix(err.Error(), "at .b.0.k.user_name (offset 11)") {
		t.Errorf("got %v", err)
	}
}

func TestFaultsInsideAMethodHaveTheirPlaces(t *testing.T) {
	api := root.New(root.Config{Required: true, Errors: root.ErrorsAll})
	err := api.Unmarshal([]byte(`[[[{"UserName":"u"}]],[[{},{"UserName":1}]]]`), new([]listing[[]wrapper[account]]))
	list, _ := err.(root.ErrorList)
	if len(list) != 2 || list[0].Path != ".1.0.0.UserName" || list[1].Path != ".1.0.1.UserName" || list[1].Offset != 39 {
		t.Errorf("got %v", err)
	}
}

func TestOwnTypesAreKnownInsideAMethod(t *testing.T) {
	var v struct {
		First placed
		W     wrapper[struct {
			Absent root.Optional[int]
			Rest   root.Rest
		}]
	}
	const doc = `{"First":null,"W":{"z":1,"a":2}}`
	err := root.Unmarshal([]byte(doc), &v)
	if got, _ := root.Marshal(v); string(got) != doc {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestACallFailsWhereSettingsCannotApply(t *testing.T) {
	api := root.New(root.Config{Codecs: []root.Codec{masking}, Required: true})
	if got, err := api.Marshal([]any{quoting[[]int]{[]int{1}}, naming[string]{"a"}}); string(got) != `[["1"],{"a":null}]` {
		t.Errorf("got %s, %v", got, err)
	}
	for _, v := range []any{quoting[[]token]{[]token{"hunter2"}}, quoting[struct{ token }]{}, naming[token]{"hunter2"}} {
		if got, err := api.Marshal(v); !strings.Contains(fmt.Sprint(err), "cannot apply") {
			t.Errorf("%T: got %s, %v", v, got, err)
		}
	}
	if err := api.Unmarshal([]byte(`{}`), new(quoting[account])); !strings.Contains(fmt.Sprint(err), "options of its own") {
		t.Errorf("got %v", err)
	}
	declining := root.TypeCodec[token]{Encode: func(*root.Writer, *token) error { return errors.ErrUnsupported }}
	if got, err := root.New(root.Config{Codecs: []root.Codec{declining}}).Marshal(wrapper[token]{"hunter2"}); err == nil {
		t.Errorf("got %s", got)
	}
}

type endless struct {
	Next [1][1][1][1][1][1][1][1][1]wrapper[*endless] // The arrays bring the limit of depth nearer.
}

func TestACycleThroughAMethodIsAnError(t *testing.T) {
	var v endless
	v.Next[0][0][0][0][0][0][0][0][0].V = &v
	if _, err := root.New(root.Config{NonFiniteAsNull: true}).Marshal(v); err == nil {
		t.Error("no error")
	}
}

// A codec that no value has makes the engine take nested values, and must change nothing.
func TestNestedValuesInTheEngineAgree(t *testing.T) {
	api := root.New(root.Config{Codecs: []root.Codec{masking}})
	type inner struct {
		A, B placed
		N    int
	}
	var v []struct {
		L listing[map[string]wrapper[[]wrapper[inner]]] `json:"l/é"`
		W wrapper[placed]
	}
	for _, n := range []string{"1", `"x"`} {
		doc := []byte(`[{}, {"l/\u00e9": [ {"a":[], "b~" : [{"B":1}, {"A":[2], "N":` + n + `, "B":3}]} ], "W":4}]`)
		got, want := observe(func() error { return api.Unmarshal(doc, &v) }), observe(func() error { return jsonv1.Unmarshal(doc, &v) })
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
		if complaint := compareEncoding(withoutOptions(api.Marshal), withoutOptions(jsonv1.Marshal), v, nil); complaint != "" {
			t.Error(complaint)
		}
	}
	eachSeed(t, func(seed uint64) string {
		return compareRandomEncoding(seed, withoutOptions(api.Marshal), withoutOptions(jsonv1.Marshal)) + compareDecoding(seed,
			func(doc string, v any, _ []std.Options) error { return api.Unmarshal([]byte(doc), v) },
			func(doc string, v any, _ []std.Options) error { return jsonv1.Unmarshal([]byte(doc), v) })
	})
}

func TestAnAbsentOptionalNeedsOmitzero(t *testing.T) {
	type optional = root.Optional[int]
	for _, opts := range []json.Options{nil, jsonv1.DefaultOptionsV1()} {
		for _, v := range []any{struct{ A optional }{}, []optional{{}}, wrapper[optional]{}, struct {
			A optional `json:",omitempty"`
		}{}} {
			_, want := std.Marshal(v, opts)
			if _, err := json.Marshal(v, opts); !strings.Contains(fmt.Sprint(err), "omitzero") || describe(err) != describe(want) {
				t.Errorf("%T: got %v, want %v", v, err, want)
			}
		}
		if got, err := json.Marshal(struct {
			A optional `json:",omitzero"`
		}{}, opts); string(got) != "{}" {
			t.Errorf("got %s, %v", got, err)
		}
	}
}
