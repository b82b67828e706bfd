package walk

import (
	"bytes"
	"slices"
	"testing"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/pathmodel"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestListPickerAgreesWithPicker(t *testing.T) {
	for seed := range uint64(testenv.Rounds(2000)) {
		s := random.New(seed)
		document := pathmodel.Document(s)
		decoded, _ := pathmodel.Decode(document)
		paths := [][]path.Step{{path.Element(0)}, {path.Member("0")}, {path.Member("\uFFFD")}}
		for range s.IntN(6) {
			steps, _ := path.Parse(nil, pathmodel.Draw(s, decoded, false).Text)
			paths = append(paths, steps)
		}
		var listed ListPicker
		var plain Picker
		listed.Reset(paths)
		plain.Reset(paths)
		for _, text := range [][]byte{document, pathmodel.Damaged(s, document), bytes.ReplaceAll(document, []byte("é"), []byte("\xe9"))} {
			text = append(slices.Clip(text), bytes.Repeat([]byte(" 1]}"), s.IntN(scan.Slack))...)
			start := scan.Blanks(text, 0)
			got, want := listed.Check(text, start), plain.Check(text, start)
			if got != want || got > 0 && !slices.EqualFunc(listed.Values, plain.Values, bytes.Equal) {
				t.Fatalf("%v in %q: got %d and %q, want %d and %q", paths, text, got, listed.Values, want, plain.Values)
			}
		}
	}
}
