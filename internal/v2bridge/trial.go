//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// Works reports whether coders can be seated in this release of Go. If they cannot, package v2 hands every call
// over, and the other calls give each method a new coder (unseated.go).
//
// Its first call learns all that this package knows of the release, so a program that needs none of it pays nothing.
var Works = sync.OnceValue(func() bool {
	private = findFields()
	learnOptions()
	unnamed = learnPrivateBits()
	return !private.areMissing && optionsAreTheirValues() && passesTrial()
})

// passesTrial reports whether the private fields mean what this package takes them for: seated coders must show
// a method what those of json/v2 show it.
func passesTrial() (passes bool) {
	defer func() { _ = recover() }() // jsontext panics where it finds its own state wrong
	u := unnamed
	if slices.ContainsFunc([]uint64{u.inMethod, u.quoted, u.useNumber, u.noNewline}, func(b uint64) bool { return bits.OnesCount64(b) != 1 }) {
		return false
	}
	const before, value, after = `[0,{"a":0,"b/":`, `{"c":1}`, `}]`
	var want, got witness
	text := []byte(before + value + after)
	whole := [2]any{0.0, &struct {
		A int      `json:"a"`
		B *witness `json:"b/"`
	}{B: &want}}
	if _, err := jsonv2.Marshal(&whole); err != nil || jsonv2.Unmarshal(text, &whole, json.MergeWithLegacySemantics(true)) != nil {
		return false
	}

	e, at := newEncoder(), OutputPlace{Offset: int64(len(before) - len(":"))}
	at.Tracker.Feed([]byte(before))
	e.Begin(&EncodingCall{})
	written, encodingErr := e.Encode(&at, &got)
	d := newDecoder()
	d.Begin(text, &DecodingCall{})
	end, decodingErr := d.Decode(InputPlace{Index: len(before), Object: -1}, &got)
	return encodingErr == nil && decodingErr == nil && string(written) == ":"+value && end == len(before+value) && got.String() == want.String()
}

// A witness writes down where its coders are before and after its value.
type witness struct{ strings.Builder }

// A coder is what Decoders and Encoders have in common.
type coder interface {
	Options() Options
	StackDepth() int
	StackIndex(int) (jsontext.Kind, int64)
	StackPointer() jsontext.Pointer
}

func (w *witness) note(c coder, offset func() int64) {
	kind, length := c.StackIndex(c.StackDepth())
	_, _ = fmt.Fprintln(w, c.StackDepth(), c.StackPointer(), kind, length, offset())
}

func (w *witness) MarshalJSONTo(enc *jsontext.Encoder) error {
	w.note(enc, enc.OutputOffset)
	defer w.note(enc, enc.OutputOffset)
	return jsonv2.MarshalEncode(enc, map[string]int{"c": 1})
}

func (w *witness) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	w.note(dec, dec.InputOffset)
	defer w.note(dec, dec.InputOffset)
	return dec.SkipValue()
}
