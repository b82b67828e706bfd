package json

import (
	"io"

	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/text"
)

// A Scanner splits a stream into tokens without allocating. It checks each token, but not their order;
// [Decoder.NextToken] does both. It is not safe for concurrent use.
type Scanner struct{ stream stream.Scanner }

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner { return NewScannerBuffer(r, nil) }

// NewScannerBuffer is [NewScanner] with buf's capacity as the buffer. The Scanner moves to a larger one
// only for a token that does not fit.
func NewScannerBuffer(r io.Reader, buf []byte) *Scanner {
	s := new(Scanner)
	s.stream.Init(r, buf)
	return s
}

// Next returns the text of the next token, commas and colons included, or nil at the end or after an error.
// The slice lies in s's buffer, has no spare capacity, and is valid until the next call of Next or Reset.
func (s *Scanner) Next() []byte { return s.stream.Next() }

// Err returns nil after a clean end. Otherwise it returns why Next returned nil: a [SyntaxError],
// [io.ErrUnexpectedEOF] for a token that is cut short, or the reader's error.
func (s *Scanner) Err() error { return s.stream.Err() }

// Offset returns the offset in the stream just after the last token. Once Next has returned nil,
// it is the offset of the token that failed, or of the stream's end.
func (s *Scanner) Offset() int64 { return s.stream.Offset() }

// Reset makes s read from r as a new Scanner would, but keeps its buffer. The zero Scanner is ready for it.
func (s *Scanner) Reset(r io.Reader) { s.stream.Reset(r) }

// AppendUnquote appends the value of a string token to dst. Invalid UTF-8 and half a surrogate pair
// become U+FFFD, as in decoding. If token is not exactly one JSON string, it returns dst and an error.
//
// With token[:0] as dst it works in place, and allocates only where the repairs of invalid UTF-8
// would overtake the input.
func AppendUnquote(dst, token []byte) ([]byte, error) {
	if len(token) == 0 || token[0] != '"' || text.End(token, 1) != len(token) {
		return dst, std.NotAString(token)
	}
	return text.AppendOverlapping(dst, token[1:]), nil
}
