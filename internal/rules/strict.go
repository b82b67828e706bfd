package rules

import (
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// A checker looks for duplicate names and invalid Unicode in text that arrives in pieces. It knows only
// strings, brackets and commas. What it says about text after a syntax error does not matter, since
// the grammar stops there first.
type checker struct {
	rules  *Rules
	offset int64 // of the next piece

	inString bool
	start    int64 // of the string

	partial    [utf8.UTFMax]byte // a character that the end of a piece has cut
	partialLen int
	escape     int  // the bytes read of an escape, or 0
	unit       rune // the digits read of a \u escape
	needsLow   bool // the last character was the escape of a high surrogate

	names      nameSets
	nameDue    bool
	inName     bool
	quotedName []byte
}

// feed returns the length of the piece, or the index of the byte at which a rule is broken.
func (c *checker) feed(piece []byte) (int, *fault.Placed) {
	for i := 0; i < len(piece); {
		if !c.inString {
			i = c.passPunctuation(piece, i)
			continue
		}
		end, ok := c.passString(piece, i)
		if !ok {
			return end, &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w in a string", fault.ErrInvalidUTF8)}
		}
		if c.inName {
			if err := c.extendName(piece[i:end]); err != nil {
				return end - 1, err
			}
		}
		i = end
	}
	c.offset += int64(len(piece))
	return len(piece), nil
}

// passPunctuation returns the index after the next opening quote, or the piece's length.
func (c *checker) passPunctuation(piece []byte, i int) int {
	tracksNames := c.rules.RejectDuplicateNames
	for ; i < len(piece); i++ {
		switch b := piece[i]; {
		case b == '"':
			c.inString, c.inName, c.nameDue, c.start = true, c.nameDue, false, c.offset+int64(i)
			c.quotedName = c.quotedName[:0]
			return i + 1
		case !tracksNames:
		case b == '{', b == '[':
			c.nameDue = b == '{'
			c.names.open(c.nameDue)
		case b == '}', b == ']':
			c.nameDue = false
			c.names.close()
		case b == ',':
			c.nameDue = c.names.inObject()
		}
	}
	return i
}

// passString returns the index after the closing quote, or the piece's length.
func (c *checker) passString(piece []byte, i int) (end int, ok bool) {
	strict := c.rules.RejectInvalidUTF8
	for ; i < len(piece); i++ {
		if c.escape == 0 && c.partialLen == 0 && !c.needsLow {
			for i+8 < len(piece) && text.Special(layout.Load64(piece, i)) == 0 {
				i += 8
			}
		}
		switch b := piece[i]; {
		case c.escape > 0:
			if !c.passEscape(b) && strict {
				return i, false
			}
		case strict && c.needsLow && b != '\\':
			return i, false
		case strict && (b >= utf8.RuneSelf || c.partialLen > 0):
			if r, size := utf8.DecodeRune(piece[i:]); c.partialLen == 0 && (r != utf8.RuneError || size > 1) {
				i += size - 1
			} else if !c.passPartial(b) {
				return i, false
			}
		case b == '\\':
			c.escape = 1
		case b == '"':
			c.inString, c.needsLow = false, false
			return i + 1, true
		}
	}
	return i, true
}

// passPartial adds a byte to a character that is cut or invalid, and reports whether it can still be valid.
func (c *checker) passPartial(b byte) bool {
	c.partial[c.partialLen] = b
	c.partialLen++
	if !utf8.FullRune(c.partial[:c.partialLen]) {
		return true
	}
	valid := utf8.Valid(c.partial[:c.partialLen])
	c.partialLen = 0
	return valid
}

// passEscape adds a byte to an escape, and reports whether the surrogates so far can be pairs.
func (c *checker) passEscape(b byte) bool {
	const unitLength = len(`\u0000`)
	c.escape++
	switch {
	case c.escape == 2 && b == 'u':
		c.unit = 0
		return true
	case c.escape == 2:
		c.escape = 0
		return !c.needsLow
	}
	c.unit = c.unit<<4 | rune(b&0xF+9*(b>>6&1))
	if c.escape < unitLength {
		return true
	}
	isLow := utf16.IsSurrogate(c.unit) && c.unit >= 0xDC00
	paired := isLow == c.needsLow
	c.escape, c.needsLow = 0, utf16.IsSurrogate(c.unit) && !isLow
	return paired
}

// extendName adds to the text of a name, and enters the name in its object once it is whole.
func (c *checker) extendName(part []byte) *fault.Placed {
	if limit := c.rules.MaxValueSize; limit > 0 && c.names.size()+len(c.quotedName)+len(part) > limit {
		return &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w: the names kept to find duplicates are larger than MaxValueSize (%d bytes)", fault.ErrLimit, limit)}
	}
	if c.inString || len(c.quotedName) > 0 {
		c.quotedName = append(c.quotedName, part...)
		part = c.quotedName
	}
	if c.inString {
		return nil
	}
	if name, isNew := c.names.add(part); !isNew {
		return &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w %.200q", fault.ErrDuplicateName, name)}
	}
	return nil
}

// A strictReader passes its source on up to the byte that breaks a rule, and then fails for good.
type strictReader struct {
	source  io.Reader
	checker checker
	err     error
}

func (r *strictReader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	n, err := r.source.Read(p)
	if good, broken := r.checker.feed(p[:n]); broken != nil {
		r.err = broken
		return good, broken
	}
	return n, err
}
