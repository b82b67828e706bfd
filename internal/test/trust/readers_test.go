package trust

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

// A scribbler uses all of each slice as scratch memory, as io.Reader allows.
type scribbler struct{ io.Reader }

func (s scribbler) Read(p []byte) (int, error) {
	copy(p, rep("S", len(p)))
	return s.Reader.Read(p)
}

// A spy looks at all that it can reach of the slices that it gets.
type spy struct {
	io.Reader
	sawSecret bool
}

func (s *spy) Read(p []byte) (int, error) {
	_, _ = s.Write(p)
	return s.Reader.Read(p)
}

func (s *spy) Write(p []byte) (int, error) {
	s.sawSecret = s.sawSecret || bytes.IndexByte(p[:cap(p)], 'S') >= 0
	return len(p), nil
}

func TestNoReaderSeesAnotherStream(t *testing.T) {
	relaxed := json.New(json.Config{Relaxed: true})
	kept, own, scanner := json.NewDecoder(nil), json.NewDecoderBuffer(nil, make([]byte, 8<<10)), json.NewScanner(nil)
	reuse := func(d *json.Decoder) func(io.Reader) error {
		return func(r io.Reader) error { d.Reset(r); return d.Decode(new(any)) }
	}
	for name, read := range map[string]func(io.Reader) error{
		"Decoder":       func(r io.Reader) error { return json.NewDecoder(r).Decode(new(any)) },
		"Relaxed":       func(r io.Reader) error { return relaxed.NewDecoder(r).Decode(new(any)) },
		"Skip":          func(r io.Reader) error { return json.NewDecoder(r).Skip() },
		"Reset":         reuse(kept),
		"a user's room": reuse(own),
		"Scanner":       func(r io.Reader) error { scanner.Reset(r); scanner.Next(); return scanner.Err() },
		"Buffered": func(r io.Reader) error {
			d := json.NewDecoder(io.MultiReader(r, strings.NewReader(" 1")))
			err := d.Decode(new(any))
			if s, ok := r.(*spy); ok && d.More() {
				_, _ = io.Copy(s, d.Buffered())
			}
			return err
		},
	} {
		for _, first := range []int{1, 3000, 100_000} {
			for _, second := range []int{1, 3000, 100_000} {
				must(t, read(scribbler{strings.NewReader(`"` + rep("S", first) + `"`)}))
				next := &spy{Reader: strings.NewReader(`"` + rep("x", second) + `"`)}
				must(t, read(next))
				if next.sawSecret {
					t.Errorf("%s: the reader of %d bytes saw the %d before", name, second, first)
				}
			}
		}
	}
}

func TestNoReaderSeesAnotherDocument(t *testing.T) {
	var d json.Document
	must(t, d.ResetReader(strings.NewReader(`"`+rep("S", 3000)+`"`)))
	next := &spy{Reader: strings.NewReader(`"x"`)}
	must(t, d.ResetReader(next))
	if next.sawSecret {
		t.Error("the reader saw the document before")
	}
}
