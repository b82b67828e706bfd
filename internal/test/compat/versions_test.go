package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// Each case here is one way in which encoding/json of Go 1.27 differs from that of Go 1.26.
// The rows that need names new in 1.27 are in versions_v2_test.go.

type (
	// OverridesAddr has MarshalText of its own and the promoted AppendText.
	OverridesAddr struct{ netip.Addr }
	AppendsText   struct{}
	// Unsupported fails with the error that tells Go 1.27 to try the next method.
	UnsupportedJSON struct{}
	UnsupportedText struct{}
	TwoWayKey       string
	TextList        []string
	IntPointer      *int
	// Delegates passes on the errors of a decoder of its own.
	Delegates struct{}
)

func (OverridesAddr) MarshalText() ([]byte, error)      { return []byte("override"), nil }
func (AppendsText) MarshalText() ([]byte, error)        { return []byte("marshaled"), nil }
func (AppendsText) AppendText(b []byte) ([]byte, error) { return append(b, "appended"...), nil }
func (UnsupportedJSON) MarshalJSON() ([]byte, error)    { return nil, errors.ErrUnsupported }
func (*UnsupportedJSON) UnmarshalJSON([]byte) error     { return errors.ErrUnsupported }
func (UnsupportedText) MarshalText() ([]byte, error)    { return nil, errors.ErrUnsupported }
func (*UnsupportedText) UnmarshalText([]byte) error     { return errors.ErrUnsupported }
func (k *TwoWayKey) UnmarshalJSON(b []byte) error       { *k = "json " + TwoWayKey(b); return nil }
func (k *TwoWayKey) UnmarshalText(b []byte) error       { *k = "text " + TwoWayKey(b); return nil }
func (l *TextList) UnmarshalText(b []byte) error        { *l = append(*l, string(b)); return nil }
func (*Delegates) UnmarshalJSON(b []byte) error         { return json.Unmarshal(b, new(struct{ Y int })) }

