package json_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

// A snoop looks at all the memory that it is lent, and then leaves its own text there.
type snoop struct {
	text string
	seen *bytes.Buffer
}

func (s snoop) AppendText(b []byte) ([]byte, error) {
	s.seen.Write(b[:cap(b)])
	return append(b, s.text...), nil
}

func (s snoop) MarshalText() ([]byte, error) { return []byte(s.text), nil }

func (s snoop) Write(b []byte) (int, error) {
	s.seen.Write(b[:cap(b)])
	return len(b), nil
}

func TestEncodingShowsNoOtherCallsText(t *testing.T) {
	inParts := json.New(json.Config{FlushSize: 8})
	byCodec := json.New(encodingBy(func(w *json.Writer, s *snoop) error {
		text, err := s.AppendText(w.AvailableBuffer())
		w.TextBytes(text)
		return err
	}))
	kept := byCodec.NewWriter(io.Discard)
	for name, encode := range map[string]func(snoop) error{
		"a method":   func(s snoop) error { _, err := json.Marshal(s); return err },
		"a key":      func(s snoop) error { _, err := json.Marshal(map[snoop]int{s: 1}); return err },
		"a codec":    func(s snoop) error { _, err := byCodec.Marshal(s); return err },
		"an Encoder": func(s snoop) error { return json.NewEncoder(s).Encode(s.text) },
		"parts":      func(s snoop) error { return inParts.NewEncoder(s).Encode([]string{s.text}) },
		"a Writer":   func(s snoop) error { kept.Reset(s); kept.Encode(s); return kept.Flush() },
		"rows": func(s snoop) error {
			enc := json.NewRowEncoder(s, json.RowOptions{})
			return errors.Join(enc.EncodeRow(s), enc.Close())
		},
	} {
		var seen bytes.Buffer
		for range 10 {
			if err := errors.Join(encode(snoop{strings.Repeat("secret", 20), new(bytes.Buffer)}), encode(snoop{"", &seen})); err != nil {
				t.Fatal(err)
			}
		}
		if strings.Contains(seen.String(), "secret") {
			t.Errorf("%s saw the text of another call", name)
		}
	}
}
