package std_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// This file has no build constraint, so that it notices a release for which the other files' constraints are wrong.

type appender struct{}

func (appender) AppendText(b []byte) ([]byte, error) { return append(b, 'a'), nil }

func encodesAs(v any, want string) bool {
	got, err := json.Marshal(v)
	return err == nil && string(got) == want
}

func TestToolchainIsWhatEncodingJSONDoes(t *testing.T) {
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal([]byte(`[1,"a"]`), new([]int)))
	_, blamesTarget := errors.AsType[*json.InvalidUnmarshalError](json.Unmarshal([]byte("?"), any(nil)))
	var numbers struct{ Bad, After json.Number }
	_ = json.Unmarshal([]byte(`{"Bad":"x","After":1}`), &numbers)
	for name, probe := range map[string]struct {
		flag options.Flags
		seen bool
	}{
		"CallAppendText":          {options.CallAppendText, encodesAs(appender{}, `"a"`)},
		"AnyKeyType":              {options.AnyKeyType, encodesAs(map[float64]int{1.5: 1}, `{"1.5":1}`)},
		"RawReplacementCharacter": {options.RawReplacementCharacter, encodesAs("\xff", "\"\ufffd\"")},
		"TypeErrorsWithPath":      {options.TypeErrorsWithPath, mismatch.Field == "1"},
		"TargetBeforeSyntax":      {options.TargetBeforeSyntax, blamesTarget},
		"ContinueAfterErrors":     {options.ContinueAfterErrors, numbers.After == "1"},
	} {
		if options.Toolchain.Has(probe.flag) != probe.seen {
			t.Errorf("%s is %t in encoding/json, but not in options.Toolchain", name, probe.seen)
		}
	}
}

// A json.Number has the methods of json/v2 in exactly the releases that call them.
func TestToolchainFindsTheMethodsThatEncodingJSONCalls(t *testing.T) {
	number := reflect.TypeFor[*json.Number]()
	if _, want := number.MethodByName("MarshalJSONTo"); v2bridge.HasMarshalTo(number) != want || v2bridge.HasUnmarshalFrom(number) != want {
		t.Errorf("got %t and %t, want %t", v2bridge.HasMarshalTo(number), v2bridge.HasUnmarshalFrom(number), want)
	}
}
