package everywhere

import (
	"bytes"
	"encoding/json"
	"io"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/kubernetes"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// These types are unnamed, so that they are identical to those that the command adds to encoding/json. That package's
// Decoder and Encoder keep their settings and pass them with each call, so that a copy has its own.
type (
	functionsV1 = struct {
		Marshal       func(any) ([]byte, error)
		MarshalIndent func(any, string, string) ([]byte, error)
		Unmarshal     func([]byte, any) error
		Valid         func([]byte) bool
		Compact       func(*bytes.Buffer, []byte) error
		Indent        func(*bytes.Buffer, []byte, string, string) error
		HTMLEscape    func(*bytes.Buffer, []byte)
		NewDecoder    func(io.Reader) stream
		Encode        func(output, any) (ended bool, err error)
		Kubernetes    forkFunctions
	}

	stream = interface {
		Buffered() io.Reader
		Decode(any, choices) error
		InputOffset() int64
		More() bool
		Token(choices) (json.Token, error)
	}

	choices = struct{ UseNumber, DisallowUnknownFields bool }

	output = struct {
		W              io.Writer
		Prefix, Indent string
		EscapeHTML     bool
	}

	forkFunctions = struct {
		Unmarshal func(kubernetes.Call) error
		Frame     func(kubernetes.Window) int
	}
)

func currentV1() *functionsV1 { return current(&plainV1, &verifyingV1) }

var plainV1 = functionsV1{
	Marshal: encoding.Marshal, MarshalIndent: marshalIndent, Unmarshal: decoding.Unmarshal,
	Valid: brisk.Valid, Compact: brisk.Compact, Indent: brisk.Indent, HTMLEscape: brisk.HTMLEscape,
	NewDecoder: func(r io.Reader) stream { return decoder{decoding.NewDecoder(r)} },
	Encode:     encodeTo,
	Kubernetes: forkFunctions{Unmarshal: kubernetes.Unmarshal, Frame: kubernetes.Frame},
}

// Both directions know brisk's own types by their methods alone, as encoding/json does.
var (
	decoding = brisk.New(brisk.Config{Codecs: []brisk.Codec{brisk.TypeCodec[types.ByMethodsOnly]{}}})
	encoding = newEncoding()
)

func newEncoding() *encode.Settings {
	s := new(encode.Settings)
	s.Configure(options.With(options.Toolchain|options.OwnTypesByMethods), nil)
	return s
}

func marshalIndent(v any, prefix, indent string) ([]byte, error) {
	return encoding.MarshalIndent(v, format.Style{Prefix: prefix, Indent: indent})
}

// encodeTo is an Encoder's Encode. Ended says that the error is the writer's, which every later call returns too.
func encodeTo(out output, v any) (ended bool, err error) {
	to := encode.Stream{W: out.W, Style: format.Style{Prefix: out.Prefix, Indent: out.Indent}, EscapeHTML: out.EscapeHTML}
	err = encoding.Write(&to, v)
	return to.Err != nil, err
}

// A decoder is a stream. It holds only a pointer, so an interface needs no allocation for it.
type decoder struct{ *brisk.Decoder }

func (d decoder) Decode(v any, c choices) error {
	own := d.with(c)
	return own.Decode(v)
}

func (d decoder) Token(c choices) (json.Token, error) {
	own := d.with(c)
	return own.Token()
}

// with returns a copy that reads on in the same stream, with the settings of one call.
func (d decoder) with(c choices) brisk.Decoder {
	own := *d.Decoder
	if c.UseNumber {
		own.UseNumber()
	}
	if c.DisallowUnknownFields {
		own.DisallowUnknownFields()
	}
	return own
}
