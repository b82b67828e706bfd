package everywhere

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

var errOwn = errors.New("a user's error")

type (
	failingJSON struct{}
	failingText struct{}
	rawOutput   string
	cycle       struct{ Next *cycle }
)

func (failingJSON) MarshalJSON() ([]byte, error) { return nil, errOwn }
func (*failingJSON) UnmarshalJSON([]byte) error  { return errOwn }
func (failingText) MarshalText() ([]byte, error) { return nil, errOwn }
func (*failingText) UnmarshalText([]byte) error  { return errOwn }
func (r rawOutput) MarshalJSON() ([]byte, error) { return []byte(r), nil }

func unmarshal[T any](text string) func() error {
	return func() error { return json.Unmarshal([]byte(text), new(T)) }
}

func marshal(v any) func() error {
	return func() error { _, err := json.Marshal(v); return err }
}

func tokens(text string, askMore bool) func() error {
	return func() (err error) {
		for dec := json.NewDecoder(strings.NewReader(text)); err == nil; {
			if askMore {
				dec.More()
			}
			_, err = dec.Token()
		}
		return err
	}
}

func decode(r func() io.Reader) func() error {
	return func() error { return json.NewDecoder(r()).Decode(new(any)) }
}

// checkFailures makes each call with and without brisk. Brisk asks encoding/json for most errors, so each
// must enter brisk exactly once.
func checkFailures(t *testing.T, failures map[string]func() error) {
	needTool(t)
	describe := func(err error) string {
		text := fmt.Sprintf("%T: %v; own: %v", err, err, errors.Is(err, errOwn))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			text += fmt.Sprint("; at ", syntax.Offset)
		}
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			text += fmt.Sprint("; at ", mismatch.Offset)
		}
		return text
	}
	for name, call := range failures {
		t.Run(name, func(t *testing.T) {
			counts, entered := countCalls(t), 0
			SetActive(false)
			want := call()
			SetActive(true)
			got := call()
			for _, n := range counts {
				entered += n
			}
			if want == nil || describe(got) != describe(want) || entered != 1 {
				t.Errorf("got  %s\nwant %s\ncalls are %v", describe(got), describe(want), counts)
			}
		})
	}
}

func TestErrorsComeFromTheOriginals(t *testing.T) {
	type quoted struct {
		S string      `json:",string"`
		N json.Number `json:",string"`
	}
	loop := new(cycle)
	loop.Next = loop
	tooDeep := strings.Repeat("[", 10001) + strings.Repeat("]", 10001)
	checkFailures(t, map[string]func() error{
		"syntax":          unmarshal[any](`{"a":tru}`),
		"cut short":       unmarshal[[]int](`[1,`),
		"trailing":        unmarshal[int](`1 2`),
		"too deep":        unmarshal[any](tooDeep),
		"type":            unmarshal[struct{ A []int }](`{"A":[1,"x"]}`),
		"time":            unmarshal[[]time.Time](`["noon"]`),
		"base64":          unmarshal[[]byte](`"*"`),
		"quoted string":   unmarshal[quoted](`{"S":"\"a"}`),
		"UnmarshalJSON":   unmarshal[[]failingJSON](`[1]`),
		"UnmarshalText":   unmarshal[[]failingText](`["a"]`),
		"no pointer":      func() error { return json.Unmarshal([]byte("1"), any(1)) }, //nolint:staticcheck // The wrong target is the case under test.
		"channel":         marshal([]any{1, make(chan int)}),
		"NaN":             marshal([]float64{math.NaN()}),
		"Number":          marshal(json.Number("x")),
		"quoted Number":   marshal(quoted{N: "x"}),
		"cycle":           marshal(loop),
		"MarshalJSON":     marshal([]failingJSON{{}}),
		"MarshalText":     marshal([]failingText{{}}),
		"key":             marshal(map[failingText]int{{}: 1}),
		"bad output":      marshal([]rawOutput{"{"}),
		"deep output":     marshal(rawOutput(tooDeep)),
		"RawMessage":      marshal(json.RawMessage("[1,]")),
		"year":            marshal(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)),
		"MarshalIndent":   func() error { _, err := json.MarshalIndent(rawOutput("]"), "", " "); return err },
		"Encode":          func() error { return json.NewEncoder(io.Discard).Encode(failingJSON{}) },
		"Compact":         func() error { return json.Compact(new(bytes.Buffer), []byte("[1,]")) },
		"Indent":          func() error { return json.Indent(new(bytes.Buffer), []byte("[1 2]"), "", " ") },
		"Decode":          decode(func() io.Reader { return strings.NewReader(`[1,x]`) }),
		"Decode cut":      decode(func() io.Reader { return strings.NewReader(`[1,`) }),
		"reader":          decode(func() io.Reader { return iotest.ErrReader(errOwn) }),
		"Token":           tokens(`{"a" 1}`, false),
		"Token in string": tokens(`["\x"]`, false),
		"More":            tokens(`[1 2]`, true),
	})
}