func TestVersionsOfMethodsAndValues(t *testing.T) {
	type Deep struct{ Name int }
	type failures struct {
		Before, After int
		J             FailJSON
		X             FailText
		T             time.Time
		N             json.Number
		Q             int `json:",string"`
	}
	check(t,
		encAt("embedded_number", struct{ json.Number }{"1"}),
		dec[struct{ json.Number }]("decode_embedded_number", `1`, `{"Number":1}`),
		enc("marshal_methods_in_order", BothMarshalers{}, AppendsText{}, map[AppendsText]int{{}: 1}),
		dec[TwoWayKey]("unmarshal_methods_in_order", `"a"`),
		encAt("embeds_addr_overrides_marshal_text", OverridesAddr{netip.IPv6Loopback()}),
		enc("marshal_method_returns_unsupported", UnsupportedJSON{}, UnsupportedText{}, map[UnsupportedText]int{{}: 1}),
		dec[struct {
			J UnsupportedJSON
			T UnsupportedText
			K map[UnsupportedText]int
		}]("unmarshal_method_returns_unsupported", `{"J":1}`, `{"T":"a"}`, `{"K":{"a":1}}`),
		dec[map[TwoWayKey]int]("key_with_json_and_text_methods", `{"a":1}`),
		enc("keys_float_any_and_pointer", map[float64]int{1.5: 1, 1e21: 2}, map[any]int{"a": 1, 2: 2}, map[*string]int{new("a"): 1}, map[*string]int{nil: 1}),
		dec[struct {
			F map[float64]int
			A map[any]int
			P map[*string]int
		}]("decode_keys_float_any_and_pointer", `{"F":{"1.5":1}}`, `{"A":{"a":1}}`, `{"P":{"a":1}}`),
		enc("keys_bool_and_struct", map[bool]int(nil), map[bool]int{}, map[bool]int{true: 1}, map[Pair]int{}, map[Pair]int{{}: 1}),
		dec[map[int]int]("key_null_into_int", `{"null":1}`),
		enc("invalid_utf8_on_encode", "a\xffb", map[string]int{"\xff": 1}, Shout("\xff"), Says("\"\xff\"")),
		enc("order_of_keys_with_invalid_utf8", map[string]int{"\xc0": 1, "é": 2}, map[TwoWayKey]int{"\xc0": 1, "é": 2},
			map[Shout]int{"\xc0": 1, "é": 2}, map[json.Number]int{"1": 1, "-2": 2}, map[Says]int{"\xc0": 1, "é": 2}),
		encoder("line_separator_in_marshaler_output", func(e Encoder) { e.SetEscapeHTML(false) }, Says("\"\u2028\""), json.RawMessage("\"\u2029\"")),
		isolated(custom("encoding_depth_over_10000", func(j *impl, r *record) {
			var list *Link
			var nested any = []int{}
			for depth := 1; depth <= 10001; depth++ {
				if list = (&Link{list}); depth >= 10000 {
					r.marshal(j, fmt.Sprint("objects ", depth), list)
					r.marshal(j, fmt.Sprint("arrays ", depth), nested)
				}
				nested = []any{nested}
			}
		})),
		custom("failure_stops_or_goes_on", func(j *impl, r *record) {
			for _, member := range []string{`"J":1`, `"X":"a"`, `"T":"noon"`, `"N":"x"`, `"Q":"x"`, `"Q":1`} {
				r.unmarshal(j, "", `{"Before":1,`+member+`,"After":2}`, new(failures))
				r.unmarshal(j, "", `{"Before":"x",`+member+`,"After":2}`, new(failures))
			}
		}),
		dec[any]("huge_number_into_any", `1e999`, `[1e999,1]`, `{"a":-1e999}`),
		into("null_into_slice_with_unmarshal_text", func() any { return &struct{ L TextList }{TextList{"a"}} }, `{"L":null}`),
		dec[time.Time]("time_with_escape", `"2020-01-01T00:00:00\u005a"`),
		dec[struct {
			Deep
			NAME int
		}]("two_fields_match_by_folding", `{"name":1}`),
		custom("named_pointer_type", func(j *impl, r *record) {
			type plain *SeenJSON
			r.unmarshal(j, "", `{"Got":"field"}`, plain(new(SeenJSON)))
			r.unmarshal(j, "", `[{"Got":"field"}]`, new([]plain))
		}),
	)
}

// Go 1.27 overflows its stack here. We do as Go 1.26 does.
func TestVersionsInterfaceThatPointsToItself(t *testing.T) {
	isolate(t, func() {
		var v any
		v = &v
		if err := library.Unmarshal([]byte(`{"a":1}`), v); err != nil || !reflect.DeepEqual(v, map[string]any{"a": 1.0}) {
			t.Errorf("got %s, %v", dump(v), err)
		}
	})
}

// Go 1.27 writes the prefix over trailing blanks, and hangs if the indent is empty. We stop after the prefix.
func TestVersionsIndentOfTrailingBlanks(t *testing.T) {
	isolate(t, func() {
		var b bytes.Buffer
		want := "[\n>1\n>]\n  "
		if options.Toolchain != options.Go126 {
			want = "[\n>1\n>]\n> "
		}
		if err := library.Indent(&b, []byte("[1]\n  "), ">", ""); err != nil || b.String() != want {
			t.Errorf("got %q, %v, want %q", b.String(), err, want)
		}
	})
}

