//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package compat

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"testing"

	brisk "github.com/briskjson/json"
)

// AllMethods has every method that encoding/json looks for; Declines passes its turn to the older ones.
type (
	AllMethods struct{ Got string }
	Declines   struct{ AllMethods }
	// Misbehaves writes or reads as many values as it says, which is right only for one.
	Misbehaves int
	// Reports shows what the coder that it is given knows.
	Reports struct{ Got string }
	// PassesOn has json/v2 decode it as a type of another name.
	PassesOn struct{ N int }
)

func (AllMethods) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.String("<to>"))
}
func (AllMethods) MarshalJSON() ([]byte, error)        { return []byte(`"json"`), nil }
func (AllMethods) AppendText(b []byte) ([]byte, error) { return append(b, "append"...), nil }
func (AllMethods) MarshalText() ([]byte, error)        { return []byte("text"), nil }
func (m *AllMethods) UnmarshalJSON([]byte) error       { m.Got = "json"; return nil }
func (m *AllMethods) UnmarshalText([]byte) error       { m.Got = "text"; return nil }
func (m *AllMethods) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	m.Got = "from"
	return d.SkipValue()
}

func (Declines) MarshalJSONTo(*jsontext.Encoder) error      { return errors.ErrUnsupported }
func (*Declines) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

func (m Misbehaves) MarshalJSONTo(e *jsontext.Encoder) (err error) {
	for range m {
		err = e.WriteToken(jsontext.Null)
	}
	return err
}

func (m *Misbehaves) UnmarshalJSONFrom(d *jsontext.Decoder) (err error) {
	for range *m {
		err = d.SkipValue()
	}
	return err
}

func (Reports) MarshalJSONTo(e *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(e, map[string]any{"b": []int(nil), "a": "<"})
}

func (p *Reports) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var v struct {
		N int
		I any
	}
	err := jsonv2.UnmarshalDecode(d, &v)
	p.Got = dump(v)
	return err
}

func (p *PassesOn) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	type plain PassesOn
	return jsonv2.UnmarshalDecode(d, (*plain)(p))
}

func TestVersionsOfStreamingMethods(t *testing.T) {
	check(t,
		encAt("marshal_methods_in_order", AllMethods{}),
		enc("as_key", map[AllMethods]int{{}: 1}, map[Declines]int{{}: 1}),
		dec[[]AllMethods]("unmarshal_methods_in_order", `["a",null,{}]`),
		dec[map[AllMethods]int]("decode_as_key", `{"a":1}`),
		encAt("marshal_falls_through", Declines{}),
		dec[[]Declines]("unmarshal_falls_through", `["a",null]`),
		enc("writes_other_than_one_value", []Misbehaves{0}, []Misbehaves{1}, []Misbehaves{2}),
		into("reads_no_value", func() any { return &[]Misbehaves{0, 1} }, `[1,2]`),
		custom("encoder_options_reach_the_method", func(j *impl, r *record) { r.encodeEveryWay(j, "", []Reports{{}}) }),
		stream[[]Reports]("decoder_options_reach_the_method", `[{"i":1}] [{"u":1}]`, Decoder.UseNumber, Decoder.DisallowUnknownFields),
		dec[map[string][]Reports]("error_inside_the_method", `{"k":[{},{"N":"x"},{"N":1}]}`),
		dec[struct{ A []PassesOn }]("error_names_the_inner_target", `{"A":[{"N":"x"}]}`, `{"A":["x"]}`),
		dec[PassesOn]("error_at_the_top", `{"N":"x"}`, `"x"`),
	)
}

func TestVersionsOptionsAreTheStandardOnes(t *testing.T) {
	for name, pair := range map[string][2]func(bool) json.Options{
		"CallMethodsWithLegacySemantics":  {brisk.CallMethodsWithLegacySemantics, json.CallMethodsWithLegacySemantics},
		"FormatByteArrayAsArray":          {brisk.FormatByteArrayAsArray, json.FormatByteArrayAsArray},
		"FormatBytesWithLegacySemantics":  {brisk.FormatBytesWithLegacySemantics, json.FormatBytesWithLegacySemantics},
		"FormatDurationAsNano":            {brisk.FormatDurationAsNano, json.FormatDurationAsNano},
		"MatchCaseSensitiveDelimiter":     {brisk.MatchCaseSensitiveDelimiter, json.MatchCaseSensitiveDelimiter},
		"MergeWithLegacySemantics":        {brisk.MergeWithLegacySemantics, json.MergeWithLegacySemantics},
		"OmitEmptyWithLegacySemantics":    {brisk.OmitEmptyWithLegacySemantics, json.OmitEmptyWithLegacySemantics},
		"ParseBytesWithLooseRFC4648":      {brisk.ParseBytesWithLooseRFC4648, json.ParseBytesWithLooseRFC4648},
		"ParseTimeWithLooseRFC3339":       {brisk.ParseTimeWithLooseRFC3339, json.ParseTimeWithLooseRFC3339},
		"ReportErrorsWithLegacySemantics": {brisk.ReportErrorsWithLegacySemantics, json.ReportErrorsWithLegacySemantics},
		"StringifyWithLegacySemantics":    {brisk.StringifyWithLegacySemantics, json.StringifyWithLegacySemantics},
		"UnmarshalArrayFromAnyLength":     {brisk.UnmarshalArrayFromAnyLength, json.UnmarshalArrayFromAnyLength},
	} {
		if pair[0](true) != pair[1](true) || pair[0](false) != pair[1](false) {
			t.Errorf("%s differs", name)
		}
	}
	if !reflect.DeepEqual(brisk.DefaultOptionsV1(), json.DefaultOptionsV1()) {
		t.Error("DefaultOptionsV1 differs")
	}
}
