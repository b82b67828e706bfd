package std

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/briskjson/json/internal/fault"
)

// A DecoderCall names a method of encoding/json's Decoder.
type DecoderCall uint8

// The calls whose errors DecoderError can give.
const (
	CallDecode DecoderCall = iota
	CallToken
	CallMore // More returns no error, so the error is that of the Token after it.
)

// A Prefix is the start of a valid document, which leads a Decoder to one place in the grammar.
type Prefix struct {
	Text   string
	Tokens int // Token has to be called this often to consume Text.
}

// DecoderError returns the error of a call on a Decoder of encoding/json that has consumed prefix and reads
// rest next. The text of a SyntaxError is private and differs by release, so only such a stand-in can make it.
// The error's offset includes the prefix.
func DecoderError(prefix Prefix, rest io.Reader, call DecoderCall) error {
	dec := json.NewDecoder(io.MultiReader(strings.NewReader(prefix.Text), rest))
	for range prefix.Tokens {
		_, _ = dec.Token() // The prefix is valid.
	}
	var err error
	switch call {
	case CallDecode:
		err = dec.Decode(new(Ignored))
	case CallMore:
		dec.More()
		fallthrough
	case CallToken:
		_, err = dec.Token()
	}
	if err == nil {
		return ErrDisagreement
	}
	return err
}

// Absolute returns err, which is about a value at the given offset of a stream, with its offset counted from
// the stream's start. It changes only copies.
func Absolute(err error, offset int64) error {
	switch err := err.(type) {
	case *json.SyntaxError:
		moved := *err
		moved.Offset += offset
		return &moved
	case *json.UnmarshalTypeError:
		moved := *err
		moved.Offset += offset
		return &moved
	}
	return AbsoluteOwn(err, offset)
}

// AbsoluteOwn is Absolute that leaves the errors of encoding/json as they are.
func AbsoluteOwn(err error, offset int64) error {
	placed, ok := err.(*fault.Placed)
	if !ok {
		return err
	}
	moved := *placed
	moved.Offset += offset
	return &moved
}
