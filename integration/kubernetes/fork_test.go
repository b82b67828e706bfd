package kubernetes

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"

	fork "sigs.k8s.io/json"

	"github.com/briskjson/json/everywhere"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var (
	redirected = everywhere.Active()
	rounds     = flag.Int("rounds", 1000, "the number of seeds in each property test")
)

func TestUnderTheTool(t *testing.T) {
	if testing.Short() || redirected {
		t.Skip("this test runs the go command with the tool")
	}
	testenv.RerunEverywhere(t, nil, fmt.Sprint("-rounds=", *rounds))
}

// calls has each way to decode a text.
var calls = map[string]func(text string, v any) (warnings []error, err error){
	"Unmarshal": func(text string, v any) ([]error, error) {
		return nil, fork.UnmarshalCaseSensitivePreserveInts([]byte(text), v)
	},
	"Strict": func(text string, v any) ([]error, error) { return fork.UnmarshalStrict([]byte(text), v) },
	"Strict with unknown fields": func(text string, v any) ([]error, error) {
		return fork.UnmarshalStrict([]byte(text), v, fork.DisallowUnknownFields)
	},
	"Strict with duplicates": func(text string, v any) ([]error, error) {
		return fork.UnmarshalStrict([]byte(text), v, fork.DisallowDuplicateFields)
	},
	"Decode": func(text string, v any) ([]error, error) {
		return nil, fork.NewDecoderCaseSensitivePreserveInts(strings.NewReader(text)).Decode(v)
	},
}

// An outcome is all that a caller can see of a call.
type outcome struct {
	Value    any
	Warnings []error
	Err      error
}

func (o outcome) String() string {
	text, _ := json.Marshal(o.Value)
	return fmt.Sprintf("%s, warnings %q, error %#v: %[3]v", text, o.Warnings, o.Err)
}

// expectSame runs call on the fork's code and on brisk, and returns the fork's result.
func expectSame[T any](t *testing.T, about string, call func() T) T {
	t.Helper()
	testenv.NeedEverywhere(t, redirected)
	everywhere.SetActive(false)
	want := call()
	again := call()
	everywhere.SetActive(true)
	// With a NaN, or a pointer as a map's key, even two runs of the fork differ.
	if got := call(); !reflect.DeepEqual(got, want) && reflect.DeepEqual(again, want) {
		t.Fatalf("%s\ngot  %v\nwant %v", about, got, want)
	}
	return want
}

// expectSameCalls decodes text in each way, and returns how many warnings that has given.
func expectSameCalls(t *testing.T, text string, target func() any) (warnings int) {
	t.Helper()
	for name, call := range calls {
		warnings += len(expectSame(t, fmt.Sprintf("%s of %.2000q into %T", name, text, target()), func() outcome {
			v := target()
			warnings, err := call(text, v)
			return outcome{v, warnings, err}
		}).Warnings)
	}
	return warnings
}

// A spy counts the calls of its method, and notes whether brisk has made them.
type spy struct {
	calls   int
	byBrisk bool
}

func (s *spy) UnmarshalJSON([]byte) error {
	s.calls++
	s.byBrisk = strings.Contains(string(debug.Stack()), "briskjson/json/internal/decode")
	return nil
}

func TestCallsReachBriskAndRunAMethodOnce(t *testing.T) {
	testenv.NeedEverywhere(t, redirected)
	for name, call := range calls {
		for _, text := range []string{`{"Spy":{}}`, `{"Spy":{},"x":1,"N":1,"N":2}`, `{"Spy":{},"N":"a"}`} {
			for _, on := range []bool{false, true} {
				everywhere.SetActive(on)
				var v struct {
					Spy spy
					N   int
				}
				if _, err := call(text, &v); v.Spy != (spy{1, on}) {
					t.Errorf("%s of %s with brisk=%v: got %+v, %v", name, text, on, v.Spy, err)
				}
			}
		}
	}
}

func TestCallsAreVerified(t *testing.T) {
	testenv.NeedEverywhere(t, redirected)
	everywhere.SetActive(true)
	everywhere.Verify(1)
	defer everywhere.Verify(0)
	for name, call := range calls {
		before := everywhere.Verified()
		warnings, err := call(`{"a":1,"a":2}`, new(any))
		if after := everywhere.Verified(); err != nil || after.Calls != before.Calls+1 || after.Differences != before.Differences {
			t.Errorf("%s: got %v, %v and %+v", name, warnings, err, after)
		}
	}
}

func TestMinusZeroIsAnInteger(t *testing.T) {
	testenv.NeedEverywhere(t, redirected)
	everywhere.SetActive(true)
	var v []any
	if _, err := calls["Unmarshal"](`[-0,-0.0]`, &v); err != nil || v[0] != int64(0) || !math.Signbit(v[1].(float64)) {
		t.Errorf("got %#v, %v", v, err)
	}
}

