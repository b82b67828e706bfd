//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

// A scripted value runs its function as its MarshalJSONTo method.
type scripted struct {
	run *func(*jsontext.Encoder) error
	Nil []int
}

func script(run func(*jsontext.Encoder) error) scripted { return scripted{run: &run} }

func (s scripted) MarshalJSONTo(enc *jsontext.Encoder) error { return (*s.run)(enc) }

// A scriptedKey is a scripted value that is comparable.
type scriptedKey struct {
	run *func(*jsontext.Encoder) error
}

func (s scriptedKey) MarshalJSONTo(enc *jsontext.Encoder) error { return (*s.run)(enc) }

func v2Errors() []func() error {
	return append(commonErrors(),
		func() error { return &jsonv2.SemanticError{} },
		func() error { return &jsonv2.SemanticError{Err: io.EOF} },
		func() error { return &jsonv2.SemanticError{Err: errors.ErrUnsupported} },
		func() error { return &jsontext.SyntacticError{ByteOffset: 3, Err: io.ErrUnexpectedEOF} },
		func() error { _, err := jsonv2.Marshal([]float64{math.NaN()}); return err },
		func() error { _, err := jsonv2.Marshal("\xff"); return err },
		func() error { return jsonv2.Unmarshal([]byte(`["a"]`), new([]int)) },
		func() error { return fmt.Errorf("wrapped: %w", jsonv2.Unmarshal([]byte(`[x`), new([]int))) },
		func() error { r, w := io.Pipe(); _ = r.Close(); return jsonv2.MarshalWrite(w, 1) },
	)
}

func TestErrorsOfV2AreReportedAlike(t *testing.T) {
	for _, newError := range v2Errors() {
		agreeOnFailures(t, newError)
	}
}

func TestConductOfMarshalJSONToIsJudgedAlike(t *testing.T) {
	for _, newError := range append(v2Errors(), func() error { return nil }) {
		for _, tokens := range [][]jsontext.Token{
			{}, {jsontext.String("<")}, {jsontext.BeginArray}, {jsontext.BeginArray, jsontext.Null, jsontext.EndArray},
		} {
			run := func(enc *jsontext.Encoder) error {
				for _, token := range tokens {
					_ = enc.WriteToken(token)
				}
				return newError()
			}
			for _, v := range everywhere(scriptedKey{&run}) {
				agree(t, v)
			}
		}
	}
}

func TestEachMarshalJSONToRunsOnceInItsPlace(t *testing.T) {
	for _, last := range []error{nil, io.EOF} {
		var seen []string
		note := func(enc *jsontext.Encoder) {
			seen = append(seen, fmt.Sprintf("%d %q %d", enc.StackDepth(), enc.StackPointer(), enc.OutputOffset()))
		}
		writes := script(func(enc *jsontext.Encoder) error {
			defer note(enc)
			note(enc)
			return enc.WriteToken(jsontext.True)
		})
		declines := script(func(enc *jsontext.Encoder) error { note(enc); return errors.ErrUnsupported })
		ends := script(func(enc *jsontext.Encoder) error { note(enc); return last })
		_, err := settings.Marshal(map[string][]scripted{"a": {writes, declines, writes, ends}})
		if got, want := strings.Join(seen, ";"), `2 "/a" 6;2 "/a/0" 10;2 "/a/0" 10;2 "/a/1" 23;2 "/a/2" 28;2 "/a/2" 28`; got != want || err == nil {
			t.Errorf("the methods saw %s, want %s; error %v", got, want, err)
		}
	}
}

func TestChoicesHoldAfterAMethodThatDeclines(t *testing.T) {
	var o options.Options
	o.Set(options.NilAsEmpty, true)
	var s Settings
	s.Configure(o, nil)
	declines := script(func(*jsontext.Encoder) error { return errors.ErrUnsupported })
	if got, err := s.Marshal([]any{declines, []int(nil)}); string(got) != `[{"Nil":[]},[]]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAMethodThatResetsItsEncoderPanicsAsInEncodingJSON(t *testing.T) {
	defer func() {
		if p := fmt.Sprint(recover()); !strings.Contains(p, "cannot reset") {
			t.Errorf("the panic is %s", p)
		}
	}()
	_, _ = settings.Marshal([]scripted{script(func(enc *jsontext.Encoder) error { enc.Reset(io.Discard); return nil })})
}

func TestValuesWithMarshalJSONToAllocateNothing(t *testing.T) {
	testenv.SkipUnderRace(t)
	one := script(func(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.Int(1)) })
	var values any = []scripted{one, one, one}
	if n := testenv.Allocations(10, func() { _, _ = settings.Marshal(values) }); n != 1 {
		t.Errorf("%v allocations, want only that of the result", n)
	}
}

func TestManyValuesShareAnEncoder(t *testing.T) {
	values := make([]any, 300)
	for i := range values {
		nested := any(strings.Repeat("<", i*i%700))
		for range i % 40 {
			nested = map[string]any{"a": []any{nested}}
		}
		values[i] = script(func(enc *jsontext.Encoder) error { return jsonv2.MarshalEncode(enc, nested) })
	}
	agree(t, values)
}
