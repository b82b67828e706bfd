package compat

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestMerge(t *testing.T) {
	check(t,
		into("null_keeps_scalars", func() any {
			return &struct {
				I int
				S string
				P Pair
				A [1]int
			}{1, "s", Pair{2, 3}, [1]int{4}}
		}, `{"I":null,"S":null,"P":null,"A":null}`),
		into("null_clears_references", func() any {
			return &struct {
				P *int
				B []byte
				M map[string]int
				I any
			}{new(1), []byte("b"), map[string]int{"a": 1}, 2}
		}, `{"P":null,"B":null,"M":null,"I":null}`),
		into("null_keeps_text_value", func() any { return &SeenText{"before", 9} }, `null`),
		dec[map[string]fmt.Stringer]("null_into_interface_with_methods", `{"a":null}`),
		into("map_keeps_other_keys", func() any { return &map[string]int{"old": 1} }, `{"new":2}`, `{}`),
		into("map_value_starts_fresh", func() any { return &map[string]*Pair{"k": {1, 2}} }, `{"k":{"B":9}}`),
		dec[map[string]Pair]("map_values_share_nothing", `{"x":{"A":1},"y":{"B":2},"z":null}`),
		into("slice_elements_merge", func() any { return &[]Pair{{1, 2}, {3, 4}} }, `[{"A":9}]`, `[]`),
		into("slice_spare_capacity", func() any { return new([]Pair{{1, 2}, {3, 4}}[:1]) }, `[{},{"A":9}]`),
		into("array_short_and_long", func() any { return &[3]int{7, 8, 9} }, `[1]`, `[1,2,3,4,{"x":5}]`),
		into("interface_holding_pointer", func() any { return new(any(&Pair{1, 2})) }, `{"B":9}`, `null`),
		into("interface_holding_value", func() any { return new(any(Pair{1, 2})) }, `{"B":9}`),
		into("interface_holding_nil_pointer", func() any { return new(any((*Pair)(nil))) }, `{"B":9}`),
		dec[struct{ P *Pair }]("duplicate_objects_merge", `{"P":{"A":1},"P":{"B":2}}`),
		into("type_error_goes_on", func() any { return new(Pair) }, `{"A":"text","B":2}`),
		into("syntax_error_writes_nothing", func() any { return &Pair{7, 8} }, `{"A":1,"B":}`),
	)
}

func TestMergeOfEveryValueIntoEveryTypeInEveryPosition(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, p := range positions(leaf) {
			for seed := range uint64(3) {
				name := p.typ.String() + " " + clip(dumpValue(sample(p.typ, seed).Elem(), 0))
				for _, in := range everyKindOfValue {
					r.unmarshal(j, name, p.before+in+p.after, sample(p.typ, seed).Interface())
				}
			}
		}
	}))
}

func TestMergeThroughInterfaces(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, typ := range withPointers(leaf) {
			for _, in := range everyKindOfValue {
				for seed := range uint64(2) {
					held := func() any { return sample(typ, seed).Elem().Interface() }
					name := fmt.Sprint(typ, " sample ", seed)
					r.unmarshal(j, "any holding "+name, in, new(held()))
					r.unmarshal(j, "[]any holding "+name, "["+in+"]", &[]any{held()})
					r.unmarshal(j, "map holding "+name, `{"k":`+in+"}", &map[string]any{"k": held()})
				}
			}
		}
	}))
}

func TestMergeOfRepeatedMembers(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		typ := structOf(field("F", reflect.SliceOf(leaf), ""), field("M", reflect.MapOf(stringType, leaf), ""))
		for _, in := range everyKindOfValue {
			for _, format := range []string{`{"F":[_,_,_],"F":[null],"F":[null,null]}`, `{"F":[_],"F":[],"F":[null]}`, `{"M":{"a":_,"b":_},"M":{"a":null}}`} {
				r.unmarshal(j, leaf.String(), strings.ReplaceAll(format, "_", in), reflect.New(typ).Interface())
			}
		}
	}))
}

// Whatever was read before the error, the target and all that it points to stay as they were.
func TestMergeNothingAfterASyntaxError(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		text, _ := json.Marshal(sample(leaf, 9).Interface())
		for _, p := range positions(leaf) {
			whole := p.before + string(text) + p.after
			for _, in := range []string{whole + "]", p.before + string(text) + ",", p.before + `"x"` + p.after + "x"} {
				for seed := range uint64(2) {
					r.unmarshal(j, p.typ.String(), in, sample(p.typ, seed).Interface())
				}
			}
		}
	}))
}

func TestMergeKeepsTheTargetsMemory(t *testing.T) {
	check(t, custom("seen_through_old_references", func(j *impl, r *record) {
		pair, backing, bytes, raw, entries := &Pair{1, 2}, []int{1, 2, 3}, []byte("abcdef"), json.RawMessage("123456"), map[string]int{"a": 1}
		r.unmarshal(j, "", `{"P":{"A":9},"S":[7],"B":"aGk=","R":[],"M":{"b":2}}`, &struct {
			P *Pair
			S []int
			B []byte
			R json.RawMessage
			M map[string]int
		}{pair, backing, bytes, raw, entries})
		r.note("old references", []any{pair, backing, bytes, raw, entries})
	}))
}
