package json

import (
	"io"

	"github.com/briskjson/json/internal/encode"
)

// RowOptions are the choices for a [RowEncoder].
type RowOptions struct {
	// API gives the settings and codecs. Nil stands for the zero Config.
	API *API
	// Lines writes JSON Lines instead of one array.
	Lines bool
	// Columns puts these keys of a map row first, in this order; its other keys follow, sorted.
	// A column that a row lacks is left out. Maps inside a row are not affected.
	// They also name the cells of [RowEncoder.EncodeValues].
	Columns []string
	// Marshal, unless nil, encodes the values of a map row, and those of EncodeValues, in our place. Its output is
	// checked, compacted and escaped as a [RawMessage] is, and not kept. Its error comes back wrapped, with the name of the column.
	Marshal func(any) ([]byte, error)
}

// A RowEncoder writes any number of rows in constant memory, as one array or as JSON Lines. It remembers
// the quoted and ordered keys of recent maps, so rows of the same shape are not sorted again.
// It is not safe for concurrent use.
//
// Output is buffered, so end with [RowEncoder.Close]. An error from the writer is returned as it is,
// by the call that meets it and by every later one.
type RowEncoder struct {
	rows encode.Rows
}

// NewRowEncoder returns a RowEncoder that writes to w.
func NewRowEncoder(w io.Writer, opts RowOptions) *RowEncoder {
	enc := new(RowEncoder)
	enc.rows.Init(&opts.API.orDefault().encoding, w, opts.Lines, opts.Columns, opts.Marshal)
	return enc
}

// EncodeRow adds a map, a struct or any other value, as [Marshal] encodes it. A row that fails writes
// nothing, and the next may follow. A map with a method or a codec of its own is encoded by that.
func (enc *RowEncoder) EncodeRow(row any) error { return public(enc.rows.Encode(row)) }

// EncodeValues adds an object with one member for each of [RowOptions.Columns], whose values are given in that
// order, as [database/sql.Rows.Scan] fills them in. Each is encoded as by [Marshal], so pointers are followed and
// a []byte is base64. A wrong count of values is an error, and so are two columns of one name ([ErrDuplicateName]).
// A row that fails writes nothing, and the next may follow.
func (enc *RowEncoder) EncodeValues(values ...any) error {
	return public(enc.rows.EncodeValues(values))
}

// Flush writes the rows that are buffered.
func (enc *RowEncoder) Flush() error { return enc.rows.Flush() }

// Close ends the array, adds a newline to it, and flushes. It does not close the writer. Without rows the
// output is [] or, for lines, nothing. After Close, adding a row is an error, and Close writes no more.
func (enc *RowEncoder) Close() error { return enc.rows.Close() }
