package json

import (
	"io"

	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/format"
)

// An Encoder writes a sequence of JSON values to an [io.Writer]. It is not safe for concurrent use.
// A copy of an Encoder has settings of its own.
type Encoder struct {
	api    *API
	stream encode.Stream
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return defaultAPI.NewEncoder(w) }

// NewEncoder is [NewEncoder] with a's settings.
func (a *API) NewEncoder(w io.Writer) *Encoder {
	return &Encoder{api: a, stream: encode.Stream{W: w, EscapeHTML: a.encoding.EscapesHTML()}}
}

// Encode writes v as [Marshal] encodes it, and a newline, with a single call of the writer.
//
// If v cannot be encoded, nothing is written and the Encoder stays usable. An error from the writer is
// returned as it is, by this call and by every later one until [Encoder.Reset].
//
// With [Config.FlushSize] a large value takes several calls. If it fails after the first, the output ends
// inside it, and its error stays like one from the writer.
func (enc *Encoder) Encode(v any) error {
	return public(enc.api.orDefault().encoding.Write(&enc.stream, v))
}

// SetIndent lays out later values as [Indent] does. Two empty strings restore compact output.
func (enc *Encoder) SetIndent(prefix, indent string) {
	enc.stream.Style = format.Style{Prefix: prefix, Indent: indent}
}

// SetEscapeHTML says whether <, > and & in strings are written as \u003c, \u003e and \u0026, which makes
// the output safe inside an HTML page. They are, unless [Config.NoEscapeHTML] is set.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.stream.EscapeHTML = on }

// Reset makes the Encoder write to w and forget any error of its last writer. Its settings stay.
func (enc *Encoder) Reset(w io.Writer) { enc.stream.W, enc.stream.Err = w, nil }
