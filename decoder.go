package json

import (
	"bytes"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/stream"
)

// A Decoder reads JSON values and tokens from a stream, as [encoding/json.Decoder] does.
// It is not safe for concurrent use.
type Decoder struct {
	stream  stream.Decoder
	api     *API
	options decode.Options
	boxer   *decode.Boxer // made by the first call of Token
}

// NewDecoder returns a Decoder that reads from r. It buffers, so it may read past the values
// that it is asked for, but it never waits for input once a value is complete.
func NewDecoder(r io.Reader) *Decoder { return standard.NewDecoder(r) }

// Reset makes d read from r as a new Decoder would, but keeps its buffer and its settings.
func (d *Decoder) Reset(r io.Reader) {
	d.stream.Reset(r)
	d.boxer = nil
}

// UseNumber makes numbers inside an interface, and those from Token, a [Number] instead of a float64.
func (d *Decoder) UseNumber() { d.options.Numbers = decode.AsText }

// DisallowUnknownFields makes it an error if an object has a member that no field of its struct takes.
func (d *Decoder) DisallowUnknownFields() { d.options.DisallowUnknownFields = true }

// Decode reads the next value into what v points to, as [Unmarshal] does.
// It returns [io.EOF] at the end of the stream, and [io.ErrUnexpectedEOF] if that is inside the value.
func (d *Decoder) Decode(v any) error {
	window, end, err := d.stream.Value()
	if err != nil {
		return err
	}
	lent, err := d.api.decoding.DecodeChecked(window, end, v, d.options)
	d.stream.Done(lent)
	return err
}

// Token returns the next token, or [io.EOF] at the end of the stream. It checks commas and colons,
// but does not return them. Calls of Token and Decode may be mixed.
func (d *Decoder) Token() (Token, error) {
	token, err := d.stream.Token()
	if err != nil {
		return nil, err
	}
	if d.boxer == nil {
		d.boxer = d.api.decoding.NewBoxer()
	}
	if v, ok := d.boxer.Box(token, d.stream.Ahead(), d.options.Numbers); ok {
		return v, nil
	}
	offset := int64(len(token) + 1)
	if dialect.V2 {
		offset = d.InputOffset()
	}
	return nil, &UnmarshalTypeError{Value: "number " + string(token), Type: reflect.TypeFor[float64](), Offset: offset}
}

// More reports whether the current array or object, or else the stream, has another value.
func (d *Decoder) More() bool { return d.stream.More() }

// InputOffset returns the offset in the stream between the last token and the next.
func (d *Decoder) InputOffset() int64 { return d.stream.InputOffset() }

// Buffered returns what d has read from the stream but not used. It is valid until the next call of d.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.stream.Buffered()) }
