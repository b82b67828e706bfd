package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"testing"
)

func TestFormat(t *testing.T) {
	check(t,
		indented("nested_maps", "", "  ", map[string]any{"a": map[string]any{"b": []any{1, map[string]int{"c": 2}}}}),
		indented("empty_containers", "", "  ", []any{[]int{}, map[string]int{}, struct{}{}, Meta{}}),
		indented("prefix_and_tab", "// ", "\t", Pair{1, 2}),
		indented("marshaler_output", "", "  ", []any{Says(`{"a":[1,{}]}`)}),
		isolated(indented("recursive_type", "", " ", &Link{&Link{&Link{&Link{}}}})),
		encoder("encoder_newlines", nil, 1, "<", Pair{}),
		encoder("encoder_no_html", func(e Encoder) { e.SetEscapeHTML(false) }, "<&>\u2028", map[string]Says{"<": `"<"`}),
		encoder("encoder_failure_writes_nothing", nil, []any{1, math.NaN()}, 2),
		custom("writer_fails", func(j *impl, r *record) {
			r.val("Encode", nil, j.NewEncoder(writerFunc(func([]byte) (int, error) { return 0, errBoom })).Encode(1))
		}),
		reformat("compact", " { \"a b\" : [ 1.0 , \"<\\u0041\" ] }\n"),
		reformat("compact_invalid", `[1, 2,]`),
		reformat("indent_keeps_trailing_space", " {\"a\":[],\"b\":[1,{}]} \n"),
		reformat("html_escape", "{\"z\": \"<&>\u2029\", \"a\": 1.0}"),
	)
}

// encodeEveryWay encodes v compactly and indented, with and without escaping HTML.
func (r *record) encodeEveryWay(j *impl, name string, v any) {
	r.marshal(j, "Marshal "+name, v)
	b, err := j.MarshalIndent(v, ">", "\t")
	r.val("MarshalIndent "+name, b, err)
	var buf bytes.Buffer
	e := j.NewEncoder(&buf)
	e.SetEscapeHTML(false)
	err = e.Encode(v)
	r.val("Encode "+name, buf.String(), err)
	e.SetEscapeHTML(true)
	e.SetIndent("", " ")
	err = e.Encode(v)
	r.val("indented Encode "+name, buf.String(), err)
}

func TestFormatOfEveryType(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, p := range positions(leaf) {
			if v := sample(p.typ, 5); !hasAmbiguousKeys(v) {
				r.encodeEveryWay(j, p.typ.String()+" "+clip(dumpValue(v, 0)), v.Interface())
			}
		}
	}))
}

func TestFormatWithEveryPrefixAndIndent(t *testing.T) {
	marks := []string{"", " ", "\t\t", "//", "é<", "\n"}
	check(t, custom("pairs", func(j *impl, r *record) {
		for _, prefix := range marks {
			for _, indent := range marks {
				for _, in := range []string{orderText, `1`, ` [ ] `, `[{ },[[ ]]]`, "{}\n", `[1,`} {
					name := fmt.Sprintf("%q %q %s", prefix, indent, in)
					b, err := j.MarshalIndent(json.RawMessage(in), prefix, indent)
					r.val("MarshalIndent "+name, b, err)
					var written, indented bytes.Buffer
					e := j.NewEncoder(&written)
					e.SetIndent(prefix, indent)
					err = e.Encode(json.RawMessage(in))
					r.val("Encode "+name, written.String(), err)
					err = j.Indent(&indented, []byte(in), prefix, indent)
					r.val("Indent "+name, indented.String(), err)
				}
			}
		}
	}))
}

func TestFormatOfWrites(t *testing.T) {
	check(t, custom("one_per_value_until_one_fails", func(j *impl, r *record) {
		for _, failure := range []error{nil, errBoom} {
			e := j.NewEncoder(writerFunc(func(b []byte) (int, error) {
				r.note("Write", string(b))
				if len(b) == 2 {
					return 1, failure
				}
				return len(b), nil
			}))
			for _, v := range []any{rep("x", 100000), FailJSON{}, "after", 1, "again", FailJSON{}} {
				r.val("Encode", nil, e.Encode(v))
			}
		}
	}))
}
