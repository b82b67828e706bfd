package edit_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestCanonicalSuite(t *testing.T) {
	inputs, outputs := testenv.Shared(t, "conformance/canonical/input/*.json"), testenv.Shared(t, "conformance/canonical/output/*.json")
	for i, input := range inputs {
		if got, err := edit.Canonical(input.Data); err != nil || !bytes.Equal(got, outputs[i].Data) {
			t.Errorf("%s: got %s, %v", input.Name, got, err)
		}
	}
}

func TestCanonicalSpellings(t *testing.T) {
	for text, want := range map[string]string{
		`[-0, -0.0, -1e-999, 1.50, 1E2, 1e21, 1e20, 1e-7, 0.000001, 5e-324]`:                    `[0,0,0,1.5,100,1e+21,100000000000000000000,1e-7,0.000001,5e-324]`,
		`[9007199254740992, 9007199254740993.0, -9007199254740994, 12345678901234567000, 1E30]`: `[9007199254740992,9007199254740992,-9007199254740994,12345678901234567000,1e+30]`,
		`1000000000000000000000000`:                               `1e+24`,
		`"\u2028\\u2029\\\u2029\/\u003c\u007f\u0008\u001F"`:       "\"\u2028\\\\u2029\\\\\u2029/<\x7f\\b\\u001f\"",
		`{"\ue000":1,"\ud83d\ude00":2,"a\u0000":3,"a":4,"":5}`:    "{\"\":5,\"a\":4,\"a\\u0000\":3,\"\U0001F600\":2,\"\ue000\":1}",
		`{"long name\uffff":1,"long name\ud83d\ude00":2}`:         "{\"long name\U0001F600\":2,\"long name\uffff\":1}",
		`[{"b":1,"a":2},{"d":3,"c":4},{"e":5,"f":{"h":6,"g":7}}]`: `[{"a":2,"b":1},{"c":4,"d":3},{"e":5,"f":{"g":7,"h":6}}]`,
	} {
		if got, err := edit.Canonical([]byte(text)); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestCanonicalRefusesWhatHasNoForm(t *testing.T) {
	for text, want := range map[string]error{
		`[{"a":1,"b":2,"\u0061":1}]`: json.ErrDuplicateName, `"\ud800"`: json.ErrInvalidUTF8, "{\"\xff\":1}": json.ErrInvalidUTF8,
		`[{"b":1,"a":2},{"a":1,"a":2}]`: json.ErrDuplicateName,
		`{"a":[1e999]}`:                 nil, `[1,]`: nil, ``: nil, strings.Repeat("[", 10001) + strings.Repeat("]", 10001): nil,
	} {
		if got, err := edit.Canonical([]byte(text)); got != nil || err == nil || want != nil && !errors.Is(err, want) {
			t.Errorf("%.40s: got %.40s, %v", text, got, err)
		}
	}
}

func TestCanonicalRefusesIntegersThatItWouldChange(t *testing.T) {
	for _, id := range []string{"9007199254740993", "-9007199254740993", "9223372036854775808", "1234567890123456789", "1000000000000000000000001"} {
		if got, err := edit.Canonical([]byte(`{"id":` + id + `}`)); err == nil || !strings.Contains(err.Error(), id+` at ".id" would become`) {
			t.Errorf("%s: got %s, %v", id, got, err)
		}
	}
}
