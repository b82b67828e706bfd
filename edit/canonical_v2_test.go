//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package edit_test

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"
	"testing"

	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestCanonicalAgreesWithJsontext(t *testing.T) {
	var texts [][]byte
	for seed := range testenv.Rounds(5000) {
		s := random.New(uint64(seed))
		texts = append(texts, []byte(s.JSON(3)), testenv.RandomJSON(s.Rand))
	}
	for _, text := range texts {
		want := jsontext.Value(bytes.Clone(text))
		wantErr := want.Canonicalize()
		got, err := edit.Canonical(text)
		if err != nil && bytes.Contains(want, []byte("1.7976931348623157e+308")) {
			continue // jsontext writes the largest float64 for a number beyond it, where the RFC demands an error.
		}
		if err != nil && strings.Contains(err.Error(), "would become") {
			continue // jsontext rounds integers too.
		}
		if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
			t.Fatalf("%q\n got %q, %v\nwant %q, %v", text, got, err, want, wantErr)
		}
	}
}
