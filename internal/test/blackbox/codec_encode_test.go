package json_test

import (
	"database/sql"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

func encodingBy[T any](encode func(*json.Writer, *T) error) json.Config {
	return json.Config{Iterators: true, Codecs: []json.Codec{json.TypeCodec[T]{Encode: encode}}}
}

func winsEverywhere[T any](t *testing.T, v T) {
	t.Helper()
	c := encodingBy(func(w *json.Writer, _ *T) error { w.Uint64(7); return nil })
	type holder struct {
		F T
		P *T
		Q T `json:",string"` //nolint:staticcheck // a codec ignores the option
		S []T
		A [1]T
		M map[int]T
		I any
		J map[string][1]any
	}
	h := holder{v, &v, v, []T{v}, [1]T{v}, map[int]T{1: v}, v, map[string][1]any{"k": {&v}}}
	const want = `{"F":7,"P":7,"Q":7,"S":[7],"A":[7],"M":{"1":7},"I":7,"J":{"k":[7]}}`
	encodesTo(t, c, h, want)
	encodesTo(t, c, &h, want)
	encodesTo(t, c, v, "7")
	encodesTo(t, c, slices.Values([]T{v}), "[7]")
}

func TestACodecWinsWhereverItsTypeOccurs(t *testing.T) {
	winsEverywhere(t, "s")
	winsEverywhere(t, 1.5)
	winsEverywhere(t, true)
	winsEverywhere(t, 1)
	winsEverywhere(t, byte(1))
	winsEverywhere(t, []any{1})
	winsEverywhere(t, map[string]any{"a": 1})
	winsEverywhere(t, time.Time{})
	winsEverywhere(t, new(time.Time))
	winsEverywhere(t, json.RawMessage("1"))
	winsEverywhere(t, struct{ A int }{})

	c := encodingBy(func(w *json.Writer, v *time.Time) error { w.Int64(v.Unix()); return nil })
	at := time.Unix(5, 0).UTC()
	encodesTo(t, c, []stdjson.Marshaler{at, &at}, "[5,5]")
	encodesTo(t, c, map[time.Time]any{at: []any{at, (*time.Time)(nil)}}, `{"5":[5,null]}`)
}

func TestACodecGetsACopyOfWhatIsNotAddressable(t *testing.T) {
	c := encodingBy(func(w *json.Writer, v *int) error { *v++; w.Int64(int64(*v)); return nil })
	encodesTo(t, c, []any{1, struct{ N int }{1000}, map[string]int{"a": 1}}, `[2,{"N":1001},{"a":2}]`)
	s := []int{1}
	if _, err := json.New(c).Marshal(s); err != nil || s[0] != 2 {
		t.Errorf("an element is %d after the codec; error %v", s[0], err)
	}
}

func TestIsEmptyDrivesOmitempty(t *testing.T) {
	v := struct {
		A, B int `json:",omitempty"`
		C    int
		D, E int  `json:",omitempty,omitzero"`
		P    *int `json:",omitempty"`
	}{-1, 0, -1, -1, 0, new(-1)}
	c := json.Config{Codecs: []json.Codec{json.TypeCodec[int]{IsEmpty: func(n *int) bool { return *n < 0 }}}}
	encodesTo(t, c, v, `{"B":0,"C":-1,"P":-1}`)
	encodesTo(t, c, &v, `{"B":0,"C":-1,"P":-1}`)
}

// A script is encoded by running it.
type script func(w *json.Writer) error

var scripted = encodingBy(func(w *json.Writer, s *script) error { return (*s)(w) })

func doing(f func(w *json.Writer)) script { return func(w *json.Writer) error { f(w); return nil } }

func amongItems(s script) any {
	return map[string]any{"a": `"[{,`, "items": []any{1, []int{2}, "3", struct {
		When script `json:"when"`
	}{s}}}
}

func TestNoCodecCanWriteInvalidJSON(t *testing.T) {
	for name, f := range map[string]func(w *json.Writer){
		"nothing":     func(*json.Writer) {},
		"two values":  func(w *json.Writer) { w.Null(); w.Null() },
		"unclosed":    func(w *json.Writer) { w.BeginArray(); w.Encode([]int{1, 2}) },
		"over-closed": func(w *json.Writer) { w.Null(); w.EndObject() },
		"mismatched":  func(w *json.Writer) { w.BeginArray(); w.EndObject() },
		"stray name":  func(w *json.Writer) { w.Name("a"); w.Null() },
		"no name":     func(w *json.Writer) { w.BeginObject(); w.Null(); w.EndObject() },
		"no value":    func(w *json.Writer) { w.BeginObject(); w.Name("a"); w.EndObject() },
		"bad raw":     func(w *json.Writer) { w.Raw([]byte("1,2")) },
		"empty raw":   func(w *json.Writer) { w.Raw(nil) },
		"NaN":         func(w *json.Writer) { w.Float32(float32(math.NaN())) },
		"ignored":     func(w *json.Writer) { w.Encode([]any{1, 2, make(chan int)}); w.Null() },
		"re-entered": func(w *json.Writer) {
			w.Encode(marshalFunc(func() ([]byte, error) { w.Null(); return []byte("1"), nil }))
		},
		"swallowed panic": func(w *json.Writer) {
			defer func() { _ = recover(); w.Null() }()
			w.Encode([]script{func(*json.Writer) error { panic("inner") }})
		},
	} {
		t.Run(name, func(t *testing.T) { failsToEncode(t, scripted, amongItems(doing(f)), nil, "at .items.3.when$") })
	}
	encodesTo(t, scripted, amongItems(doing(func(w *json.Writer) { w.SetIndent(">", ">"); w.BeginArray(); _ = w.Flush(); w.EndArray() })),
		`{"a":"\"[{,","items":[1,[2],"3",{"when":[]}]}`)
}

func TestAKeptWriterWritesNothing(t *testing.T) {
	var kept *json.Writer
	encodesTo(t, scripted, []any{
		doing(func(w *json.Writer) { kept = w; w.Null() }),
		marshalFunc(func() ([]byte, error) { return []byte("1"), nil }),
	}, "[null,1]")
	got, err := json.New(scripted).Marshal([]any{
		doing(func(w *json.Writer) { kept = w; w.Null() }),
		marshalFunc(func() ([]byte, error) { kept.BeginArray(); return []byte("1"), nil }),
	})
	kept.Text("late")
	if string(got) != "[null,1]" || err != nil || kept.Err() == nil {
		t.Errorf("got %s, %v; the Writer reports %v", got, err, kept.Err())
	}
}

func TestACodecsErrorHasItsPath(t *testing.T) {
	cause := errors.New("cause")
	failing := script(func(w *json.Writer) error { w.BeginArray(); w.Null(); w.Null(); return cause })
	failsToEncode(t, scripted, amongItems(failing), cause, "cause, at .items.3.when$")
	failsToEncode(t, scripted, amongItems(func(w *json.Writer) error {
		w.BeginObject()
		w.Name("a.b")
		w.Encode(slices.Values([]any{0, failing}))
		return w.Err()
	}), cause, `cause, at .items.3.when["a.b"].1$`)
}

func TestACodecThatEncodesItselfFails(t *testing.T) {
	failsToEncode(t, encodingBy(func(w *json.Writer, v *int) error { w.Encode(*v); return nil }), 1, nil, "encode itself")
	failsToEncode(t, encodingBy(func(w *json.Writer, v *int) error { w.Encode(v); return w.Err() }), 1, nil, "codec for int")
}

func TestAPIsKeepTheirCodecsApart(t *testing.T) {
	var all sync.WaitGroup
	for n := range 4 {
		api := json.New(encodingBy(func(w *json.Writer, _ *time.Time) error { w.Int64(int64(n)); return nil }))
		for range 2 {
			all.Go(func() {
				for range 200 {
					if got, err := api.Marshal([1]time.Time{}); string(got) != "["+strconv.Itoa(n)+"]" {
						t.Errorf("API %d: %s, %v", n, got, err)
					}
				}
			})
		}
	}
	all.Wait()
}

func TestCodecsAllocateNothingThemselves(t *testing.T) {
	testenv.SkipUnderRace(t)
	type record struct {
		A    sql.NullInt64
		B, C time.Time
		D    sql.NullString
	}
	nullable := []json.Codec{
		json.TypeCodec[sql.NullInt64]{
			Encode: func(w *json.Writer, v *sql.NullInt64) error { w.Int64(v.Int64); return nil },
			Decode: func(src json.Value, v *sql.NullInt64) (err error) { v.Int64, err = src.Int64(); return err },
		},
		json.TypeCodec[sql.NullString]{
			Encode: func(w *json.Writer, v *sql.NullString) error { w.Text(v.String); return nil },
			Decode: func(src json.Value, v *sql.NullString) (err error) { v.String, err = src.Text(); return err },
		},
	}
	at := time.Date(2026, 3, 4, 5, 6, 7, 8, time.UTC)
	v := record{sql.NullInt64{Int64: 42}, at, at, sql.NullString{String: "hello"}}
	want := fmt.Sprintf(`{"A":42,"B":%[1]q,"C":%[1]q,"D":"hello"}`, at.Format(time.RFC3339Nano))
	for name, encodeTime := range map[string]func(*json.Writer, *time.Time) error{
		"built in": nil,
		"TextBytes": func(w *json.Writer, v *time.Time) error {
			w.TextBytes(v.AppendFormat(w.AvailableBuffer(), time.RFC3339Nano))
			return nil
		},
		"Raw": func(w *json.Writer, v *time.Time) error {
			w.Raw(append(v.AppendFormat(append(w.AvailableBuffer(), '"'), time.RFC3339Nano), '"'))
			return nil
		},
	} {
		api := json.New(json.Config{Codecs: append(slices.Clip(nullable), json.TypeCodec[time.Time]{Encode: encodeTime})})
		for _, boxed := range []any{v, &v} {
			var (
				out  []byte
				back record
			)
			marshal := testenv.Allocations(100, func() { out, _ = api.Marshal(boxed) })
			appended := testenv.Allocations(100, func() { out, _ = api.Append(out[:0], boxed) })
			unmarshal := testenv.Allocations(100, func() { back = record{}; _ = api.Unmarshal(out, &back) })
			if marshal != 1 || appended != 0 || unmarshal > 1 || string(out) != want || back != v {
				t.Errorf("%s, %T: %v, %v and %v allocations for %s and %v", name, boxed, marshal, appended, unmarshal, out, back)
			}
		}
	}
}
