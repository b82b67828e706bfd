//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package everywhere

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json/internal/test/testenv"
)

func countBoth(t *testing.T) map[string]int {
	counts := countCalls(t)
	countIn(t, &plainV2, "v2.", counts)
	return counts
}

// callsV2 has each redirected function. Where a call decodes, it decodes text.
var callsV2 = map[string]func(text string, v any, opts ...jsonv2.Options) error{
	"Marshal": func(_ string, v any, opts ...jsonv2.Options) error {
		_, err := jsonv2.Marshal(v, opts...)
		return err
	},
	"MarshalWrite": func(_ string, v any, opts ...jsonv2.Options) error {
		return jsonv2.MarshalWrite(io.Discard, v, opts...)
	},
	"Unmarshal": func(text string, v any, opts ...jsonv2.Options) error {
		return jsonv2.Unmarshal([]byte(text), v, opts...)
	},
	"UnmarshalRead": func(text string, v any, opts ...jsonv2.Options) error {
		return jsonv2.UnmarshalRead(strings.NewReader(text), v, opts...)
	},
	"UnmarshalDecode": func(text string, v any, opts ...jsonv2.Options) error {
		return jsonv2.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBufferString(text)), v, opts...)
	},
}

// Whatever brisk does with a call, be it to hand it back or to ask for an error, the call enters brisk once.
func TestNoCallOfV2GoesRoundTwice(t *testing.T) {
	needTool(t)
	for name, call := range callsV2 {
		for _, opts := range [][]jsonv2.Options{
			nil, {json.DefaultOptionsV1()}, {json.DefaultOptionsV1(), jsonv2.MatchCaseInsensitiveNames(false)}, {jsontext.ReorderRawObjects(true)},
		} {
			for text, target := range map[string]func() any{
				`[1]`:   func() any { return new([]int) },
				`[1,]`:  func() any { return new([]int) },
				`["a"]`: func() any { return &[]chan int{nil} },
				`[2]`:   func() any { return &[]failingJSON{{}} },
				`[3]`:   func() any { return &[]failingV2{{}} },
			} {
				t.Run(name, func(t *testing.T) {
					counts := countBoth(t)
					SetActive(false)
					want := call(text, target(), opts...)
					SetActive(true)
					if got := call(text, target(), opts...); !sameError(got, want) || !maps.Equal(counts, map[string]int{"v2." + name: 1}) {
						t.Errorf("%s: got %v, want %v; calls are %v", text, got, want, counts)
					}
				})
			}
		}
	}
}

func TestCallsOfV2RunOnTheEngine(t *testing.T) {
	needTool(t)
	for name, call := range callsV2 {
		if name == "UnmarshalDecode" {
			continue // It leaves the types with methods to json/v2.
		}
		var spies [1]spy
		err := call("[1]", &spies)
		if !strings.Contains(fmt.Sprint(spies[0].stack), "briskjson/json/internal") || err != nil {
			t.Errorf("%s: got %v, %v", name, spies[0].stack, err)
		}
	}
}

func TestV1DoesNotEnterThroughV2(t *testing.T) {
	needTool(t)
	SetActive(false)
	dec := json.NewDecoder(strings.NewReader("1"))
	SetActive(true)
	counts := countBoth(t)
	_, _ = dec.Decode(new(int)), json.Unmarshal([]byte("[1,]"), new(any))
	if !maps.Equal(counts, map[string]int{"Unmarshal": 1}) {
		t.Errorf("calls are %v", counts)
	}
}

func TestSwitchedOffOptionsStayOnTheStack(t *testing.T) {
	needTool(t)
	testenv.SkipUnderRace(t)
	SetActive(false)
	text, n := []byte("1"), new(int)
	if got := testenv.Allocations(100, func() { _ = jsonv2.Unmarshal(text, n, json.DefaultOptionsV1(), json.DefaultOptionsV1()) }); got > 0 {
		t.Errorf("got %v allocations", got)
	}
}

func TestCallsOfV2AreVerified(t *testing.T) {
	needTool(t)
	unordered := map[string]int{}
	for i := range 50 {
		unordered[fmt.Sprint(i)] = i
	}
	verifyDuring(t, 1)
	for name, call := range callsV2 {
		var target any = new([]int)
		if strings.HasPrefix(name, "Marshal") {
			target = unordered
		}
		if err := call("[1]", target); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	expectReport(t, 4, 0)

	// A call whose reader or writer fails cannot be repeated.
	if jsonv2.MarshalWrite(new(failingOnce), 1) == nil || jsonv2.UnmarshalRead(iotest.ErrReader(errOwn), new(int)) == nil {
		t.Error("an error is lost")
	}
	expectReport(t, 4, 0)
}

func TestSameOutput(t *testing.T) {
	a, b, c := []byte(`{"a":1,"b":2}`), []byte(`{"b":2,"a":1}`), []byte(`{"b":1,"a":2}`)
	if same := sameOutput(packedOptions{}); !same(a, b) || same(a, c) || same(a, a[:5]) || sameOutput(packedOptions{First: jsonv2.Deterministic(true)})(a, b) {
		t.Error("texts are not told apart")
	}
}
