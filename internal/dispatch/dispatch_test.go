//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"maps"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"
)

type (
	viaJSON  struct{ raw string }
	viaCoder struct{ n int64 }
)

func (v viaJSON) MarshalJSON() ([]byte, error) { return []byte(`{"a": "\u0041"}`), nil }
func (v *viaJSON) UnmarshalJSON(raw []byte) error {
	v.raw = string(raw)
	return nil
}

func (v viaCoder) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.Int(v.n))
}
func (v *viaCoder) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(dec, &v.n)
}

// plain has one field for each of the rules that needs no user's function.
type plain struct {
	Int    int     `json:"int,omitempty"`
	Quoted *uint16 `json:",string"`
	Loose  string  `json:"loose_name,case:ignore"`
	Float  float32 `json:",omitzero"`
	Bytes  []byte
	Digest [2]byte
	Pair   [2]bool
	List   []struct{ A *string }
	Map    map[int]map[string]string
	ByAddr map[netip.Addr]int8
	Any    any `json:",omitempty"`
	When   time.Time
	Number json.Number
	Raw    jsontext.Value
	Others map[string]any `json:",embed"`
}

const plainText = `{"int":1,"Quoted":"2","LOOSE-NAME":"é\n","Float":null,"Bytes":"aGk=","Digest":null,"Pair":[true,false],` +
	`"List":[{"A":"x"},null],"Map":{"-1":{"a":"b"}},"ByAddr":{"::1":1},"Any":{"a":[null]},"When":"2020-01-02T03:04:05+01:00",` +
	`"Number":"1e3","Raw":[{}],"other":"x"}`

type withMethods struct {
	Plain plain
	JSON  viaJSON
	Coder viaCoder
}

const methodsText = `{"Plain":` + plainText + `,"JSON":[],"Coder":7}`

var (
	marshalers   = jsonv2.MarshalFunc(viaJSON.MarshalJSON)
	unmarshalers = jsonv2.UnmarshalFunc(skipJSON)
)

func skipJSON([]byte, *viaJSON) error { return nil }

// An optionCase says whether decoding and encoding with an option stay in the engine.
type optionCase struct {
	option           jsonv2.Options
	decodes, encodes bool
}

var optionCases = map[string]optionCase{
	"nil":                       {nil, true, true},
	"DefaultOptionsV2":          {jsonv2.DefaultOptionsV2(), true, true},
	"Deterministic":             {jsonv2.Deterministic(true), true, true},
	"FormatNilSliceAsNull":      {jsonv2.FormatNilSliceAsNull(true), true, true},
	"FormatNilMapAsNull":        {jsonv2.FormatNilMapAsNull(true), true, true},
	"OmitZeroStructFields":      {jsonv2.OmitZeroStructFields(true), true, true},
	"RejectUnknownMembers":      {jsonv2.RejectUnknownMembers(true), true, true},
	"MatchCaseInsensitiveNames": {jsonv2.MatchCaseInsensitiveNames(true), true, true},
	"AllowDuplicateNames":       {jsontext.AllowDuplicateNames(true), true, true},
	"AllowInvalidUTF8":          {jsontext.AllowInvalidUTF8(true), true, true},
	"EscapeForHTML":             {jsontext.EscapeForHTML(true), true, true},
	"EscapeForJS":               {jsontext.EscapeForJS(true), true, true},
	"PreserveRawStrings":        {jsontext.PreserveRawStrings(true), true, true},
	"Multiline":                 {jsontext.Multiline(true), true, true},
	"WithIndent":                {jsontext.WithIndent(" "), true, true},
	"WithIndentPrefix":          {jsontext.WithIndentPrefix(" "), true, true},
	"FormatDurationAsNano":      {json.FormatDurationAsNano(true), true, true},
	"functions":                 {jsonv2.JoinOptions(jsonv2.WithMarshalers(jsonv2.JoinMarshalers(marshalers, nil)), jsonv2.WithUnmarshalers(unmarshalers)), true, true},

	"SpaceAfterComma":                     {jsontext.SpaceAfterComma(true), true, false},
	"Multiline without a space":           {jsonv2.JoinOptions(jsontext.Multiline(true), jsontext.SpaceAfterColon(false)), true, false},
	"ReorderRawObjects":                   {jsontext.ReorderRawObjects(true), true, false},
	"MergeWithLegacySemantics":            {json.MergeWithLegacySemantics(true), false, true},
	"DefaultOptionsV1":                    {json.DefaultOptionsV1(), true, true},
	"v1, exact names, a function for any": {afterV1(jsonv2.MatchCaseInsensitiveNames(false), jsonv2.WithUnmarshalers(forAny)), true, true},
	"v1, functions":                       {afterV1(jsonv2.WithMarshalers(marshalers), jsonv2.WithUnmarshalers(unmarshalers)), true, true},
	"v1, RejectUnknownMembers":            {afterV1(jsonv2.RejectUnknownMembers(true)), true, true},
	"v1, another layout":                  {afterV1(jsontext.WithIndent(" "), jsontext.EscapeForHTML(false), jsonv2.Deterministic(false)), true, true},
	"v1, other empty values":              {afterV1(jsonv2.FormatNilMapAsNull(false), jsonv2.OmitZeroStructFields(true)), true, true},
	"v1, valid UTF-8":                     {afterV1(jsontext.AllowInvalidUTF8(false)), true, false},
	"v1, no duplicates by folding":        {afterV1(jsontext.AllowDuplicateNames(false)), false, false},
	"the format tag":                      {formatTagSwitch{}, false, false},
	"the format tag, joined":              {jsonv2.JoinOptions(formatTagSwitch{}), false, false},
}

