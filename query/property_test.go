package query_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/query"
)

// decoded is the oracle's view of valid JSON.
func decoded(t *testing.T, data []byte) (v any) {
	t.Helper()
	d := stdjson.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(&v); err != nil || !stdjson.Valid(data) {
		t.Fatalf("%q is invalid: %v", data, err)
	}
	return v
}

// eachDocument runs test under each kernel on random documents without duplicate names.
func eachDocument(t *testing.T, test func(t *testing.T, s random.Source, data []byte)) {
	unique := json.New(json.Config{RejectDuplicateNames: true})
	s := random.New(7) // Each kernel gets other documents.
	testenv.EachKernel(t, func(t *testing.T) {
		for range testenv.Rounds(500) {
			data := random.Pick(s, []byte(s.JSON(5)), testenv.RandomJSON(rand.New(rand.NewPCG(s.Uint64(), 0))))
			if before := string(data); unique.Valid(data) {
				test(t, s, data)
				if string(data) != before {
					t.Fatalf("the input %q was changed", before)
				}
			}
		}
	})
}

func index(name string, array []any) (i int, ok bool) {
	i, err := strconv.Atoi(name)
	return i, err == nil && i >= 0 && i < len(array) && strconv.Itoa(i) == name
}

func child(v any, name string) (any, bool) {
	if array, ok := v.([]any); ok {
		if i, ok := index(name, array); ok {
			return array[i], true
		}
	}
	object, _ := v.(map[string]any)
	member, ok := object[name]
	return member, ok
}

func lookUp(v any, names []string) (_ any, found bool) {
	for _, name := range names {
		if v, found = child(v, name); !found {
			return nil, false
		}
	}
	return v, true
}

// randomPath returns steps that mostly lead somewhere in v, and one way to write them.
func randomPath(s random.Source, v any) (names []string, text string) {
	for !s.OneIn(6) {
		choices := []string{random.Pick(s, "0", "1", "01", "-", "x", "", "a/~b.c")}
		if object, ok := v.(map[string]any); ok && len(object) > 0 && !s.OneIn(8) {
			choices = slices.Sorted(maps.Keys(object))
		} else if array, ok := v.([]any); ok && !s.OneIn(8) {
			choices[0] = strconv.Itoa(s.IntN(len(array) + 1))
		} else if !s.OneIn(4) {
			break
		}
		names = append(names, random.Pick(s, choices...))
		v, _ = child(v, names[len(names)-1])
	}
	if s.OneIn(3) {
		for _, name := range names {
			text += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
		}
		return names, text
	}
	return names, path.Format(names)
}

func TestLookupsAgreeWithDecodingAndIndexing(t *testing.T) {
	var doc json.Document
	eachDocument(t, func(t *testing.T, s random.Source, data []byte) {
		whole := decoded(t, data)
		if err := doc.Reset(data); err != nil {
			t.Fatal(err)
		}
		var paths []string
		var raws [][]byte
		for range 6 {
			names, where := randomPath(s, whole)
			want, found := lookUp(whole, names)
			raw, rawErr := query.Raw(data, where)
			if found && (rawErr != nil || !reflect.DeepEqual(decoded(t, raw), want)) || !found && !errors.Is(rawErr, json.ErrNotFound) {
				t.Fatalf("Raw(%q, %q) = %q, %v; want %v, found: %v", data, where, raw, rawErr, want, found)
			}
			paths, raws = append(paths, where), append(raws, raw)

			var streamed json.RawMessage
			d := json.NewDecoder(bytes.NewReader(data))
			streamErr := d.Find(where)
			if streamErr == nil {
				streamErr = d.Decode(&streamed)
			}
			indexed, docErr := doc.Root().At(where).MarshalJSON()
			if !bytes.Equal(indexed, raw) || !bytes.Equal(streamed, raw) || errorText(docErr) != errorText(rawErr) || errorText(streamErr) != errorText(rawErr) {
				t.Fatalf("%q in %q: Raw %q, %v; Document %q, %v; Find %q, %v", where, data, raw, rawErr, indexed, docErr, streamed, streamErr)
			}
			if found {
				checkConversions(t, doc.Root(), data, where, raw)
				checkEach(t, data, where, raw)
			}
		}
		if many, err := query.Many(data, paths...); err != nil || !reflect.DeepEqual(many, raws) {
			t.Fatalf("Many(%q, %q) = %q, %v; want %q", data, paths, many, err, raws)
		}
	})
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func checkConversions(t *testing.T, root json.Value, data []byte, where string, raw []byte) {
	type named int16
	for _, check := range []func(*testing.T, json.Value, []byte, string, []byte){
		checkGet[string], checkGet[bool], checkGet[float64], checkGet[float32], checkGet[named], checkGet[json.Number],
		checkGet[int], checkGet[int64], checkGet[int32], checkGet[int16], checkGet[int8],
		checkGet[uint], checkGet[uint64], checkGet[uint32], checkGet[uint16], checkGet[uint8],
		checkGet[any], checkGet[*int], checkGet[[]any], checkGet[struct{ A any }],
	} {
		check(t, root, data, where, raw)
	}
}

func checkGet[T any](t *testing.T, root json.Value, data []byte, where string, raw []byte) {
	var want T
	kind := reflect.TypeFor[T]().Kind()
	fails := stdjson.Unmarshal(raw, &want) != nil || string(raw) == "null" && (kind <= reflect.Float64 || kind == reflect.String)
	fromBytes, bytesErr := query.Get[T](data, where)
	fromDoc, docErr := json.Get[T](root, where)
	if (bytesErr != nil) != fails || errorText(docErr) != errorText(bytesErr) || !reflect.DeepEqual([]T{fromBytes, fromDoc}, []T{want, want}) {
		t.Fatalf("%q as %T: query %v, %v; Document %v, %v; want %v, failing: %v", raw, want, fromBytes, bytesErr, fromDoc, docErr, want, fails)
	}
}

func checkEach(t *testing.T, data []byte, where string, raw []byte) {
	var got, want []stdjson.RawMessage
	wantErr := stdjson.Unmarshal(raw, &want)
	err := query.Each(data, where, func(element []byte) error {
		got = append(got, element)
		return nil
	})
	if (wantErr != nil) != (err != nil) || len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Fatalf("Each over %q gives %q, %v", raw, got, err)
	}
}

