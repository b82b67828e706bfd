package compat

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestFields(t *testing.T) {
	check(t,
		encAt("embedded_twice_all_omitted", struct{ Doc }{}),
		encAt("embedded_twice_last_omitted", struct{ Doc }{Doc{Rev: 2}}),
		encAt("nil_embedded_pointer", struct {
			*Pair
			C int
		}{C: 3}),
		encAt("only_nil_embedded_pointer", struct{ *Pair }{}),
		encAt("shadowed_slice", struct {
			Doc
			T string `json:"tags"`
		}{Doc{1, Meta{[]string{"lost"}}}, "won"}),
		enc("equal_depth_cancels", struct {
			Left
			Right
		}{Left{1, 2}, Right{3, 4}}),
		enc("tag_beats_name", struct {
			Left
			Named
		}{Left{1, 2}, Named{3}}),
		enc("field_named_like_its_struct", struct{ Title }{Title{"t", "s"}}),
		enc("embedded_with_tag", struct {
			Pair `json:"p"`
		}{Pair{1, 2}}),
		enc("embedded_non_struct", struct{ Count }{3}),
		enc("unexported_embedded", struct{ hidden }{hidden{1}}),
		dec[struct{ *hidden }]("unexported_embedded_nil_pointer", `{"Shown":1}`),
		dec[struct {
			*Pair
			C int
		}]("embedded_pointer_made_on_demand", `{"C":1}`, `{"B":2}`, `{"A":null}`),
		dec[struct {
			Left
			Right
		}]("decode_cancelled_name", `{"X":1,"L":2,"R":3}`),
		into("fold_16_fields", wide(16), `{"iTEM0":1,"ITEM7":2,"iteM15":3}`),
		into("fold_17_fields", wide(17), `{"iTEM0":1,"ITEM7":2,"iteM16":3}`),
		dec[struct {
			Lower int `json:"id"`
			Upper int `json:"ID"`
		}]("exact_before_folded", `{"ID":1}`, `{"id":2}`, `{"Id":3}`),
		dec[struct{ Kind, Size int }]("fold_kelvin_and_long_s", "{\"\u212aind\":1,\"\u017fize\":2}"),
		dec[struct{ Name int }]("escaped_key", `{"N\u0061me":1}`),
		dec[struct{ Name, Names int }]("prefix_keys", `{"Nam":1,"Namesake":2,"":3,"Name\u0000":4}`),
		dec[struct{ UserID int }]("underscore_is_not_folded", `{"user_id":1,"user-id":2}`),
		dec[Pair]("last_duplicate_wins", `{"A":1,"B":2,"a":3}`),
	)
}

// wide makes a pointer to a struct with int fields Item0 ... Item<n-1>.
func wide(n int) func() any {
	return func() any {
		fs := make([]reflect.StructField, n)
		for i := range fs {
			fs[i] = reflect.StructField{Name: fmt.Sprint("Item", i), Type: reflect.TypeFor[int]()}
		}
		return reflect.New(reflect.StructOf(fs)).Interface()
	}
}

// Three fields compete for one name, each at any depth, tagged or not, in either case, behind a pointer or not.
func TestFieldsInEveryConflict(t *testing.T) {
	var rivals []func(slot string) reflect.StructField
	for depth := range 3 {
		for _, tag := range []string{"", "X", "x"} {
			rivals = append(rivals, func(slot string) reflect.StructField {
				f := field("X", intType, tag)
				if tag != "" || depth == 0 && slot != "A" {
					f.Name = slot
				}
				for level := range depth {
					f = reflect.StructField{Name: "E" + slot, Type: structOf(f), Anonymous: true}
					if level == 0 && slot == "B" {
						f.Type = reflect.PointerTo(f.Type)
					}
				}
				return f
			})
		}
	}
	check(t, custom("three_rivals", func(j *impl, r *record) {
		for _, a := range thinned(rivals) {
			for _, b := range rivals {
				for _, c := range rivals {
					typ := structOf(a("A"), b("B"), c("C"))
					r.marshalSamples(j, typ, 2)
					for _, in := range []string{`{"X":1}`, `{"x":2}`, `{"x":"wrong"}`} {
						r.unmarshal(j, typ.String(), in, reflect.New(typ).Interface())
					}
				}
			}
		}
	}))
}

func TestFieldsAtEverySize(t *testing.T) {
	var all cases
	for _, size := range thinned([]int{1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 255, 256, 257, 600}) {
		all = append(all, custom(fmt.Sprint(size, "_fields"), func(j *impl, r *record) {
			for _, format := range []string{`"Item%d":%d`, `"iTEM%d":%d`, `"\u0049tem%d" : %d`, `"Item%d0":%d`, `"Item%d":"%d"`} {
				members := make([]string, size)
				for i := range members {
					members[i] = fmt.Sprintf(format, i, i+1)
				}
				for range 2 {
					v := wide(size)()
					r.unmarshal(j, "", "{"+strings.Join(members, ",")+"}", v)
					r.marshal(j, "Marshal", v)
					slices.Reverse(members)
				}
			}
		})...)
	}
	check(t, all)
}

// A key that differs from a name in any one byte, or only in length, must not match it.
func TestFieldsWithNamesOfEveryLength(t *testing.T) {
	check(t, custom("near_misses", func(j *impl, r *record) {
		for n := 1; n <= 40; n++ {
			name := rep("ks_9", 10)[:n]
			typ := structOf(field("A", intType, name), field("B", intType, name+"x"))
			keys := []string{name, name + "x", name + "xx", name[:n-1], name + `\u0000`, strings.ToUpper(name),
				strings.NewReplacer("k", "\u212a", "s", "ſ").Replace(name)}
			for i := range n {
				keys = append(keys, name[:i]+"z"+name[i+1:], name[:i]+string(name[i]^0x20)+name[i+1:])
			}
			for _, key := range keys {
				for _, tail := range []string{"", padding} {
					r.unmarshal(j, name, `{"`+key+`":1}`+tail, reflect.New(typ).Interface())
				}
			}
		}
	}))
}
