//go:build !go1.27 && goexperiment.jsonv2

package std_test

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	"reflect"
	"testing"

	"github.com/briskjson/json"
)

type secret struct{ Password string }

func (secret) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String("hidden"))
}

func (s *secret) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	s.Password = "from " + string(value)
	return err
}

type secrets struct {
	Value   secret
	Pointer *secret
	Slice   []secret
	Map     map[string]secret
	Quoted  secret `json:",string"`
	Any     any
}

func TestExperimentCallsTheMethodsOfV2(t *testing.T) {
	s := secret{"password"}
	all := secrets{s, &s, []secret{s}, map[string]secret{"k": s}, s, s}
	want, _ := stdjson.Marshal(all)
	if got, err := json.Marshal(all); err != nil || string(got) != string(want) {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
	var decoded, wantDecoded secrets
	_ = stdjson.Unmarshal(want, &wantDecoded)
	if err := json.Unmarshal(want, &decoded); err != nil || !reflect.DeepEqual(decoded, wantDecoded) || decoded.Value.Password != `from "hidden"` {
		t.Errorf("got %+v, %v, want %+v", decoded, err, wantDecoded)
	}
}
