package compat

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// withWorkers returns a round for eachSeed in which the library has 1 to 8 workers, and shares the smallest arrays.
func withWorkers(t *testing.T, round func(s random.Source) (string, script)) func(s random.Source) (string, script) {
	var all [8]impl
	for i := range all {
		api := brisk.New(brisk.Config{Workers: i + 1})
		all[i] = impl{
			Marshal: api.Marshal, MarshalIndent: api.MarshalIndent, Unmarshal: api.Unmarshal,
			NewDecoder: func(r io.Reader) Decoder { return api.NewDecoder(r) },
			NewEncoder: func(w io.Writer) Encoder { return api.NewEncoder(w) },
		}
	}
	return func(s random.Source) (string, script) {
		testenv.ShareFrom(t, random.Pick(s, 16, 64, 400))
		i := s.IntN(len(all))
		about, run := round(s)
		return fmt.Sprintf("%d workers; %s", i+1, about), func(j *impl, r *record) {
			if j == library {
				j = &all[i]
			}
			run(j, r)
		}
	}
}

// holding returns a type in which a slice lies at some depth, and the text around its array.
func holding(s random.Source, slice reflect.Type) (_ reflect.Type, before, after string) {
	switch s.IntN(4) {
	case 0:
		fields := []reflect.StructField{{Name: "N", Type: reflect.TypeFor[int]()}, {Name: "Items", Type: slice}, {Name: "S", Type: reflect.TypeFor[string]()}}
		return reflect.StructOf(fields), random.Pick(s, `{"N":1,"Items":`, `{"N":"x","items": `), random.Pick(s, `,"S":"s"}`, `,"S":1}`)
	case 1:
		return reflect.SliceOf(reflect.MapOf(reflect.TypeFor[string](), slice)), `[{},{"k":`, `},null]`
	}
	return slice, "", ""
}

// The pieces are a few bytes long, so every fault lies near a cut.
func TestWorkersDecodeAlike(t *testing.T) {
	eachSeed(t, 480, withWorkers(t, func(s random.Source) (string, script) {
		elem := random.Pick(s, s.Type(), s.Type(), s.Type(), reflect.TypeFor[float64](), reflect.TypeFor[float32](), reflect.TypeFor[any]())
		typ, before, after := holding(s, reflect.SliceOf(elem))
		if s.OneIn(8) {
			typ = reflect.TypeFor[any]()
		}
		texts := inputsFor(s, elem)
		var ins []string
		for _, choices := range [][]string{texts[:1], texts[:len(texts)-1], append(texts[:2:2], `"],[{\""`)} {
			elements := make([]string, 1+s.IntN(30))
			for i := range elements {
				elements[i] = random.Pick(s, texts[0], random.Pick(s, choices...))
			}
			in := before + "[" + strings.Join(elements, random.Pick(s, ",", " ,\n")) + "]" + after
			ins = append(ins, in, s.Break(in))
		}
		filling, room := s.Uint64(), s.IntN(40)
		return "type " + typ.String(), func(j *impl, r *record) {
			for _, in := range ins {
				r.unmarshal(j, "into zero", in, reflect.New(typ).Interface())
				r.unmarshal(j, "into a filled value", in, sample(typ, filling).Interface())
				v := reflect.New(typ)
				if typ.Kind() == reflect.Slice {
					v.Elem().Set(reflect.MakeSlice(typ, room/2, room))
				}
				if json.Valid([]byte(in)) {
					r.val("Decode into zeros <- "+label(in), v.Interface(), j.NewDecoder(strings.NewReader(in)).Decode(v.Interface()))
				} else {
					r.unmarshal(j, "into zeros", in, v.Interface())
				}
			}
		}
	}))
}

func TestWorkersEncodeAlike(t *testing.T) {
	eachSeed(t, 480, withWorkers(t, func(s random.Source) (string, script) {
		elem := s.Type()
		samples := slices.DeleteFunc([]reflect.Value{reflect.New(elem), s.Value(elem), s.Value(elem), s.Value(elem)}, hasAmbiguousKeys)
		list, boxed := reflect.New(reflect.SliceOf(elem)).Elem(), []any{}
		for usual, n := random.Pick(s, samples...), s.IntN(80); n > 0; n-- {
			v := usual.Elem()
			if s.OneIn(10) {
				v = random.Pick(s, samples...).Elem()
			}
			list, boxed = reflect.Append(list, v), append(boxed, v.Interface())
		}
		return "type " + elem.String(), func(j *impl, r *record) {
			r.encodeEveryWay(j, "a slice", list.Interface())
			r.marshal(j, "inside others", []any{1, map[string]any{"a": list.Interface(), "b": boxed}})
		}
	}))
}
