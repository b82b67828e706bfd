package compat

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"
)

//nolint:staticcheck // Misplaced options are what is tested.
func TestTags(t *testing.T) {
	check(t,
		enc("omitempty_each_kind", struct {
			B bool           `json:",omitempty"`
			F float64        `json:",omitempty"`
			S []int          `json:",omitempty"`
			M map[string]int `json:",omitempty"`
			Z [0]int         `json:",omitempty"`
			A [1]int         `json:",omitempty"`
			T struct{}       `json:",omitempty"`
			P *int           `json:",omitempty"`
			I any            `json:",omitempty"`
		}{S: []int{}, M: map[string]int{}, P: new(0), I: 0}),
		enc("omitempty_with_methods", struct {
			L Level `json:",omitempty"`
			T Tally `json:",omitempty"`
			S Says  `json:",omitempty"`
		}{T: Tally{}, S: "null"}),
		enc("omitzero_struct_and_time", struct {
			P Pair      `json:",omitzero"`
			T time.Time `json:",omitzero"`
			A [2]int    `json:",omitzero"`
		}{}),
		enc("omitzero_keeps_empty", struct {
			S, N []int `json:",omitzero"`
		}{S: []int{}}),
		enc("omitzero_method", struct {
			A, B NegIsZero `json:",omitzero"`
		}{-1, 0}),
		encAt("omitzero_pointer_method", struct {
			A, B PtrIsZero  `json:",omitzero"`
			C    *PtrIsZero `json:",omitzero"`
		}{A: PtrIsZero{7}}),
		enc("string_on_scalars", struct {
			I int         `json:",string"`
			F float32     `json:",string"`
			B bool        `json:",string"`
			S string      `json:",string"`
			N json.Number `json:",string"`
		}{-1, 0.1, true, `a"<`, "5"}),
		enc("string_on_pointers", struct {
			P, Nil *int `json:",string"`
		}{P: new(1)}),
		enc("string_ignored_on_composites", struct {
			S []int `json:",string"`
			P Pair  `json:",string"`
			I any   `json:",string"`
		}{[]int{1}, Pair{}, 2}),
		enc("string_ignored_with_method", struct {
			S Says `json:",string"`
		}{`"day"`}),
		dec[struct {
			P *int64 `json:",string"`
		}]("string_null", `{"P":null}`, `{"P":"null"}`, `{"P":"-9"}`),
		dec[struct {
			N int `json:",string"`
		}]("string_rejects", `{"N":1}`, `{"N":""}`, `{"N":"1x"}`, `{"N":" 1"}`),
		dec[struct {
			S string `json:",string"`
		}]("string_in_string", `{"S":"\"a\\nb\""}`, `{"S":"bare"}`),
		enc("dash_names", struct {
			A int `json:"-"`
			B int `json:"-,"`
			C int `json:",unknown"`
		}{1, 2, 3}),
		enc("punctuation_in_names", struct {
			A int `json:"a<b"`
			B int `json:"$ref/x y"`
		}{1, 2}),
	)
}

// withPointers returns t behind no, one and two pointers.
func withPointers(t reflect.Type) []reflect.Type {
	return []reflect.Type{t, reflect.PointerTo(t), reflect.PointerTo(reflect.PointerTo(t))}
}

func TestTagsOfEveryOptionOnEveryType(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, typ := range withPointers(leaf) {
			for _, tag := range []string{",omitempty", ",omitzero", ",string", "n,omitempty,omitzero", ",string,omitempty", ",omitzero,string"} {
				r.marshalSamples(j, structOf(field("F", typ, tag)), 4)
				r.marshalSamples(j, structOf(field("F", typ, tag), field("N", intType, ",omitempty")), 3)
			}
		}
	}))
}

func TestTagsDecodeStringOptionOnEveryType(t *testing.T) {
	ins := slices.Concat(everyKindOfValue, []string{`"true"`, `"false"`, `"tru"`, `"truex"`, `"nul"`, `"-0"`, `"+1"`, `"01"`, `"1 "`, `" 1"`,
		`"1.5"`, `".5"`, `"1e2"`, `"1e999"`, `"300"`, `"-"`, `"0x10"`, `"1_0"`, `"NaN"`, `"-Inf"`, `"\u0031"`, `"\"a\\n\""`, `"\"7\""`, `"\"a"`,
		`"\"a\" "`, `"\"\\x\""`, `"\"null\""`, `"[1]"`, `"{}"`})
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, typ := range withPointers(leaf) {
			holder := structOf(field("F", typ, ",string"), field("Z", intType, ""))
			for _, in := range ins {
				for seed := range uint64(2) {
					r.unmarshal(j, fmt.Sprint(typ, " sample ", seed), `{"F":`+in+`,"Z":1}`, sample(holder, seed).Interface())
				}
			}
		}
	}))
}

// tagged encodes and decodes a field of type T under each tag.
func tagged[T any](name string, value T, in string, tags ...string) cases {
	return custom(name, func(j *impl, r *record) {
		for _, tag := range tags {
			typ := structOf(field("F", reflect.TypeFor[T](), tag), field("Z", intType, ""))
			p := reflect.New(typ)
			r.marshal(j, "zero with tag "+tag, p.Interface())
			p.Elem().Field(0).Set(reflect.ValueOf(value))
			r.marshal(j, "tag "+tag, p.Interface())
			own, _ := json.Marshal(p.Interface())
			r.unmarshal(j, "tag "+tag, string(own), reflect.New(typ).Interface())
			r.unmarshal(j, "tag "+tag, in, reflect.New(typ).Interface())
		}
	})
}

func TestTagsWithEveryCharacter(t *testing.T) {
	var tags []string
	for _, c := range append([]rune("é語€🙂\u2028\u0301٣"), []rune(string(allBytes()[:128]))...) {
		tags = append(tags, string(c), "a"+string(c)+"b", "a,omitempty"+string(c), "a,"+string(c)+"string")
	}
	check(t, tagged("in_names_and_options", 1, `{"F":2,"a":3}`, tags...))
}

func quotedNumbers[T any](name string) cases {
	var fields, keys []string
	for _, text := range []string{"0", "-0", "7", "-7", "127", "128", "-128", "-129", "255", "256", "65536", "4294967296", "007", "+7", "7 ", "7.0",
		"1e2", "0.1", "1e999", "9223372036854775807", "9223372036854775808", "-9223372036854775809", "18446744073709551616", `\u0037`, "-", ""} {
		fields, keys = append(fields, `{"N":"`+text+`"}`, `{"N":"`+text), append(keys, `{"`+text+`":1}`)
	}
	return slices.Concat(dec[struct {
		N T `json:",string"` //nolint:staticcheck // T is numeric
	}](name+"_field", fields...), into(name+"_key", func() any {
		return reflect.New(reflect.MapOf(reflect.TypeFor[T](), reflect.TypeFor[int]())).Interface()
	}, keys...))
}

func TestNumbersInStringsOfEverySize(t *testing.T) {
	check(t, quotedNumbers[int8]("int8"), quotedNumbers[uint8]("uint8"), quotedNumbers[uint16]("uint16"), quotedNumbers[int32]("int32"),
		quotedNumbers[int64]("int64"), quotedNumbers[uint64]("uint64"), quotedNumbers[float32]("float32"), quotedNumbers[float64]("float64"))
}