// set edits a decoded value as Set should.
func set(v any, names []string, value any) (_ any, ok bool) {
	if len(names) == 0 {
		return value, true
	}
	switch v := v.(type) {
	case nil:
		if names[0] == "-" {
			return set([]any{}, names, value)
		}
		return set(map[string]any{}, names, value)
	case map[string]any:
		v[names[0]], ok = set(v[names[0]], names[1:], value)
		return v, ok
	case []any:
		name := names[0]
		if name == "-" || name == strconv.Itoa(len(v)) {
			name, v = strconv.Itoa(len(v)), append(v, nil)
		}
		if i, inRange := index(name, v); inRange {
			v[i], ok = set(v[i], names[1:], value)
		}
		return v, ok
	}
	return nil, false
}

// remove edits a decoded value, in which the names lead somewhere, as Delete should.
func remove(whole any, names []string) any {
	parents, last := names[:len(names)-1], names[len(names)-1]
	parent, _ := lookUp(whole, parents)
	if object, ok := parent.(map[string]any); ok {
		delete(object, last)
		return whole
	}
	array, _ := parent.([]any)
	i, _ := index(last, array)
	whole, _ = set(whole, parents, slices.Delete(array, i, i+1))
	return whole
}

func TestEditsAgreeWithEditingTheDecodedValue(t *testing.T) {
	eachDocument(t, func(t *testing.T, s random.Source, data []byte) {
		names, where := randomPath(s, decoded(t, data))
		value := decoded(t, []byte(s.JSON(1)))
		want, ok := set(decoded(t, data), names, value)
		got, err := query.Set(data, where, value)
		if ok && (err != nil || !reflect.DeepEqual(decoded(t, got), want)) || !ok && !errors.Is(err, json.ErrNotFound) {
			t.Fatalf("Set(%q, %q, %v) = %q, %v; want %v, possible: %v", data, where, value, got, err, want, ok)
		}

		got, err = query.Delete(data, where)
		switch _, found := lookUp(decoded(t, data), names); {
		case len(names) == 0:
			ok = errors.Is(err, json.ErrBadPath)
		case !found:
			ok = errors.Is(err, json.ErrNotFound)
		default:
			ok = err == nil && reflect.DeepEqual(decoded(t, got), remove(decoded(t, data), names))
		}
		if !ok {
			t.Fatalf("Delete(%q, %q) = %q, %v", data, where, got, err)
		}
	})
}

func TestBrokenInputGivesAnErrorOrValidJSON(t *testing.T) {
	guarded := testenv.Guarded(t, 1<<20)
	eachDocument(t, func(t *testing.T, s random.Source, whole []byte) {
		_, where := randomPath(s, decoded(t, whole))
		right, _ := query.Raw(whole, where)
		cut := whole[:s.IntN(len(whole))]
		for i, text := range [][]byte{cut, []byte(s.Break(string(whole))), testenv.Mutated(s.Rand, whole)} {
			data := guarded[(len(guarded)-len(text))*s.IntN(2):][:len(text)]
			copy(data, text)
			checkAnyInput(t, data, where)
			if raw, err := query.Raw(data, where); i == 0 && err == nil && !stdjson.Valid(cut) && !bytes.Equal(raw, right) {
				t.Fatalf("%q in the cut %q is %q, and in the whole %q", where, cut, raw, right)
			}
		}
	})
}

func FuzzAnyInput(f *testing.F) {
	f.Add([]byte(`{"a":[1,{"b\n":"c"}],"a":null}`), `.a[1]["b\n"]`)
	f.Fuzz(checkAnyInput)
}

// checkAnyInput holds every function to valid results, and to encoding/json's error if it finds a fault.
func checkAnyInput(t *testing.T, data []byte, where string) {
	syntax := errorText(stdjson.Unmarshal(data, new(stdjson.RawMessage)))
	check := func(result []byte, err error) {
		_, wrongKind := errors.AsType[*json.UnmarshalTypeError](err)
		expected := wrongKind || errors.Is(err, json.ErrNotFound) || errors.Is(err, json.ErrBadPath)
		if result != nil && !stdjson.Valid(result) || err != nil && !expected && err.Error() != syntax {
			t.Fatalf("%q in %q gives %q, %v", where, data, result, err)
		}
	}
	check(query.Raw(data, where))
	check(query.Set(data, where, 1))
	check(query.Delete(data, where))
	check(nil, query.Each(data, where, func(element []byte) error { check(element, nil); return nil }))
	_, err := query.Get[string](data, where)
	check(nil, err)
	many, err := query.Many(data, where, "1", "0.0", "a")
	check(nil, err)
	for _, raw := range many {
		check(raw, nil)
	}
}
