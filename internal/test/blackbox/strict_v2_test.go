//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestStrictDecodingRefusesWhatV2Does(t *testing.T) {
	for seed := range uint64(testenv.Rounds(5000)) {
		s := random.New(seed)
		c, typ, text := strictCase(s)
		want := jsonv2.Unmarshal([]byte(text), new(jsontext.Value), jsontext.AllowDuplicateNames(!c.RejectDuplicateNames), jsontext.AllowInvalidUTF8(!c.RejectInvalidUTF8))
		got := json.New(c).Unmarshal([]byte(text), s.Value(typ).Interface())
		if refused := isRefusal(got) || got != nil && !stdjson.Valid([]byte(text)); refused != (want != nil) {
			t.Fatalf("%q into %v with %+v: got %v, want %v", text, typ, c, got, want)
		}
		if syntactic, ok := errors.AsType[*jsontext.SyntacticError](want); ok && isRefusal(got) && errors.Is(want, jsontext.ErrDuplicateName) {
			if placed := faultsOf(json.Explain([]byte(text), got))[0]; placed.Offset != syntactic.ByteOffset {
				t.Fatalf("%q: got %v, want %v", text, placed, want)
			}
		}
	}
}

type viaV2 struct{ Port int }

func (v *viaV2) UnmarshalJSON(data []byte) error {
	type plain viaV2
	return jsonv2.Unmarshal(data, (*plain)(v))
}

func TestAMethodsV2ErrorIsRestatedAsInEncodingJSON(t *testing.T) {
	type several struct {
		First int
		Map   map[string]viaV2
		Last  int
	}
	for _, text := range []string{`{"Map":{"a":{"Port":"80"}},"Last":1}`, `{"First":"","Map":{"a":{"Port":1,"Port":2}},"Last":1}`, `{"Map":{"a":[]}}`} {
		var got, want several
		gotErr, wantErr := json.Unmarshal([]byte(text), &got), stdjson.Unmarshal([]byte(text), &want)
		if describe(gotErr) != describe(wantErr) || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s:\n got %v, %v\nwant %v, %v", text, got, gotErr, want, wantErr)
		}
	}
}

// refusing fails with an error of json/v2 that has words of its own.
type refusing struct{}

func (*refusing) UnmarshalJSON([]byte) error { return &jsonv2.SemanticError{Err: errOdd} }

func TestPlacedErrorsKeepTheWordsInASemanticError(t *testing.T) {
	err := json.New(json.Config{Errors: json.ErrorsPlaced}).Unmarshal([]byte(`[1]`), new([]refusing))
	if fmt.Sprint(err) != "line 1, column 2, at .0: the number is odd" || !errors.Is(err, errOdd) {
		t.Errorf("got %v", err)
	}
}
