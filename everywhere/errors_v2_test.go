//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package everywhere

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"testing"
)

type (
	failingV2   struct{}
	idleV2      struct{}
	decliningV2 struct{}

	// nestedV2 goes from brisk to json/v2, and from there through encoding/json back to brisk.
	nestedV2 struct{ Inner nestedV1 }
	nestedV1 struct{ next *nestedV2 }
)

func (failingV2) MarshalJSONTo(*jsontext.Encoder) error      { return errOwn }
func (*failingV2) UnmarshalJSONFrom(*jsontext.Decoder) error { return errOwn }
func (idleV2) MarshalJSONTo(*jsontext.Encoder) error         { return nil }
func (*idleV2) UnmarshalJSONFrom(*jsontext.Decoder) error    { return nil }

func (*decliningV2) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_ = dec.SkipValue()
	return errors.ErrUnsupported
}

func (n nestedV2) MarshalJSONTo(enc *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(enc, n.Inner)
}

func (n *nestedV2) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(dec, &n.Inner)
}

func (n nestedV1) MarshalJSON() ([]byte, error) { return json.Marshal([]*nestedV2{n.next}) }

func (n *nestedV1) UnmarshalJSON(data []byte) error {
	var list [1]*nestedV2
	err := json.Unmarshal(data, &list)
	n.next = list[0]
	return err
}

func TestErrorsOfV2MethodsComeFromTheOriginals(t *testing.T) {
	checkFailures(t, map[string]func() error{
		"MarshalJSONTo":     marshal([]failingV2{{}}),
		"writes nothing":    marshal([]idleV2{{}}),
		"UnmarshalJSONFrom": unmarshal[[]failingV2](`[1]`),
		"reads nothing":     unmarshal[idleV2](`1`),
		"declines late":     unmarshal[decliningV2](`1`),
	})
}

func TestMethodsNestThroughV2(t *testing.T) {
	needTool(t)
	const text = "[[[null]]]"
	counts := countCalls(t)
	var v nestedV2
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(v); string(got) != text || counts["Unmarshal"] != 4 || counts["Marshal"] != 4 || len(counts) != 2 {
		t.Errorf("got %s, %v; calls are %v", got, err, counts)
	}
}
