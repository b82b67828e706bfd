package json_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json"
)

func TestLineEndsOfOtherReadersAreRefusedInComments(t *testing.T) {
	const before = `{"a":1, // note`
	for _, mode := range []json.ErrorMode{json.ErrorsStandard, json.ErrorsAll} {
		api := json.New(json.Config{Relaxed: true, Errors: mode})
		byBytes := func(text string) *json.Decoder { return api.NewDecoder(iotest.OneByteReader(strings.NewReader(text))) }
		for name, read := range map[string]func(text string) error{
			"Unmarshal": func(text string) error { return api.Unmarshal([]byte(text), new(any)) },
			"Parse":     func(text string) error { _, err := api.Parse([]byte(text)); return err },
			"Decode":    func(text string) error { return api.NewDecoder(strings.NewReader(text)).Decode(new(any)) },
			"cut":       func(text string) error { return byBytes(text).Decode(new(any)) },
			"Skip":      func(text string) error { return byBytes(text).Skip() },
			"Token": func(text string) (err error) {
				for d := byBytes(text); err == nil; {
					_, err = d.Token()
				}
				if err == io.EOF {
					return nil
				}
				return err
			},
		} {
			for _, end := range []string{"\v", "\f", "\u0085", "\u2028", "\u2029"} {
				err := read(before + end + "\"admin\":true,\n\"b\":2}")
				if _, ok := errors.AsType[*json.SyntaxError](err); !ok || strings.Count(err.Error(), "U+2028 and") != 1 {
					t.Errorf("%s in mode %d with %q: %v", name, mode, end, err)
				}
				if err := read(`{"a":/* ` + end + ` */"` + "\u2028\" // \u2014 \u00a9\n}"); err != nil {
					t.Errorf("%s in mode %d with %q in a block comment: %v", name, mode, end, err)
				}
			}
		}
	}
}
