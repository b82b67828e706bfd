package compat

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"testing"
	"time"
)

func TestMethods(t *testing.T) {
	check(t,
		encAt("pointer_receiver_json", PtrJSON{1}),
		encAt("nil_pointer_receiver", (*PtrJSON)(nil)),
		encAt("json_before_text", BothMarshalers{}),
		enc("promoted_marshaler", struct {
			time.Time
			Lost int
		}{time.Unix(0, 0).UTC(), 1}),
		enc("output_is_compacted_and_escaped", []Says{" {\n\"a\" : \"<b>\" } "}),
		enc("invalid_output", []Says{`{"a":}`}),
		enc("empty_output", []Says{``}),
		enc("raw_with_leading_space", struct{ R json.RawMessage }{json.RawMessage("\n [1, 2]")}),
		enc("nil_raw", struct{ R json.RawMessage }{}),
		enc("invalid_raw", struct{ R json.RawMessage }{json.RawMessage("plain words")}),
		enc("byte_elements_with_text_method", []Letter("ab")),
		enc("marshal_fails", map[string]FailJSON{"k": {}}),
		enc("int_key_with_text_method", map[Level]int{2: 1, 1: 2}),
		enc("string_key_with_text_method", map[Shout]int{"quiet": 1}),
		enc("int_keys_sort_as_text", map[int]int{10: 1, 9: 2, -1: 3}),
		enc("nil_pointer_key", map[*PtrText]int{nil: 1}),
		enc("bool_key", map[bool]int{true: 1}),
		dec[map[Shout]int]("decode_text_key", `{"a\tb":1}`),
		dec[map[int]int]("int_key_spellings", `{"007":1,"+8":2,"-0":3}`),
		dec[map[int8]int]("int_key_overflow", `{"128":1}`),
		dec[struct{ S SeenJSON }]("argument_has_no_outer_space", "{\"S\": \t12\n}", `{"S": [ 1 , 2 ] }`),
		dec[struct {
			V SeenJSON
			P *SeenJSON
		}]("null_reaches_value_only", `{"V":null,"P":null}`),
		dec[SeenText]("text_method_given_number", `5`),
		dec[[]FailJSON]("unmarshal_fails", `[1]`),
		custom("named_pointer_drops_methods", func(j *impl, r *record) {
			type plain *Reentrant
			v := new(Reentrant)
			r.val("Unmarshal", v, j.Unmarshal([]byte(`{"Name":"field set"}`), plain(v)))
		}),
		dec[struct {
			T time.Time
			N *big.Int
			A netip.Addr
		}]("standard_types", `{"T":"2020-02-29T01:02:03.5Z","N":123456789012345678901234567890,"A":"2001:db8::1"}`),
	)
}

func TestMethodsOfEveryKeyType(t *testing.T) {
	keys := []string{`""`, `"a"`, `"1"`, `"-1"`, `"+1"`, `"01"`, `" 1"`, `"1.0"`, `"1e2"`, `"256"`, `"\u0031"`, `"true"`, `"null"`,
		`"#5"`, `"twelve bytes"`, `"18446744073709551616"`, `"192.0.2.1"`, `"2020-02-29T01:02:03Z"`, "\"\xff\""}
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, key := range []reflect.Type{leaf, reflect.PointerTo(leaf)} {
			if !key.Comparable() {
				continue
			}
			typ := reflect.MapOf(key, intType)
			r.marshalSamples(j, typ, 8)
			for _, k := range keys {
				r.unmarshal(j, typ.String(), `{`+k+`:1,"2":2}`, reflect.New(typ).Interface())
			}
			r.unmarshal(j, typ.String(), `{}`, reflect.New(typ).Interface())
			r.unmarshal(j, typ.String(), `null`, reflect.New(typ).Interface())
		}
	}))
}

func TestMethodsOutputIsChecked(t *testing.T) {
	check(t, custom("every_text", func(j *impl, r *record) {
		for _, text := range slices.Concat(everyKindOfValue, brokenTexts, []string{" 1 ", "\"<\u2028\xff>\"", `{"a":1,"a":2}`, `"\ud800\u003c"`}) {
			for _, v := range []any{Says(text), []Says{"1", Says(text)}, map[string]json.RawMessage{"k": json.RawMessage(text + padding)}} {
				r.encodeEveryWay(j, fmt.Sprintf("%T %s", v, label(text)), v)
			}
		}
	}))
}

// Calls logs its calls in a list that its neighbours share.
type Calls struct{ log *[]string }

func (c Calls) UnmarshalJSON(b []byte) error { *c.log = append(*c.log, string(b)); return nil }

func TestMethodsAreCalledOnceAndNeverOnBrokenInput(t *testing.T) {
	check(t, custom("calls", func(j *impl, r *record) {
		for _, in := range []string{`{"A":1,"N":2,"B":[ 3 ],"A":4}`, `{"A":1,"N":"x","B":2}`, `{"A":1,"B":2`, `{"A":1,"B":2}x`, `{"A":1,"u":[01]}`} {
			var log []string
			r.unmarshal(j, "", in, &struct {
				A, B Calls
				N    int
			}{A: Calls{&log}, B: Calls{&log}})
			countedCalls = 0
			r.unmarshal(j, "zero target", in, new(struct{ A, B Counted }))
			r.note("calls for "+in, countedCalls)
		}
	}))
}

// Counted shows its calls even where the target is zero before and after.
type Counted struct{}

var countedCalls int

func (*Counted) UnmarshalJSON([]byte) error { countedCalls++; return nil }

func TestMethodsOfTime(t *testing.T) {
	const valid = "2020-02-29T23:59:59.123456789+05:30"
	check(t,
		custom("each_byte_changed", func(j *impl, r *record) {
			for i := range len(valid) {
				for _, c := range []string{"", "0", "1", "2", "3", "6", "9", "Z", "z", "t", " ", ",", "-", ":"} {
					r.unmarshal(j, "", `"`+valid[:i]+c+valid[i+1:]+`"`, new(time.Time))
				}
				r.unmarshal(j, "", `"`+valid[:i]+`Z"`, new(time.Time))
			}
		}),
		dec[time.Time]("zones", `"0000-01-01T00:00:00+00:00"`, `"9999-12-31T23:59:59-00:00"`, `"2020-01-01T00:00:00+24:00"`, `"1900-02-29T00:00:00Z"`),
		custom("years_and_offsets", func(j *impl, r *record) {
			for _, year := range []int{-1, 0, 1, 999, 1969, 2000, 9999, 10000} {
				for _, offset := range []int{0, 1, -1, 59, -60, 3600, 86399, 86400, -86400, 360000} {
					for _, nanos := range []int{0, 1, 1000, 120000000, 999999999} {
						v := time.Date(year, 12, 31, 23, 59, 59, nanos, time.FixedZone("", offset))
						r.marshal(j, v.String(), v)
					}
				}
			}
		}),
	)
}

// NilJSON and NilText say whether they were called on a nil pointer.
type (
	NilJSON struct{}
	NilText struct{}
)

func (p *NilJSON) MarshalJSON() ([]byte, error) { return fmt.Append(nil, p == nil), nil }
func (p *NilText) MarshalText() ([]byte, error) { return fmt.Append(nil, p == nil), nil }

func TestMethodsOfNilPointersInInterfaces(t *testing.T) {
	check(t,
		encAt[json.Marshaler]("json", (*NilJSON)(nil)),
		encAt[encoding.TextMarshaler]("text", (*NilText)(nil)),
		encAt[any]("any", (*NilJSON)(nil)),
		enc("key", map[encoding.TextMarshaler]int{(*NilText)(nil): 1}),
	)
}
