package json

import (
	"bytes"
	"cmp"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/walk"
)

// A Decoder reads JSON values and tokens from a stream, as [encoding/json.Decoder] does.
// All its ways to read may be mixed. It is not safe for concurrent use.
//
// A copy of a Decoder has settings of its own, and reads on in the same stream until it is Reset.
type Decoder struct {
	*reading
	api     *API
	choices decode.Choices
}

// A reading is the place in a stream that a Decoder shares with its copies. If each had its own, they would
// all return the same buffer to a pool.
type reading struct {
	stream stream.Decoder
	boxer  *decode.Boxer // The first call of Token makes it.
	owner  *Decoder      // Only this Decoder keeps the reading for another stream.
}

// NewDecoder returns a Decoder that reads from r. It buffers, so it may read past the values
// that it is asked for, but it never waits for input once a value is complete.
func NewDecoder(r io.Reader) *Decoder { return defaultAPI.NewDecoder(r) }

// NewDecoderBuffer is [NewDecoder] with buf's capacity as the buffer. The Decoder moves to a larger one
// only for a token, or a value to decode, that does not fit.
func NewDecoderBuffer(r io.Reader, buf []byte) *Decoder { return defaultAPI.NewDecoderBuffer(r, buf) }

// Reset makes d read from r as a new Decoder would, but keeps its buffer and its settings.
// The zero Decoder is ready for Reset, and has the default settings.
func (d *Decoder) Reset(r io.Reader) {
	if d.reading == nil || d.owner != d {
		d.api, d.reading = d.api.orDefault(), &reading{owner: d}
		d.stream.Init(r, nil, &d.api.decoding.Rules)
	}
	d.stream.Reset(r)
	d.boxer = nil
}

// UseNumber makes numbers inside an interface, and those from Token, a [Number] instead of a float64.
func (d *Decoder) UseNumber() { d.choices.Numbers = options.NumbersText }

// DisallowUnknownFields makes it an error if an object has a member that no field of its struct takes.
func (d *Decoder) DisallowUnknownFields() { d.choices.DisallowUnknownFields = true }

// Decode reads the next value into what v points to, as [Unmarshal] does.
// It returns [io.EOF] at the end of the stream, and [io.ErrUnexpectedEOF] if that is inside the value.
// A number that the stream ends in, inside an array or object, is delivered as encoding/json delivers it only
// while d has no limits and was read by Decode, Token and More alone. Otherwise it is [io.ErrUnexpectedEOF].
func (d *Decoder) Decode(v any) error {
	if d.attempt(v) {
		return nil
	}
	window, end, err := d.stream.Value()
	if err != nil {
		return d.placed(err)
	}
	_, _, err = d.decodeValue(window, end, v, std.AbsoluteOwn)
	return err
}

// attempt decodes the next value in one pass, if it is a small container without a fault. Otherwise it returns false,
// and neither the target nor the place in the stream has changed.
func (d *Decoder) attempt(v any) bool {
	var next stream.Upcoming
	if !d.stream.Upcoming(&next) {
		return false
	}
	size := d.api.decoding.Attempt(next.Text[:min(len(next.Text), decode.SmallAttempt)], next.MaxDepth, v, decode.Origin{Choices: d.choices})
	d.stream.EndAttempt(&next, size)
	return size > 0
}

// decodeValue decodes the value that the stream has just consumed. Exposed says that a user's function has seen
// an address in v, and refused that the stream has failed. Absolute moves the offset of a standard error to the stream.
func (d *Decoder) decodeValue(window []byte, end int, v any, absolute func(error, int64) error) (exposed, refused bool, err error) {
	start := d.stream.Offset() - int64(end)
	origin := decode.Origin{Choices: d.choices, Offset: start}
	if missing := d.stream.LongStrings(); missing != nil {
		if d.api.decoding.DecodeAbridged(window[:end], missing, v, origin) {
			d.stream.PassLongStrings()
			d.stream.Done(false)
			return false, false, nil
		}
		window, end = d.stream.Restore(end)
	}
	exposed, refused, err = d.api.decoding.DecodeGrammatical(window, end, v, origin)
	return exposed, refused, d.endValue(start, stream.Outcome{Exposed: exposed, Refused: refused, Err: err}, absolute)
}

// endValue ends the use of the value at an offset, which has been decoded, and returns its error.
func (d *Decoder) endValue(start int64, outcome stream.Outcome, absolute func(error, int64) error) error {
	err := outcome.Err
	switch {
	case err == nil:
	case outcome.Refused:
		err = d.placed(cmp.Or(d.stream.RefuseValue(), err))
	default:
		err = d.placed(absolute(err, start))
	}
	d.stream.Done(outcome.Exposed)
	return err
}

// placed returns the error of the last call of the stream as the settings want it.
func (d *Decoder) placed(err error) error {
	if err == nil || d.api.decoding.Errors == options.ErrorsStandard {
		return public(err)
	}
	if faults := d.stream.Faults(err); faults != nil {
		return d.api.placeAll(faults, d.stream.Locator())
	}
	return err
}

