package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestRecursion(t *testing.T) {
	check(t,
		encAt("tree_with_any", Tree{"r", map[string]any{"a": []any{1, "x"}}, []Tree{{"k", map[string]any{"b": map[string]any{"c": nil}}, []Tree{{Name: "g"}}}}}),
		encAt("pointer_shaped_list", Link{&Link{&Link{}}}),
		isolated(enc("recursive_slice_type", Nest{{}, {{}, nil}})),
		isolated(dec[Nest]("decode_recursive_slice_type", `[[],[[],null]]`)),
		isolated(enc("embeds_itself", SelfEmbed{&SelfEmbed{V: 2}, 1})),
		dec[Tree]("decode_tree", `{"Kids":[{"Kids":[{"Name":"g","Attrs":{"x":[1]}}]},{"Name":"b"}]}`),
		isolated(custom("pointer_cycle", func(j *impl, r *record) {
			l := &Link{}
			l.Next = &Link{l}
			r.marshal(j, "cycle", l)
		})),
		isolated(custom("map_cycle", func(j *impl, r *record) {
			m := map[string]any{}
			m["m"] = m
			r.marshal(j, "cycle", m)
		})),
		isolated(custom("long_list_is_no_cycle", func(j *impl, r *record) {
			var l *Link
			for range 3000 {
				l = &Link{l}
			}
			r.marshal(j, "list", l)
		})),
		isolated(dec[any]("array_depth_at_limit", rep("[", 10000)+rep("]", 10000))),
		isolated(everywhere("array_depth_over_limit", rep("[", 10001)+rep("]", 10001))),
	)
}

type (
	NestMap     map[string]NestMap
	NestArray   [1]*NestArray
	NestPointer *NestPointer
	Ping        struct{ Pong []Pong }
	Pong        struct{ Ping map[string]*Ping }
)

func TestRecursionThroughEveryKind(t *testing.T) {
	check(t, isolated(custom("types", func(j *impl, r *record) {
		for _, v := range []any{Nest{}, NestMap{}, NestArray{}, Ping{}, Pong{}, Link{}, Tree{}, SelfEmbed{}} {
			for _, p := range positions(reflect.TypeOf(v)) {
				r.marshalSamples(j, p.typ, 3)
				for seed := range uint64(3) {
					text, _ := json.Marshal(sample(reflect.TypeOf(v), seed).Interface())
					r.unmarshal(j, p.typ.String(), p.before+string(text)+p.after, reflect.New(p.typ).Interface())
				}
			}
		}
		r.marshal(j, "pointer type", NestPointer(new(NestPointer)))
	})))
}

func TestRecursionInEveryCycle(t *testing.T) {
	slice, anySlice, nested, array, ping := make(Nest, 1), make([]any, 1), NestMap{}, new(NestArray), &Ping{}
	slice[0], anySlice[0], nested["k"], array[0] = slice, anySlice, nested, array
	ping.Pong = []Pong{{map[string]*Ping{"k": ping}}}
	shared := &Pair{}
	var deep any = []*Pair{shared, shared}
	prefixes := make([]any, 2)
	prefixes[1] = prefixes[:1]
	for range 1200 {
		deep = []any{shared, prefixes, deep}
	}
	check(t, isolated(slices.Concat(
		enc("slices", slice, anySlice),
		enc("map", nested),
		enc("array", array),
		enc("struct_slice_and_map", ping),
		enc("shared_values_are_no_cycle", deep),
	)))
}

func TestRecursionAroundTheDepthLimit(t *testing.T) {
	var all cases
	for _, depth := range []int{9999, 10000, 10001} {
		arrays := rep("[", depth) + rep("]", depth)
		objects := rep(`{"Next":`, depth) + "null" + rep("}", depth)
		all = append(all, isolated(custom(fmt.Sprint(depth), func(j *impl, r *record) {
			for _, in := range []string{arrays, objects, `{"Attrs":{"k":` + arrays[2:len(arrays)-2] + "}}"} {
				r.note("Valid", j.Valid([]byte(in)))
				r.val("Compact", nil, j.Compact(new(bytes.Buffer), []byte(in)))
				for _, v := range []any{new(any), new(Nest), new(NestMap), new(Link), new(Tree), new(int), new([0]int), new(SeenJSON), new(json.RawMessage)} {
					r.unmarshal(j, fmt.Sprintf("%T", v), in, v)
				}
				v := new(any)
				r.val("Decode", v, j.NewDecoder(strings.NewReader(in)).Decode(v))
				r.marshal(j, "RawMessage", []json.RawMessage{json.RawMessage(in)})
			}
		}))...)
	}
	check(t, all)
}
