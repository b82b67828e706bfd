//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"strings"
	"testing"

	root "github.com/briskjson/json"
	"github.com/briskjson/json/v2"
)

// The root package gives methods their coders in the same way as package v2, so it is tried on the same values.

func TestMethodsSeeTheirPlaceInTheDropInDecoding(t *testing.T) {
	eachSeed(t, func(seed uint64) string {
		return compareDecoding(seed,
			func(doc string, v any, _ []json.Options) error { return root.Unmarshal([]byte(doc), v) },
			func(doc string, v any, _ []json.Options) error { return jsonv1.Unmarshal([]byte(doc), v) })
	})
}

func TestMethodsSeeTheirPlaceInAStream(t *testing.T) {
	const stream = ` {"A":[1, 2]}` + "\n\t" + `{ "B" : 3, "A":[4]} `
	type decoder interface{ Decode(any) error }
	read := func(dec decoder) string {
		return observe(func() (err error) {
			for err == nil {
				err = dec.Decode(new(struct {
					A []placed
					B placed
				}))
			}
			return err
		})
	}
	if got, want := read(root.NewDecoder(strings.NewReader(stream))), read(jsonv1.NewDecoder(strings.NewReader(stream))); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func withoutOptions(marshal func(any) ([]byte, error)) marshalFunc {
	return func(v any, _ ...json.Options) ([]byte, error) { return marshal(v) }
}

func TestMethodsSeeTheirPlaceInTheDropInEncoding(t *testing.T) {
	eachSeed(t, func(seed uint64) string {
		return compareRandomEncoding(seed, withoutOptions(root.Marshal), withoutOptions(jsonv1.Marshal))
	})
}

// The parts that have been written count for the place, and other values of the stream do not.
func TestMethodsSeeTheirPlaceInATextThatIsWrittenInParts(t *testing.T) {
	v := map[string]any{"a": make([]int, 50), "b": []any{make([]bool, 30), placed{}, make([]int, 40), map[string]placed{"c": {}}}}
	want := observe(func() error { _, err := jsonv1.Marshal(v); return err })
	api := root.New(root.Config{FlushSize: 16})
	var out bytes.Buffer
	enc, w, rows := api.NewEncoder(&out), api.NewWriter(&out), root.NewRowEncoder(&out, root.RowOptions{API: api})
	w.BeginArray()
	for name, write := range map[string]func() error{
		"Encoder":    func() error { return enc.Encode(v) },
		"Writer":     func() error { w.Encode(v); return w.Err() },
		"RowEncoder": func() error { return rows.EncodeRow(v) },
	} {
		for range 2 {
			if got := observe(write); got != want {
				t.Errorf("%s:\n got %s\nwant %s", name, got, want)
			}
		}
	}
}

type (
	shape  interface{ isShape() }
	circle struct{ Radius int }
)

func (circle) isShape() {}

func (c circle) MarshalJSONTo(enc *jsontext.Encoder) error {
	logCall("%s", enc.StackPointer())
	return enc.WriteValue(fmt.Appendf(nil, `{"r":[%d]}`, c.Radius))
}

func TestMethodsSeeTheirPlaceAfterAVariantHasGotItsTag(t *testing.T) {
	api := root.New(root.Config{Codecs: []root.Codec{root.Union("kind", map[string]shape{"circle": circle{}})}})
	var out []byte
	got := observe(func() (err error) { out, err = api.Marshal([]shape{circle{1}, circle{2}, circle{3}}); return err })
	if !strings.HasSuffix(got, "calls: ; /0; /1") || !strings.HasSuffix(string(out), `{"kind":"circle","r":[3]}]`) {
		t.Errorf("got %s, and %s", out, got)
	}
}