func TestVersionsOfTags(t *testing.T) {
	check(t,
		tagged("name_with_symbol_emoji_or_tab", 1, `{"F":2}`, "€", "🙂", "a\tb"),
		tagged("name_with_quote_or_backslash", 1, `{"a":2}`, `a'b`, `a\b`, `a"b`),
		tagged("option_with_a_tail", 1, `{"F":"2"}`, ",omitempty ", ",omitempty;x", ",omitzero=true", ",string:x"),
		tagged("embed_struct", Pair{1, 2}, `{"A":3,"F":{"B":4}}`, ",embed", "n,embed", ",embed,omitempty"),
		tagged("embed_pointer", &Pair{1, 2}, `{"A":3,"F":{"B":4}}`, ",embed"),
		tagged("embed_map", map[string]int{"b": 1, "a": 2, "Z": 3}, `{"x":3,"z":4,"y":"wrong"}`, ",embed"),
		tagged("embed_raw", json.RawMessage(`{"a": 1}`), `{"x":[ 3 ],"Z":4,"y":null}`, ",embed"),
		tagged("embed_scalar", 1, `{"F":2}`, ",embed"),
		tagged("case_strict", 1, `{"f":2}`, ",case:strict"),
		custom("format", func(j *impl, r *record) {
			typ := structOf(field("F", intType, ",format:x"))
			r.marshal(j, "Marshal", reflect.New(typ).Interface())
			r.marshal(j, "never reached", reflect.New(reflect.SliceOf(typ)).Interface())
			for _, in := range []string{`{"F":1}`, `{}`, `null`, `1`} {
				r.val(in, nil, j.Unmarshal([]byte(in), reflect.New(typ).Interface()))
			}
		}),
		dec[struct {
			I int     `json:",string"`
			F float64 `json:",string"`
		}]("string_with_go_spellings", `{"I":"+1"}`, `{"F":"+1"}`, `{"F":".5"}`, `{"F":"NaN"}`, `{"F":"Inf"}`),
		tagged("string_on_number", json.Number("1"), `{"F":"1x"}`, ",string"),
		tagged("string_on_named_pointer", IntPointer(new(1)), `{"F":"2"}`, ",string"),
		tagged("same_inline_and_unknown", map[string]int{"a": 1}, `{"b":2}`, ",inline", ",unknown"),
		tagged("same_quoted_name", 1, `{"a b":2}`, "'a b'", "'a,b'"),
		tagged("same_case_ignore", 1, `{"foo_bar":2}`, "fooBar,case:ignore"),
	)
}

func TestVersionsOfTypeErrors(t *testing.T) {
	type In struct{ X int }
	type Root struct {
		In
		L []In
		M map[string]In
		N Delegates
		E int `json:"a/b~c"`
	}
	check(t,
		dec[Root]("struct", `{"L":[{"X":""}]}`, `{"L":1}`),
		dec[Root]("field", `{"L":[{},{"X":""}]}`, `{"M":{"k":{"X":""}}}`, `{"x":""}`, `{"a/b~c":""}`, `{"M":{"a.\u0062":1}}`, `{"M":{"":1}}`),
		dec[[]int]("element_of_root", `[1,"a"]`),
		dec[Root]("from_nested_unmarshal_json", `{"N":{"Y":""}}`, `{"N":[]}`),
		dec[[]int]("offset", `[ "abc" ]`, `[ [1] ]`, `[ { } ]`, `[ true ]`),
		dec[map[int]int]("offset_of_bad_key", `{"1":1, "bad" :2}`),
		dec[any]("offset_of_huge_number", `1e999`),
		dec[fmt.Stringer]("offset_in_interface_with_methods", `1`, ` "a"`, `[1]`),
		stream[int]("offset_under_decoder", `1   "abc"`),
		dec[struct {
			Q int `json:",string"`
			N json.Number
			B []byte
			T time.Time
			*hidden
		}]("other_error_types", `{"Q":"x"}`, `{"N":"x"}`, `{"B":"?"}`, `{"T":1}`, `{"Shown":1}`),
		dec[struct{ T SeenText }]("non_string_into_text_unmarshaler", `{"T":1}`, `{"T":[]}`, `{"T":{}}`, `{"T":true}`),
		encAt("marshaler_error_type", FailJSON{}),
		enc("bad_number_and_key_error", json.Number("x"), map[FailText]int{{}: 1}),
		isolated(custom("value_of_a_cycle", func(j *impl, r *record) {
			l := &Link{}
			l.Next = l
			r.marshal(j, "cycle", l)
		})),
		custom("bad_target_and_bad_syntax", func(j *impl, r *record) {
			for _, target := range []any{nil, Pair{}, (*Pair)(nil)} {
				r.unmarshal(j, "", `{`, target)
				d := j.NewDecoder(strings.NewReader(`1 2 {]`))
				for range 3 {
					r.val("Decode", nil, d.Decode(target))
					r.note("InputOffset", d.InputOffset())
				}
			}
		}),
	)
}

