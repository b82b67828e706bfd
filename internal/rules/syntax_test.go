package rules

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestRefusalsAreThoseOfEncodingJSONFromWhereverTheyAreSought(t *testing.T) {
	var r Rules
	resumed := 0
	for seed := range uint64(testenv.Rounds(3000)) {
		s := random.New(seed)
		broken := s.Break(s.JSON(3))
		for _, c := range []struct {
			at           scan.Point
			before, rest string
		}{
			{scan.AfterOpener(']'), `{"a":[ `, broken},
			{scan.AfterComma(']'), `[[{},"é",`, broken},
			{scan.AfterValue(']'), `[[1,true`, "," + broken},
			{scan.AfterComma('}'), `[{"a":1,`, `"b":` + broken},
			{scan.AfterValue(0), `[1] `, broken},
		} {
			data := []byte(c.before + c.rest)
			want := json.Unmarshal(data, new(json.RawMessage))
			if got := r.CheckGrammar(data, len(data)); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q: got %#v, want %#v", data, got, want)
			}
			got := r.RefusalInside(c.at, data, len(c.before), 100)
			if c.at == scan.AfterValue(0) {
				got = r.RefusalAfter(data, len(c.before))
			}
			if got != nil {
				resumed++
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%q after %q: got %#v, want %#v", c.rest, c.before, got, want)
				}
			}
		}
	}
	if resumed < 3*testenv.Rounds(3000) {
		t.Errorf("only %d errors were found by resuming", resumed)
	}
}

func TestRefusalInsideLeavesOtherFaultsToItsCaller(t *testing.T) {
	var r Rules
	for _, text := range []string{`[[1,2]?`, `[[1,[[]]]]`} {
		if err := r.RefusalInside(scan.AfterComma(']'), []byte(text), len(`[[1,`), 2); err != nil {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestPlacedRefusals(t *testing.T) {
	r := Rules{options.Options{Errors: options.ErrorsPlaced, MaxDepth: 2}}
	for text, want := range map[string]fault.Placed{
		` `:      {Offset: 1, Hint: fault.HintEmpty},
		`[1`:     {Offset: 2, Hint: fault.HintCutShort},
		`1 2`:    {Offset: 2, Hint: fault.HintSecondValue},
		`[1,]`:   {Offset: 3, Hint: fault.HintTrailingComma},
		`[[[]]]`: {Offset: 2},
	} {
		got, ok := errors.AsType[*fault.Placed](r.Refusal([]byte(text)))
		if !ok || got.Offset != want.Offset || got.Hint != want.Hint {
			t.Errorf("%q: got %#v", text, got)
		}
	}
}