type (
	Meta struct {
		Name   string            `json:"name"`
		Labels map[string]string `json:"labels"`
	}
	port   struct{ Number int32 }
	object struct {
		Meta   `json:",inline"`
		Ports  []port          `json:"ports"`
		Pair   [1]port         `json:"pair"`
		ByID   map[int]*port   `json:"byID"`
		Raw    json.RawMessage `json:"raw"`
		Any    any             `json:"any"`
		Nested nested          `json:"nested"`
		Items  []object        `json:"items"`
	}
	// The method of a nested returns errors that a decoder adds its own place to.
	nested struct{ Port port }
)

func (n *nested) UnmarshalJSON(text []byte) error {
	return fork.UnmarshalCaseSensitivePreserveInts(text, (*struct{ Port port })(n))
}

func TestKnownCases(t *testing.T) {
	var manyNames strings.Builder
	for i := range 150 {
		fmt.Fprintf(&manyNames, `"x%d":0,"labels":{"%[1]d":"","%[1]d":""},`, i)
	}
	for _, text := range []string{
		``, ` `, `null`, `{} x`, `[1,]`, "\ufeff{}", `{"name":"a`, `{"name":"\x"}`, `{"name":tru}`,
		`{"Name":"a","NAME":"b","name":"c","n\u0061me":"d"}`,
		`{"any":[-0,1e2,1.0,9223372036854775807,9223372036854775808,-9223372036854775808,1e999,2]}`,
		`{"name":1}`, `{"items":[{"labels":{"a":1}}]}`, `{"ports":[{"Number":1e10}],"x":1}`, `{"nested":{"Port":{"Number":""}}}`,
		`{"ports":[{},{"x":1,"Number":1,"Number":2}],"ports":[{},{"x":1}]}`,
		`{"pair":[{"x":1},{"y":1,"y":2}],"raw":{"a":1,"a":2},"x":{"a":1,"a":2},"x":0,"nested":{"a":1,"a":2}}`,
		`{"byID":{"1":{"x":1},"01":{},"1":null},"any":{"":{"":1,"":2},"a.b":[[{"c":1,"c":1}]]}}`,
		"{\"labels\":{\"\xff\":\"\",\"\xfe\":\"\",\"\\ud800\":\"\"}}",
		"{" + manyNames.String() + `"name":""}`,
		strings.Repeat("[", 10000) + strings.Repeat("]", 10000), strings.Repeat("[", 10001),
	} {
		for _, v := range []any{object{}, []object{}, map[string]any{}, []any{}} {
			expectSameCalls(t, text, func() any { return reflect.New(reflect.TypeOf(v)).Interface() })
		}
		for _, unusable := range []any{nil, 1, (*object)(nil)} {
			expectSameCalls(t, text, func() any { return unusable })
		}
	}
}

func TestRandomTypesAndTexts(t *testing.T) {
	testenv.NeedEverywhere(t, redirected)
	warnings := 0
	for seed := range uint64(*rounds) {
		s := random.New(seed)
		typ, text := s.Type(), s.JSON(3)
		if own, err := json.Marshal(s.Value(typ).Interface()); err == nil {
			text = string(own)
		}
		for _, text := range []string{text, s.Mutate(text), s.Mutate(s.Mutate(text)), s.Break(s.Mutate(text))} {
			warnings += expectSameCalls(t, text, func() any { return reflect.New(typ).Interface() })
			expectSameCalls(t, text, func() any { return random.New(seed).Value(typ).Interface() })
			warnings += expectSameCalls(t, text, func() any { return new(any) })
		}
	}
	if warnings < *rounds/2 {
		t.Errorf("the texts have given only %d warnings", warnings)
	}
}

var errRead = errors.New("the read has failed")

func TestRandomStreams(t *testing.T) {
	for seed := range uint64(*rounds) {
		s := random.New(seed)
		text := s.JSON(3) + random.Pick(s, "", " ", "\n") + s.JSON(2) + strings.Repeat(" ", s.IntN(2)*500) + s.JSON(3)
		if s.OneIn(2) {
			text = s.Break(text)
		}
		source := s.Reader(text)
		if s.OneIn(3) {
			source.Err, source.ErrAt, source.Recovers = errRead, s.IntN(len(text)+1), s.OneIn(2)
		}
		expectSame(t, fmt.Sprintf("seed %d: %q", seed, text), func() (seen []outcome) {
			reader, steps := source, random.New(seed)
			dec := fork.NewDecoderCaseSensitivePreserveInts(&reader)
			for range 12 {
				var o outcome
				switch steps.IntN(4) {
				case 0:
					o.Value, o.Err = dec.Token()
				case 1:
					o.Value = dec.More()
				default:
					o.Value = random.Pick[any](steps, new(any), new(object), new([]int))
					o.Err = dec.Decode(o.Value)
				}
				buffered, _ := io.ReadAll(dec.Buffered())
				seen = append(seen, o, outcome{Value: []any{dec.InputOffset(), string(buffered), reader.Rest()}})
			}
			return seen
		})
	}
}