// Token returns the next token, or [io.EOF] at the end of the stream. It checks commas and colons,
// but does not return them.
func (d *Decoder) Token() (Token, error) {
	token, err := d.stream.Token()
	if err != nil {
		return nil, d.placed(err)
	}
	if d.boxer == nil {
		d.boxer = d.api.decoding.NewBoxer()
	}
	if d.stream.GaveName() {
		return d.boxer.BoxName(token, d.stream.Ahead()), nil
	}
	if v, ok := d.boxer.Box(token, d.stream.Ahead(), d.choices.Numbers); ok {
		return v, nil
	}
	offset := int64(len(token) + 1)
	if options.Toolchain.Has(options.AllOrNothingStream) {
		offset = d.InputOffset()
	}
	return nil, d.placedNumber(&UnmarshalTypeError{Value: "number " + string(token), Type: reflect.TypeFor[float64](), Offset: offset}, len(token))
}

// placedNumber is placed for the error of the number of that length which was the last token. The stream has been
// followed to the number's end, where the line and the path are still those of its start.
func (d *Decoder) placedNumber(err *UnmarshalTypeError, length int) error {
	faults := d.stream.Faults(d.api.decoding.Mismatched(err, d.stream.Offset()-int64(length)))
	if faults == nil {
		return err
	}
	at := d.stream.Locator()(d.stream.Offset())
	at.Column -= int64(length)
	return d.api.placeAll(faults, func(int64) path.Place { return at })
}

// NextToken returns the text of the next token: a bracket, a string with its quotes, a number or a literal.
// It checks the grammar, drops commas and colons, and does not allocate. The slice lies in d's buffer,
// has no spare capacity, and is valid until the next call of d; see [AppendUnquote] for strings.
//
// It returns [io.EOF] at the end of the stream, and [io.ErrUnexpectedEOF] if that is inside a value.
// That error also takes the place of a number that the stream ends in, inside an array or object.
// The Offset of a [SyntaxError] counts from the start of the stream.
func (d *Decoder) NextToken() ([]byte, error) {
	if d.stream.Ready() {
		return d.stream.Pop(), nil
	}
	token, err := d.stream.NextToken()
	return token, d.placed(err)
}

// Skip checks and passes the next value in constant memory. Where a name is due, it passes only that.
// At a closing bracket it fails and stays there; other errors are as for [Decoder.NextToken].
func (d *Decoder) Skip() error { return d.placed(d.stream.Skip()) }

// TextReader returns a reader of the next value, a string, which it unescapes part by part in constant memory.
// So [Config.MaxValueSize] does not apply. The reader checks the string as it goes, by the strict rules too: its errors
// are those of [Decoder.Skip], and [io.EOF] comes only after the closing quote. Where a name is due, it reads that.
//
// For a value of another kind, null included, TextReader returns an [UnmarshalTypeError], and that value is still next.
// Any other call that reads from d first passes the rest of the string, and the reader fails if it has missed some.
func (d *Decoder) TextReader() (io.Reader, error) {
	first, err := d.stream.PeekValue()
	switch {
	case err != nil:
		return nil, d.placed(err)
	case first != '"':
		return nil, d.mismatch(first, d.stream.Offset(), reflect.TypeFor[string]())
	}
	return &textReader{d.stream.OpenText(), *d}, nil
}

// A textReader gives the errors of a string their places.
type textReader struct {
	text    *stream.Text
	decoder Decoder
}

func (r *textReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	return n, r.decoder.placed(err)
}

// mismatch returns the error for the value at an offset, which starts with the byte first and does not suit t.
func (d *Decoder) mismatch(first byte, offset int64, t reflect.Type) error {
	return d.placed(d.api.decoding.Mismatched(&UnmarshalTypeError{Value: fault.KindName(first), Type: t, Offset: offset + 1}, offset))
}

// Find moves to the value at path, such as ".users.0.name", inside the next value, checking what it passes.
// Then d stands before that value, inside the containers that lead there. Of members with the same name
// it takes the first. After an error that wraps [ErrNotFound], d stands behind the whole value that it searched.
func (d *Decoder) Find(path string) error { return d.placed(walk.Find(&d.stream, path)) }

// More reports whether the current array or object, or else the stream, has another value.
func (d *Decoder) More() bool { return d.stream.More() }

// InputOffset returns the offset in the stream between the last token and the next.
func (d *Decoder) InputOffset() int64 {
	if d.reading == nil {
		return 0
	}
	return d.stream.InputOffset()
}

// Buffered returns what d has read from the stream but not used. It is valid until the next call of d.
func (d *Decoder) Buffered() io.Reader {
	if d.reading == nil {
		return bytes.NewReader(nil)
	}
	return bytes.NewReader(d.stream.Buffered())
}
