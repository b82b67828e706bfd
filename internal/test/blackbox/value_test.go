package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// eachSourceOfValues calls test with the Value for text from a Document, and with the one that a codec gets.
func eachSourceOfValues(t *testing.T, text string, test func(json.Value)) {
	t.Helper()
	test(rootOf(t, new(json.API), text))
	if err := valueVisiting.Unmarshal([]byte(text), &valueVisitor{test}); err != nil {
		t.Fatal(err)
	}
}

type valueVisitor struct{ visit func(json.Value) }

var valueVisiting = json.New(json.Config{Codecs: []json.Codec{json.TypeCodec[valueVisitor]{
	Decode: func(src json.Value, v *valueVisitor) error { v.visit(src); return nil },
}}})

func TestValuesAgreeWithDecoding(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(5)
		for i := range testenv.Rounds(600) {
			text := s.JSON(4)
			for i%20 == 0 && len(text) < 5000 {
				text = "[" + text + "," + s.JSON(4) + "]"
			}
			eachSourceOfValues(t, text, func(v json.Value) { checkValue(t, v, bytes.TrimSpace([]byte(text))) })
		}
	})
}

// checkValue compares v, and all inside it, with what encoding/json makes of raw.
func checkValue(t *testing.T, v json.Value, raw []byte) {
	if marshaled, err := v.MarshalJSON(); err != nil || !bytes.Equal(marshaled, raw) || !bytes.Equal(v.Raw(), raw) || cap(v.Raw()) != len(raw) {
		t.Fatalf("Raw is %q, want %q", v.Raw(), raw)
	}
	checkAccessor(t, raw, v.Bool)
	checkAccessor(t, raw, v.Int64)
	checkAccessor(t, raw, v.Uint64)
	checkAccessor(t, raw, v.Float64)
	checkAccessor(t, raw, v.Text)
	checkAccessor(t, raw, func() (string, error) {
		content, err := v.TextBytes()
		return string(content[:cap(content)]), err
	})

	names, children := childrenByTokens(t, raw)
	seen, lasts := 0, map[string][]byte{}
	for i, name := range names {
		lasts[name] = children[i]
	}
	for i, element := range v.Elements() {
		if i != seen || !bytes.Equal(v.Index(i).Raw(), children[i]) {
			t.Fatalf("%q: element %d comes as %d, and Index gives %q", raw, seen, i, v.Index(i).Raw())
		}
		checkValue(t, element, children[i])
		seen++
	}
	for name, member := range v.Members() {
		if field := v.Field(names[seen]); string(name) != names[seen] || !bytes.Equal(field.Raw(), lasts[names[seen]]) {
			t.Fatalf("%q: the name %q comes as %q, and Field gives %q", raw, names[seen], name, field.Raw())
		}
		checkValue(t, member, children[seen])
		seen++
	}
	if seen != len(children) || v.Len() != seen || v.Index(seen).Raw() != nil || v.Index(-1).Raw() != nil || v.Field("no such").Raw() != nil {
		t.Fatalf("%q: %d children and a Len of %d, or one too many", raw, seen, v.Len())
	}
}

