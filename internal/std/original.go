package std

import (
	"bytes"
	"encoding/json"
	"io"
	"sync/atomic"
)

// Under the command brisk-everywhere, the functions of encoding/json call brisk. If brisk asked them for an
// error in turn, it would never get one. So this is the only file of the library that names them, and the
// others call original().Unmarshal and its like.

// Functions are those of encoding/json that can be redirected, with D and E for its Decoder and Encoder.
// The type is unnamed, so that it is identical to the one that brisk-everywhere adds to that package.
type Functions[D, E any] = struct {
	Marshal       func(any) ([]byte, error)
	MarshalIndent func(any, string, string) ([]byte, error)
	Unmarshal     func([]byte, any) error
	Valid         func([]byte) bool
	Compact       func(*bytes.Buffer, []byte) error
	Indent        func(*bytes.Buffer, []byte, string, string) error
	HTMLEscape    func(*bytes.Buffer, []byte)
	NewDecoder    func(io.Reader) D
	NewEncoder    func(io.Writer) E
}

// Originals are the Functions that run the standard code.
type Originals = Functions[*json.Decoder, *json.Encoder]

// exported serves as long as nothing is redirected.
var exported = Originals{
	Marshal: json.Marshal, MarshalIndent: json.MarshalIndent, Unmarshal: json.Unmarshal,
	Valid: json.Valid, Compact: json.Compact, Indent: json.Indent, HTMLEscape: json.HTMLEscape,
	NewDecoder: json.NewDecoder, NewEncoder: json.NewEncoder,
}

var bypass atomic.Pointer[Originals]

// UseOriginals makes this package call f in place of the exported functions of encoding/json.
// It must return before those are redirected.
func UseOriginals(f *Originals) { bypass.Store(f) }

// original returns the functions that run the standard code.
func original() *Originals {
	if f := bypass.Load(); f != nil {
		return f
	}
	return &exported
}

// originalDecoder returns a Decoder that runs the standard code. The redirection can begin during this call.
// Any other function would then pass through brisk once and still give the standard result, but a Decoder
// would stay brisk's, so it is made again.
func originalDecoder(r io.Reader) *json.Decoder {
	f := original()
	dec := f.NewDecoder(r)
	if now := original(); now != f {
		return now.NewDecoder(r)
	}
	return dec
}
