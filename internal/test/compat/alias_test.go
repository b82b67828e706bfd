package compat

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAlias(t *testing.T) {
	check(t,
		detached[struct{ S, T string }]("strings", `{"S":"plain","T":"esc\naped"}`),
		detached[map[string]any]("keys_and_any", `{"key":["value",{"inner":"x"}]}`),
		detached[struct{ R json.RawMessage }]("raw_message", `{"R":{"a":"b"}}`),
		stream[json.RawMessage]("raw_outlives_buffer", rep(` {"first":"aaaa"} ["second"]`, 200)),
		custom("marshal_result_is_owned", func(j *impl, r *record) {
			a, err := j.Marshal("first result")
			_, _ = j.Marshal("SECOND RESULT")
			r.val("first", a, err)
		}),
		custom("append_to_one_result", func(j *impl, r *record) {
			var v []json.RawMessage
			err := j.Unmarshal([]byte(`[[1],[2],[3]]`), &v)
			_ = append(v[0], "XXXXXXXX"...)
			r.val("others", v, err)
		}),
		custom("raw_decoded_again", func(j *impl, r *record) {
			var outer, inner []json.RawMessage
			r.val("outer", &outer, j.Unmarshal([]byte(`[["a\tb","c"],["d"]]`), &outer))
			r.val("inner", &inner, j.Unmarshal(outer[0], &inner))
		}),
		retains("small_field_of_large_input", func(j *impl) any {
			v := new(struct{ ID string })
			_ = j.Unmarshal([]byte(`{"ID":"abc","blob":"`+rep("x", 6<<20)+`"}`), v)
			return v
		}),
	)
}

func TestAliasNeverOfInputOrWindow(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		own, _ := json.Marshal(sample(leaf, 3).Interface())
		for _, text := range []string{string(own), `"` + rep("long", 40) + `"`, `"e\n"`, `123456`, `{"key":"value"}`} {
			for _, p := range positions(leaf) {
				in := p.before + text + p.after
				buf := []byte(in + "####")
				v, streamed := reflect.New(p.typ).Interface(), reflect.New(p.typ).Interface()
				r.val(p.typ.String()+" <- "+label(in), v, j.Unmarshal(buf[:len(in)], v))
				r.note("input afterwards", string(buf))
				clear(buf)
				d := j.NewDecoder(io.MultiReader(strings.NewReader(in+" "), strings.NewReader(`"`+rep("?", 2*len(in))+`"`)))
				r.val("Decode "+p.typ.String()+" <- "+label(in), streamed, d.Decode(streamed))
				_ = d.Decode(new(any))
			}
		}
	}))
}

// appendToEach writes one element behind the end of each slice, where there is room.
func appendToEach[T any](name, in string, extra T) cases {
	return custom(name, func(j *impl, r *record) {
		var v [][]T
		r.unmarshal(j, "", in, &v)
		for _, s := range v {
			_ = append(s, extra)
		}
	})
}

func TestAliasNeverOfNeighbours(t *testing.T) {
	check(t,
		appendToEach("ints", `[[1],[],[2,3],[4]]`, -1),
		appendToEach("floats", `[[1,2],[3,4],[5,6]]`, -1.0),
		appendToEach("bytes", `["YQ==","","Yg==",[1],"YWJj"]`, byte('#')),
		appendToEach("strings", `[["a"],["b"],["c"]]`, "#"),
		appendToEach[any]("anys", `[[1],["b"],[],[null]]`, "#"),
		appendToEach("structs", `[[{"A":1}],[{"B":2}]]`, Pair{-1, -1}),
		custom("pointers_and_maps", func(j *impl, r *record) {
			var v []struct {
				P *int
				M map[string]any
			}
			r.unmarshal(j, "", `[{"P":0,"M":{}},{"P":0,"M":{}}]`, &v)
			*v[0].P, v[0].M["k"] = 1, 1
		}),
		custom("tokens_outlive_the_window", func(j *impl, r *record) {
			d := j.NewDecoder(iotest.HalfReader(strings.NewReader("[" + rep(`{"key":"`+rep("v", 300)+`","n":12345},`, 30) + "0]")))
			d.UseNumber()
			walk("", d, r)
		}),
		custom("errors_outlive_the_input", func(j *impl, r *record) {
			for _, in := range []string{`{"N":1.5}`, `{"M":{"key":"x"}}`, `{"Q":"x"}`, `{"I":1e999}`} {
				buf := []byte(in)
				r.val(in, nil, j.Unmarshal(buf, new(Order)))
				clear(buf)
			}
		}),
	)
}