func afterV1(opts ...jsonv2.Options) jsonv2.Options {
	return jsonv2.JoinOptions(json.DefaultOptionsV1(), jsonv2.JoinOptions(opts...))
}

var forAny = jsonv2.UnmarshalFromFunc(func(*jsontext.Decoder, *any) error { return errors.ErrUnsupported })

type formatTagSwitch struct{ jsonv2.Options }

func (formatTagSwitch) ExperimentalSupportFormatTag() bool { return true }

func TestWhichDecodingStaysInTheEngine(t *testing.T) {
	for name, c := range optionCases {
		opts := []jsonv2.Options{c.option}
		check := func(call string, done bool, err error) {
			t.Helper()
			if done != c.decodes || done && err != nil {
				t.Errorf("%s with %s: done is %t, with %v", call, name, done, err)
			}
		}
		done, err := Unmarshal([]byte(plainText), new(plain), opts)
		check("Unmarshal", done, err)
		done, err = Unmarshal([]byte(methodsText), new(withMethods), opts)
		check("Unmarshal with methods", done, err)
		done, err = UnmarshalRead(strings.NewReader(methodsText), new(withMethods), opts)
		check("UnmarshalRead", done, err)
		done = UnmarshalDecode(jsontext.NewDecoder(bytes.NewBufferString("["+plainText+"]"), c.option), new([]map[string]jsontext.Value), nil)
		check("UnmarshalDecode", done, nil)
	}
	quoted := []jsonv2.Options{jsonv2.StringifyNumbers(true)}
	if done, err := Unmarshal([]byte(`{"a":["1","\u0032"]}`), new(map[string][]float32), quoted); !done || err != nil {
		t.Errorf("Unmarshal with StringifyNumbers: done is %t, with %v", done, err)
	}
}

func TestWhichEncodingStaysInTheEngine(t *testing.T) {
	var v withMethods
	if err := jsonv2.Unmarshal([]byte(methodsText), &v); err != nil {
		t.Fatal(err)
	}
	cases := maps.Clone(optionCases)
	cases["StringifyNumbers"] = optionCase{jsonv2.StringifyNumbers(true), true, true}
	for name, c := range cases {
		for _, in := range []any{v.Plain, &v, []any{v}, 1, nil} {
			opts := []jsonv2.Options{c.option}
			if _, done, err := Marshal(in, opts); done != c.encodes || err != nil {
				t.Errorf("Marshal of a %T with %s: done is %t, with %v", in, name, done, err)
			}
			if done, err := MarshalWrite(io.Discard, in, opts); done != c.encodes || err != nil {
				t.Errorf("MarshalWrite of a %T with %s: done is %t, with %v", in, name, done, err)
			}
		}
	}
}

// delegating passes its value on from inside a method.
type delegating struct{ done bool }

func (d *delegating) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	d.done = UnmarshalDecode(dec, new([]plain), nil)
	return nil
}

func TestDecodingInsideAMethodStaysInTheEngine(t *testing.T) {
	var d delegating
	if err := jsonv2.Unmarshal([]byte("["+plainText+"]"), &d); err != nil || !d.done {
		t.Errorf("done is %t, with %v", d.done, err)
	}
}

func TestWhichTypesAreDelegated(t *testing.T) {
	type misspelt struct {
		A int `json:",omitEmpty"` //nolint:staticcheck // The misspelling is what is tested.
	}
	type quotedBool struct {
		A bool `json:",string"`
	}
	for _, direction := range []direction{unmarshaling, marshaling} {
		d := division{direction, withoutOptions}
		for field := range reflect.TypeFor[plain]().Fields() {
			if d.Takes(field.Type) {
				t.Errorf("%v is left", field.Type)
			}
		}
		for _, own := range []any{plain{}, withMethods{}, viaJSON{}, []withMethods{}} {
			if typ := reflect.TypeOf(own); d.Takes(typ) || d.TakesWhole(typ) {
				t.Errorf("%v is left", typ)
			}
		}
		for _, left := range []any{viaCoder{}, misspelt{}, quotedBool{}, struct{ a int }{}, time.Second, map[float64]int{}, func() {}} {
			if typ := reflect.TypeOf(left); !d.Takes(typ) || !d.TakesWhole(reflect.SliceOf(typ)) {
				t.Errorf("%v is not left", typ)
			}
		}
	}
}
