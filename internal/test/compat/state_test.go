package compat

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestState(t *testing.T) {
	check(t,
		firstUse("concurrent_first_use", reflect.TypeFor[[]Tree](), `[{"Name":"a","Kids":[{"Name":"b"}]}]`),
		custom("slice_scratch_is_cleared", func(j *impl, r *record) {
			_ = j.Unmarshal([]byte(`[{"A":1,"B":2},{"A":3,"B":4},`), new([]Pair))
			_ = j.Unmarshal([]byte(`[{"A":1,"B":2},{"A":3,"B":4}]`), new([]Pair))
			var v []Pair
			r.val("next", &v, j.Unmarshal([]byte(`[{},null]`), &v))
		}),
		custom("options_stay_with_their_encoder", func(j *impl, r *record) {
			e := j.NewEncoder(new(bytes.Buffer))
			e.SetEscapeHTML(false)
			e.SetIndent("", "  ")
			_ = e.Encode([]string{"<"})
			r.marshal(j, "Marshal", []string{"<"})
		}),
		custom("marshal_inside_marshal", func(j *impl, r *record) {
			inner := Hook{func() ([]byte, error) { return j.Marshal(map[string]int{"y": 1, "x": 2}) }}
			r.marshal(j, "outer", map[string]any{"b": inner, "a": inner, "c": 3})
		}),
		isolated(custom("addressable_first_then_not", func(j *impl, r *record) {
			type holder struct{ P PtrJSON }
			r.marshal(j, "pointer", &holder{})
			r.marshal(j, "value", holder{})
		})),
		retains("large_buffer_is_released", func(j *impl) any {
			b, _ := j.Marshal(rep("x", 6<<20))
			return len(b)
		}),
	)
}

// Panics panics in each of its methods.
type Panics struct{}

func (Panics) MarshalJSON() ([]byte, error) { panic(errBoom) }
func (*Panics) UnmarshalJSON([]byte) error  { panic(errBoom) }

// Nested decodes itself with the implementation under test.
type Nested struct {
	unmarshal func([]byte, any) error
	V         any
}

func (n *Nested) UnmarshalJSON(b []byte) error { return n.unmarshal(b, &n.V) }

func recovered(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

// Whatever one call did, the next behaves as a first one.
func TestStateAfterEveryDisturbance(t *testing.T) {
	var all cases
	disturb := func(name string, first script) {
		all = append(all, custom(name, func(j *impl, r *record) {
			for range 3 {
				first(j, r)
				v := new(Order)
				r.unmarshal(j, "next", orderText, v)
				r.unmarshal(j, "next error", `{"P":{"A":"x"},"u":1}`, new(Order))
				r.encodeEveryWay(j, "next", []any{v, map[string]any{"b": "<", "a": map[string]int{"b": 1, "c": 2}}})
			}
		})...)
	}
	for name, in := range map[string]string{"syntax_error": orderText[:100], "type_error": `{"P":{"A":[]},"F":[1,"x"]}`, "bad_base64": `{"Y":"?"}`} {
		disturb(name, func(j *impl, r *record) { r.unmarshal(j, "first", in, new(Order)) })
	}
	disturb("decoder_options", func(j *impl, r *record) {
		drain[Order](Decoder.UseNumber, Decoder.DisallowUnknownFields)(j.NewDecoder(strings.NewReader(orderText)), nil, r)
	})
	disturb("failure_inside_maps", func(j *impl, r *record) {
		r.marshal(j, "first", map[string]any{"a": 1, "b": map[string]any{"b": FailJSON{}, "c": 1}})
	})
	disturb("method_panics", func(j *impl, r *record) {
		r.note("Marshal", recovered(func() { _, _ = j.Marshal(map[string]any{"a": []any{1, Panics{}}}) }))
		r.note("Unmarshal", recovered(func() { _ = j.Unmarshal([]byte(`{"a":[1]}`), new(map[string][]Panics)) }))
	})
	disturb("unmarshal_inside_unmarshal", func(j *impl, r *record) {
		r.unmarshal(j, "first", `[["a\n",1],["b\n",[2]],["c\n"]]`, &[]any{nil, &Nested{unmarshal: j.Unmarshal}, nil})
	})
	check(t, all)
}

// An encoder that remembers the keys of one map must notice every way in which the next differs.
func TestStateOfSimilarMaps(t *testing.T) {
	check(t, custom("rows", func(j *impl, r *record) {
		var rows []map[string]any
		for _, keys := range words([]string{"a,", "b,", "<,", "ab,", ","}, 3) {
			row := map[string]any{}
			for i, key := range strings.Split(keys, ",") {
				row[key] = []any{nil, map[string]int{key: i}}[i%2]
			}
			rows = append(rows, row, row)
			r.encodeEveryWay(j, keys, row)
		}
		r.encodeEveryWay(j, "all", rows)
		text, _ := json.Marshal(rows)
		r.unmarshal(j, "all", string(text), new(any))
	}))
}

func TestStateWhenGoroutinesMeetEveryTypeAtOnce(t *testing.T) {
	check(t, isolated(custom("first_use", func(j *impl, r *record) {
		records := make([]record, 4)
		var wg sync.WaitGroup
		for g := range records {
			wg.Go(func() {
				for _, leaf := range random.Leaves() {
					typ := structOf(field("F", reflect.SliceOf(leaf), ""))
					records[g].marshalSamples(j, typ, 2)
					records[g].unmarshal(j, typ.String(), `{"F":[1,"a",{}]}`, reflect.New(typ).Interface())
				}
			})
		}
		wg.Wait()
		for _, g := range records {
			r.steps = append(r.steps, g.steps...)
		}
	})))
}
