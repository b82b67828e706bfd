//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/briskjson/json/v2"
)

// The tests of internal/dispatch list the options and types that stay in the engine. These check that the public
// functions go there at all.

// A witness keeps the stack of the last call of its methods.
type witness struct{ stack string }

func (w *witness) MarshalText() ([]byte, error) { w.stack = string(debug.Stack()); return nil, nil }
func (w *witness) UnmarshalText([]byte) error   { w.stack = string(debug.Stack()); return nil }

func TestThePublicFunctionsRunInTheEngine(t *testing.T) {
	const doc = `{"W":""}`
	for name, opts := range map[string][]json.Options{
		"no options":    nil,
		"v1":            {jsonv1.DefaultOptionsV1()},
		"Kubernetes":    {jsonv1.DefaultOptionsV1(), json.MatchCaseInsensitiveNames(false), json.WithUnmarshalers(forAny)},
		"our functions": {json.WithMarshalers(someMarshalers), json.WithUnmarshalers(someUnmarshalers)},
	} {
		for function, call := range map[string]func(v any) error{
			"Marshal":       func(v any) error { _, err := json.Marshal(v, opts...); return err },
			"MarshalWrite":  func(v any) error { return json.MarshalWrite(io.Discard, v, opts...) },
			"Unmarshal":     func(v any) error { return json.Unmarshal([]byte(doc), v, opts...) },
			"UnmarshalRead": func(v any) error { return json.UnmarshalRead(strings.NewReader(doc), v, opts...) },
		} {
			var v struct{ W witness }
			if err := call(&v); err != nil || v.W.stack == "" || strings.Contains(v.W.stack, "encoding/json/v2") {
				t.Errorf("%s with %s gives %v, and calls a method from\n%s", function, name, err, v.W.stack)
			}
		}
	}
}

// No method runs in the engine's UnmarshalDecode, so that is known by its allocations: short strings share blocks.
func TestUnmarshalDecodeRunsInTheEngine(t *testing.T) {
	words := make([]string, 1000)
	for i := range words {
		words[i] = string(rune('一' + i))
	}
	doc, err := std.Marshal(words)
	if err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(5, func() {
		err = json.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBuffer(doc)), new([]string))
	})
	if err != nil || allocations > float64(len(words))/4 {
		t.Errorf("%v allocations for %d strings, with %v", allocations, len(words), err)
	}
}
