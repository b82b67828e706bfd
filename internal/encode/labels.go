package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// A label is the fixed text before a value, such as `,"name":`, padded so that two stores write it.
type label [labelSize]byte

const labelSize = 32

// set stores s and returns its width, or 0 if it does not fit. Invariant: cap(s) >= labelSize.
func (l *label) set(s []byte) int {
	if len(s) > labelSize {
		return 0
	}
	*l = label(s[:labelSize])
	return len(s)
}

// store writes all of l at offset i of b's array, which has room for it.
func (l *label) store(b []byte, i int) { layout.Store32Bytes(b, i, (*[labelSize]byte)(l)) }

// put appends the first width bytes of l. Invariant: b has labelSize bytes of spare capacity.
func (l *label) put(b []byte, width int) []byte {
	l.store(b, len(b))
	return b[:len(b)+width]
}

// appendLabel appends a name, with the byte before it and the colon.
func appendLabel(b []byte, before byte, name string, q *text.Quoter) []byte {
	return append(appendString(append(b, before), name, q), ':')
}

// separate returns the byte that goes before the next member of the object that b ends in. For the first
// member that is the opening brace, which it takes off b. No value ends in one, so there is no doubt.
func separate(b []byte) (rest []byte, before byte) {
	if last := len(b) - 1; b[last] == '{' {
		return b[:last], '{'
	}
	return b, ','
}