func childrenByTokens(t *testing.T, raw []byte) (names []string, children []stdjson.RawMessage) {
	d := stdjson.NewDecoder(bytes.NewReader(raw))
	for _, _ = d.Token(); (raw[0] == '[' || raw[0] == '{') && d.More(); {
		if raw[0] == '{' {
			name, _ := d.Token()
			text, _ := name.(string)
			names = append(names, text)
		}
		children = append(children, nil)
		if err := d.Decode(&children[len(children)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return names, children
}

func checkAccessor[T comparable](t *testing.T, raw []byte, get func() (T, error)) {
	var want T
	fails := stdjson.Unmarshal(raw, &want) != nil || string(raw) == "null"
	got, err := get()
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	if fails && (mismatch == nil || mismatch.Type != reflect.TypeFor[T]()) || !fails && (err != nil || got != want) {
		t.Fatalf("%q as %T is %v, %v; want %v, failing: %v", raw, want, got, err, want, fails)
	}
}

func TestKindsHaveNames(t *testing.T) {
	eachSourceOfValues(t, `[null,true,false,-1,0,"",[],{}]`, func(v json.Value) {
		kinds := []json.Kind{v.Field("a").Kind(), 9}
		for _, element := range v.Elements() {
			kinds = append(kinds, element.Kind())
		}
		if got := fmt.Sprintf("%v", kinds); got != "[missing Kind(9) null bool bool number number string array object]" {
			t.Error(got)
		}
	})
}

func TestMissingValuesNameTheFirstFailure(t *testing.T) {
	eachSourceOfValues(t, `{"a":[1],"n":null}`, func(v json.Value) {
		for _, c := range []struct {
			value json.Value
			is    error
			text  string
		}{
			{v.Field("b").Index(3), json.ErrNotFound, `no member "b" in this object`},
			{v.Field("a").Index(3).Field("c").At("d"), json.ErrNotFound, `no element 3 in this array`},
			{v.Field("a").Index(-2), json.ErrNotFound, `no element -2 in this array`},
			{v.Field("n").Field("x"), json.ErrNotFound, `no member "x" in this null`},
			{v.Index(0), json.ErrNotFound, `no element 0 in this object`},
			{v.At(".a.1.x").Field("y"), json.ErrNotFound, `no "1" for ".a.1" of the path ".a.1.x"`},
			{v.At("b[").Index(0), json.ErrBadPath, `"b[" at offset 2`},
			{json.Value{}.Field("a"), json.ErrNotFound, `the Value is empty`},
		} {
			m := c.value
			for i, err := range []error{
				errorOf(m.Bool()), errorOf(m.Int64()), errorOf(m.Uint64()), errorOf(m.Float64()), errorOf(m.Text()),
				errorOf(m.TextBytes()), errorOf(m.MarshalJSON()), errorOf(json.Get[*int](m, "z")), m.Decode(new(any)),
			} {
				if !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.text) || m.Kind() != json.KindMissing || m.Len() != 0 {
					t.Errorf("call %d gives %v, want %s", i, err, c.text)
				}
			}
		}
	})
}

func errorOf[T any](_ T, err error) error { return err }

type nullAwareLevel int

func (l *nullAwareLevel) UnmarshalJSON([]byte) error { *l = -1; return nil }

func TestGetRefusesNullOnlyWhereItWouldVanish(t *testing.T) {
	null := rootOf(t, new(json.API), `null`)
	for i, err := range []error{
		errorOf(json.Get[int](null, "")), errorOf(json.Get[string](null, "")), errorOf(json.Get[time.Duration](null, "")),
	} {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok {
			t.Errorf("case %d gives %v", i, err)
		}
	}
	level, err := json.Get[nullAwareLevel](null, "")
	err = errors.Join(err, errorOf(json.Get[*int](null, "")), errorOf(json.Get[[]int](null, "")), errorOf(json.Get[struct{}](null, "")))
	if err != nil || level != -1 {
		t.Errorf("got %d, %v", level, err)
	}
}

func TestGetUsesTheCodecOfAScalarType(t *testing.T) {
	root := rootOf(t, json.New(json.Config{Codecs: []json.Codec{json.TypeCodec[int]{
		Decode: func(src json.Value, v *int) error { *v = len(src.Raw()); return nil },
	}}}), `[100,null]`)
	for path, want := range map[string]int{"0": 3, "1": 4} {
		if got, err := json.Get[int](root, path); got != want || err != nil {
			t.Errorf("%s: got %d, %v", path, got, err)
		}
	}
}

// Quadratic time would keep this running for minutes.
func TestLoopOverIndexTakesLinearTime(t *testing.T) {
	const count = 200_000
	eachSourceOfValues(t, "["+strings.Repeat(`[1,[2]],3,`, count)+"4]", func(v json.Value) {
		sum := 0
		for i := 0; i < v.Len(); i++ {
			sum += v.Index(i).Len()
		}
		if sum != 2*count {
			t.Errorf("got %d", sum)
		}
	})
}

func TestIterationOverValuesStopsWhenAsked(t *testing.T) {
	eachSourceOfValues(t, `{"a":[1,2],"b":3}`, func(v json.Value) {
		calls := 0
		v.Members()(func([]byte, json.Value) bool { calls++; return false })
		v.Field("a").Elements()(func(int, json.Value) bool { calls++; return false })
		if calls != 2 {
			t.Errorf("%d calls", calls)
		}
	})
}
