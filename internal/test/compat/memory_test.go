package compat

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestMemory(t *testing.T) {
	check(t,
		atPageEdge[struct{ Identifier, N int }]("page_edge_keys", `{"Identifier":1,"other":true,"N":22}`),
		atPageEdge[string]("page_edge_string", `"`+rep("s", 70)+`\u00e9\\"`),
		atPageEdge[float64]("page_edge_number", `-123456789012.25e+10`),
		isolated(custom("page_edge_encode", func(j *impl, r *record) {
			for n := 1; n < 70; n++ {
				fenced(r.t, rep("e", n), func(where string, b []byte) {
					r.marshal(j, where, []any{unsafe.String(&b[0], n), b})
				})
			}
		})),
		into("short_array_spares_neighbours", func() any {
			return &struct {
				A    [3]uint8
				B, C uint8
				D    uint32
			}{[3]uint8{1, 2, 3}, 4, 5, 6}
		}, `{"A":[9]}`, `{"A":[]}`),
		custom("spare_capacity_is_not_input", func(j *impl, r *record) {
			var n int
			var s string
			r.val("number", &n, j.Unmarshal([]byte(`123456`)[:3], &n))
			r.val("string", &s, j.Unmarshal([]byte(`"abc"`)[:4], &s))
		}),
		underGC[struct{ Rows [][2]string }]("gc_arrays_in_slice", `{"Rows":[`+rep(`["left\n","right"],`, 20)+`["a","b"]]}`),
		underGC[map[string]*Tree]("gc_maps", `{"a":{"Name":"n","Attrs":{"k":["v",1.5]}},"b":{"Kids":[{"Name":"z"}]}}`),
	)
}

func TestMemoryAtPageEdgesOnEveryPath(t *testing.T) {
	eachKernel(t,
		atPageEdge[Order]("struct", orderText),
		atPageEdge[any]("any", "["+orderText+","+orderText+"]"),
		atPageEdge[struct{}]("skipped", `{"u":[`+orderText+`,"`+rep("é", 100)+`"]}`),
		atPageEdge[uint64]("digits", rep("1234567890", 4)),
		atPageEdge[string]("long_string", `"`+rep("語a", 50)+rep(`\ud83d\ude42`, 4)+`"`),
		atPageEdge[[]bool]("blanks", "[true,"+padding[:140]+"false,null]"),
		custom("encode", func(j *impl, r *record) {
			for n := 1; n < 200; n++ {
				fenced(r.t, rep("é<a\u2028", 30)[:n], func(where string, b []byte) {
					s := unsafe.String(&b[0], n)
					r.marshal(j, where, []any{s, b, map[string]int{s: 1}})
				})
				fenced(r.t, rep("1", n), func(where string, b []byte) {
					r.marshal(j, where, []any{json.RawMessage(b), json.Number(unsafe.String(&b[0], n))})
				})
			}
		}),
	)
}

// A store or a clear that is wider than its field changes the bytes around it.
func TestMemoryAroundEveryType(t *testing.T) {
	fence := reflect.ValueOf([3]byte{0xa5, 0xa5, 0xa5})
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, p := range []position{{leaf, "", ""}, {reflect.ArrayOf(3, leaf), "[", "]"}} {
			holder := structOf(field("Before", fence.Type(), "-"), field("F", p.typ, ""), field("After", fence.Type(), "-"))
			for _, in := range everyKindOfValue {
				for _, tail := range []string{"", "x"} {
					v := reflect.New(holder).Elem()
					v.Field(0).Set(fence)
					v.Field(2).Set(fence)
					r.val(p.typ.String()+" <- "+in+tail, v.Addr().Interface(), j.Unmarshal([]byte(p.before+in+p.after+tail), v.Field(1).Addr().Interface()))
				}
			}
		}
	}))
}

// Whatever breaks around a value, its plan must not get an index outside the input.
func TestMemoryWithBrokenTextAroundEveryType(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	const value = "null"
	page := testenv.Guarded(t, 1024)
	for _, leaf := range thinned(random.Leaves()) {
		for _, p := range append(positions(leaf), position{reflect.MapOf(intType, leaf), `{"1":`, `,"2":null}`}) {
			valid := strings.TrimSpace(p.before + value + p.after)
			for i := range len(valid) {
				for _, broken := range []string{valid[:i], valid[:i] + valid[i+1:], valid[:i] + `\` + valid[i+1:]} {
					for _, text := range []string{broken, rep(" ", 600) + broken} { // a short input is copied
						in := page[:copy(page, text):len(text)]
						if json.Valid(in) {
							continue
						}
						target := reflect.New(p.typ)
						got, want := brisk.Unmarshal(in, target.Interface()), json.Unmarshal(in, reflect.New(p.typ).Interface())
						if fmt.Sprint(got) != want.Error() || !target.Elem().IsZero() {
							t.Fatalf("%v <- %q: got %v and %v, want %v", p.typ, broken, target.Elem(), got, want)
						}
					}
				}
			}
		}
	}
}

func TestMemoryOfEveryTypeSurvivesCollections(t *testing.T) {
	check(t, isolated(custom("constant_collection", func(j *impl, r *record) {
		defer debug.SetGCPercent(debug.SetGCPercent(10))
		for _, leaf := range thinned(random.Leaves()) {
			for _, p := range positions(leaf) {
				text, _ := json.Marshal(sample(p.typ, 4).Interface())
				r.unmarshal(j, p.typ.String(), string(text), reflect.New(p.typ).Interface())
			}
		}
		runtime.GC()
	})))
}
