package stream

import (
	"io"
	"strings"

	"github.com/briskjson/json/internal/kernel"
)

// A Scanner splits a stream into tokens, and checks each of them but not their order.
type Scanner struct {
	batch batch
	framer
	err error
}

// Init prepares a zero Scanner, with a buffer of the caller's unless that has no capacity.
func (s *Scanner) Init(r io.Reader, buf []byte) { s.init(r, buf) }

// Reset starts on a new stream with the same buffer.
func (s *Scanner) Reset(r io.Reader) {
	s.reset(r)
	s.batch.reset()
	s.err = nil
}

// Next returns the next token, or nil at the end or after an error.
func (s *Scanner) Next() []byte {
	if s.batch.next < s.batch.count {
		return s.batch.pop()
	}
	return s.read()
}

// Err returns why Next returned nil, or nil for a clean end.
func (s *Scanner) Err() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// Offset returns the offset after the last token, or the one that was reached when Next returned nil.
func (s *Scanner) Offset() int64 {
	if s.batch.next > 0 {
		return s.base + int64(s.batch.end())
	}
	return s.offset()
}

func (s *Scanner) read() []byte {
	if s.err != nil {
		return nil
	}
	s.markExposed()
	if s.batch.next > 0 {
		s.pos = s.batch.end()
	}
	if room, ok := s.batch.prepare(&s.window); ok {
		read, count := kernel.Lex(s.batch.text, s.batch.spans, room)
		if s.batch.accept(&s.window, read, count) {
			return s.batch.pop()
		}
	}
	var end int
	end, s.err = s.measure()
	if s.err != nil {
		return nil
	}
	return s.take(0, end)
}

// measure moves to the next token and returns its length.
func (s *Scanner) measure() (int, error) {
	c, err := s.nextByte()
	switch {
	case err != nil:
		return 0, err
	case c|0x20 == '{', c|0x20 == '}', c == ',', c == ':':
		return 1, nil
	}
	end, err := s.frameScalar(0, false)
	token := s.unread()
	switch {
	case err == io.EOF:
		return 0, io.ErrUnexpectedEOF
	case err == errSyntax:
		return 0, s.standardSyntaxError(s.validator.StandIn(token[:end]), end)
	case err == nil && c <= '9' && c != '"' && end < len(token) && !endsNumber(token[end]):
		return 0, s.standardSyntaxError(`""`, end) // Text such as 01 or 1-2 is one bad token, not two good ones.
	}
	return end, err
}

func endsNumber(c byte) bool { return strings.IndexByte(",]} \n\r\t:[{\"", c) >= 0 }