func TestVersionsOfSyntaxErrors(t *testing.T) {
	check(t,
		everywhere("cut_literal", `tru`),
		everywhere("cut_number", `-`, `1.`, `1e`),
		everywhere("letter_in_number", `1.x`, `1ex`),
		everywhere("unknown_escape", `"\x"`),
		everywhere("bad_unicode_escape", `"\u12g4"`),
		everywhere("newline_in_string", "\"a\nb\""),
		everywhere("rune_and_byte_order_mark", "é", "\xef\xbb\xbf1"),
		everywhere("depth_10001", rep("[", 10001)),
		reformat("offset_in_compact", brokenTexts...),
	)
}

// called makes a sequence of calls, as in [record.calls], on the text whole and cut into bytes.
func called(name, text string, failure error, sequences ...string) cases {
	return custom(name, func(j *impl, r *record) {
		everyByte := make([]int, len(text))
		for i := range everyByte {
			everyByte[i] = i
		}
		for _, sequence := range sequences {
			for _, cuts := range [][]int{nil, everyByte} {
				src := &random.Reader{Text: text, Cuts: cuts, Err: failure, ErrAt: len(text)}
				r.calls(j.NewDecoder(src), src, sequence)
			}
		}
	})
}

// The size of the first Read differs too; we ask for what suits us.
func TestVersionsOfDecoder(t *testing.T) {
	check(t,
		called("more_at_truncation", `[1`, nil, "TTMM"),
		called("more_at_read_error", `[1 `, errBoom, "TTMMT"),
		called("token_after_that_more", `[1`, nil, "TTMTT", "TTTT"),
		called("decode_at_eof_inside_array", `[1,`, nil, "TAAA"),
		called("decode_at_eof_inside_object", `{"a"`, nil, "TTAA"),
		called("decode_where_key_is_due", `{"a":1,"b":2}`, nil, "TAOAOTT", "TTTSNT", "TNNT"),
		called("decode_without_comma", `[1 2]`, nil, "TAAOA"),
		called("decode_without_colon", `{"a" 1}`, nil, "TTAOA"),
		called("token_error_offset", `[1, :]`, nil, "TTTO"),
		called("token_error_offset_in_literal", `[1,  [trux]]`, nil, "TTTTO"),
		called("token_at_trailing_comma", `[1,]`, nil, "TTTOT", "TTMT"),
		called("token_at_number_as_key", `{1:2}`, nil, "TTOT"),
		called("token_after_failed_decode", `[] 1`, nil, "TATT"),
		called("input_offset_after_error", `[1 , x]`, nil, "TOTOTO", "TAOAO", "TTMOTO"),
		called("buffered_after_more", `[1  , 2]`, nil, "TTMBOTB"),
		custom("token_depth", func(j *impl, r *record) {
			d := j.NewDecoder(strings.NewReader(rep("[", 10002)))
			for range 10003 {
				token, err := d.Token()
				r.val("Token", token, err)
			}
		}),
		custom("depth_of_tokens_and_value_together", func(j *impl, r *record) {
			d := j.NewDecoder(strings.NewReader(rep("[", 10001) + rep("]", 10001)))
			_, _ = d.Token()
			r.val("Decode", nil, d.Decode(new(json.RawMessage)))
		}),
	)
}
