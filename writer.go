package json

import (
	"io"

	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
)

// A Writer writes JSON token by token, and puts in the commas and colons itself. A codec gets one for
// a single value; [NewWriter] makes one for any number of values. It is not safe for concurrent use.
//
// A call that would make the text invalid is an error, as is nesting deeper than 10,000 levels.
// The first error sticks: later calls do nothing, and [Writer.Err] and [Writer.Flush] report it.
type Writer struct {
	core encode.Writer
}

// asWriter returns the Writer whose only field is core.
func asWriter(core *encode.Writer) *Writer { return layout.At[Writer](layout.Pointer(core)) }

// NewWriter returns a Writer that writes to w, with a newline after each top-level value.
// It writes whenever its buffer of 32 KiB is full; call [Writer.Flush] for the rest.
func NewWriter(w io.Writer) *Writer { return defaultAPI.NewWriter(w) }

// NewWriter is [NewWriter] with a's settings.
func (a *API) NewWriter(w io.Writer) *Writer { return asWriter(a.encoding.NewWriter(w)) }

// Reset makes w write to another writer as a new Writer would: it drops what has not been flushed, any open
// value, and the error. It keeps its buffer, its settings and its indentation. The zero Writer is ready for
// Reset, and has the default settings. In a codec, or while Encode is at work, Reset is an error.
func (w *Writer) Reset(to io.Writer) { w.core.Reset(to, &defaultAPI.encoding) }

// Null writes null.
func (w *Writer) Null() { w.core.Null() }

// Bool writes true or false.
func (w *Writer) Bool(v bool) { w.core.Bool(v) }

// Int64 writes a number.
func (w *Writer) Int64(v int64) { w.core.Int64(v) }

// Uint64 writes a number.
func (w *Writer) Uint64(v uint64) { w.core.Uint64(v) }

// Float32 is [Writer.Float64] with the fewest digits that identify a float32.
func (w *Writer) Float32(v float32) { w.core.Float32(v) }

// Float64 writes a number. NaN and the infinities are errors, unless [Config.NonFiniteAsNull] is set.
func (w *Writer) Float64(v float64) { w.core.Float64(v) }

// Text writes a string, escaped as by [Marshal].
func (w *Writer) Text(s string) { w.core.Text(s) }

// TextBytes is [Writer.Text] for text in a slice, which it does not keep.
func (w *Writer) TextBytes(text []byte) { w.core.Text(layout.String(text)) }

// TextWriter starts a string, and returns a writer for its text, which passes through w's buffer in parts. The string
// is what [Writer.Text] makes of all the writes together, so a character may be cut between two. Close ends it, and
// does not flush. Until then, writing anything else to w is an error. The errors of Write and Close are those of w.
func (w *Writer) TextWriter() io.WriteCloser { return w.core.TextWriter() }

// Raw writes one JSON value, which is checked, compacted and escaped as a [RawMessage] is.
func (w *Writer) Raw(value []byte) { w.core.Raw(value) }

// Encode writes v as Marshal does, with the same settings and codecs as w.
func (w *Writer) Encode(v any) { w.core.Encode(v) }

// BeginObject opens an object. Each member is a call of [Writer.Name] and then a value.
func (w *Writer) BeginObject() { w.core.BeginObject() }

// Name writes the name of the next member. It does not look for duplicates.
func (w *Writer) Name(name string) { w.core.Name(name) }

// EndObject closes the innermost object.
func (w *Writer) EndObject() { w.core.EndObject() }

// BeginArray opens an array.
func (w *Writer) BeginArray() { w.core.BeginArray() }

// EndArray closes the innermost array.
func (w *Writer) EndArray() { w.core.EndArray() }

// SetIndent lays out the top-level values that start later as [MarshalIndent] does. Two empty strings
// restore compact output. In a codec it does nothing, since the layout is the caller's choice.
func (w *Writer) SetIndent(prefix, indent string) {
	w.core.SetIndent(format.Style{Prefix: prefix, Indent: indent})
}

// AvailableBuffer returns an empty slice with a capacity of 1 KiB, to be appended to and given to
// [Writer.TextBytes] or [Writer.Raw]. It is valid until the next AvailableBuffer or [Writer.Encode],
// and not beyond a codec's call.
func (w *Writer) AvailableBuffer() []byte { return w.core.AvailableBuffer() }

// Flush writes what is buffered, also in the middle of a value, and returns the first error. After an
// error, in a codec, and while Encode is at work, it writes nothing.
// An error of the underlying writer is returned as it is.
func (w *Writer) Flush() error { return public(w.core.Flush()) }

// Err returns the first error, or nil.
func (w *Writer) Err() error { return public(w.core.Err()) }
