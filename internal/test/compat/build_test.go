package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

var rep = strings.Repeat

func custom(name string, run script) cases { return cases{{name: name, run: run}} }

// isolated runs cases in a process of their own.
func isolated(cs cases) cases {
	for i := range cs {
		cs[i].isolate = true
	}
	return cs
}

func (r *record) marshal(j *impl, label string, v any) {
	b, err := j.Marshal(v)
	r.val(label, b, err)
}

// enc marshals each value.
func enc(name string, vs ...any) cases {
	return custom(name, func(j *impl, r *record) {
		for i, v := range vs {
			r.marshal(j, fmt.Sprint("Marshal#", i), v)
		}
	})
}

// encAt marshals v in every position that changes its layout or whether it
// is addressable.
func encAt[T any](name string, v T) cases {
	return custom(name, func(j *impl, r *record) {
		r.marshal(j, "T", v)
		r.marshal(j, "*T", &v)
		r.marshal(j, "[]T", []T{v, v})
		r.marshal(j, "[1]T", [1]T{v})
		r.marshal(j, "map[string]T", map[string]T{"k": v})
		r.marshal(j, "[]any", []any{v})
		r.marshal(j, "struct{T}", struct{ F T }{v})
		r.marshal(j, "*struct{int;T}", &struct {
			N int
			F T
		}{1, v})
	})
}

// dec unmarshals each input into a new T.
func dec[T any](name string, ins ...string) cases {
	return into(name, func() any { return new(T) }, ins...)
}

// into unmarshals each input into what mk returns.
func into(name string, mk func() any, ins ...string) cases {
	return custom(name, func(j *impl, r *record) {
		for _, in := range ins {
			v := mk()
			r.val(label(in), v, j.Unmarshal([]byte(in), v))
		}
	})
}

// everywhere sends the same text down the paths that libraries implement
// separately: validate, build, capture and skip.
func everywhere(name string, ins ...string) cases {
	return custom(name, func(j *impl, r *record) {
		for _, in := range ins {
			var a any
			var raw json.RawMessage
			var s struct{ Z int }
			var short [1]int
			r.note("Valid "+label(in), j.Valid([]byte(in)))
			r.val("any "+label(in), &a, j.Unmarshal([]byte(in), &a))
			r.val("RawMessage "+label(in), &raw, j.Unmarshal([]byte(in), &raw))
			r.val("unknown member "+label(in), &s, j.Unmarshal([]byte(`{"u":`+in+`,"Z":1}`), &s))
			r.val("surplus element "+label(in), &short, j.Unmarshal([]byte(`[1,`+in+`]`), &short))
		}
	})
}

// slideDec and slideEnc move a fragment across 16, 32 and 64 byte blocks.
func slideDec(name, fragment string) cases {
	return custom(name, func(j *impl, r *record) {
		for n := range 131 {
			for _, tail := range []string{"", rep("y", 70)} {
				in := `"` + rep("x", n) + fragment + tail + `"`
				var s string
				var skip struct{ Z int }
				r.val(fmt.Sprint("string at ", n), &s, j.Unmarshal([]byte(in), &s))
				r.val(fmt.Sprint("skipped at ", n), &skip, j.Unmarshal([]byte(`{"u":[`+in+`],"Z":1}`), &skip))
			}
		}
	})
}

func slideEnc(name, fragment string) cases {
	return custom(name, func(j *impl, r *record) {
		for n := range 131 {
			r.marshal(j, fmt.Sprint("at ", n), []string{rep("x", n) + fragment, rep("x", n) + fragment + rep("y", 70)})
		}
	})
}

func indented(name, prefix, indent string, v any) cases {
	return custom(name, func(j *impl, r *record) {
		b, err := j.MarshalIndent(v, prefix, indent)
		r.val("MarshalIndent", b, err)
	})
}

func encoder(name string, setup func(Encoder), vs ...any) cases {
	return custom(name, func(j *impl, r *record) {
		var buf bytes.Buffer
		e := j.NewEncoder(&buf)
		if setup != nil {
			setup(e)
		}
		for i, v := range vs {
			err := e.Encode(v)
			r.val(fmt.Sprint("Encode#", i), buf.String(), err)
		}
	})
}

// label names an input, leaving out the middle of a long one.
func label(in string) string {
	if len(in) > 400 {
		return fmt.Sprintf("%#q...%#q (%d bytes)", in[:200], in[len(in)-100:], len(in))
	}
	return fmt.Sprintf("%#q", in)
}

func (r *record) unmarshal(j *impl, prefix, in string, target any) {
	r.val(prefix+" <- "+label(in), target, j.Unmarshal([]byte(in), target))
}

// reformat appends to buffers that already have content, which must stay even after a failure.
func (r *record) reformat(j *impl, in []byte) {
	name := label(string(in))
	compact, indented, escaped := bytes.NewBufferString("kept:"), bytes.NewBufferString("kept:"), bytes.NewBufferString("kept:")
	err := j.Compact(compact, in)
	r.val("Compact "+name, compact.Bytes(), err)
	err = j.Indent(indented, in, ">", "\t")
	r.val("Indent "+name, indented.Bytes(), err)
	j.HTMLEscape(escaped, in)
	r.note("HTMLEscape "+name, escaped.Bytes())
}

func reformat(name string, ins ...string) cases {
	return custom(name, func(j *impl, r *record) {
		for _, in := range ins {
			r.reformat(j, []byte(in))
		}
	})
}

// padding follows an input so that it is read by the paths for long inputs, not by those for their last bytes.
var padding = rep(" ", 300)

// eachKernel runs the cases on every kernel that this CPU has.
func eachKernel(t *testing.T, all ...cases) {
	testenv.EachKernel(t, func(t *testing.T) { check(t, all...) })
}
