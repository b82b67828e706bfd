package rules

import (
	"bytes"

	"github.com/briskjson/json/internal/scan"
)

// A blanker turns comments and trailing commas into as many spaces, in text that may arrive in pieces.
//
// It makes one pass. The kernel carries it over plain text to the next byte that may matter (relaxed_plain.go),
// and comments are blanked by words (relaxed_comments.go).
//
// A comma or a slash can be judged only by what follows it, and is undecided until then. The slash of a /* stays
// undecided until the comment is closed, so that the grammar refuses a comment that never is. An undecided slash
// is replaced by a space at once, and restored if it turns out to start no comment.
type blanker struct {
	state      blankerState
	afterValue bool // A comma here would follow a value. Only such a comma can be a trailing one.
	hasRefused bool // A // comment has had a character at which only some readers end it.
	readOnly   bool // The text is still the caller's, and has to be copied before its first change.

	comma, slash int // These are the indexes of the undecided bytes, or -1.

	onHiddenLine func(next int) // Unless it is nil, it gets the index after each line that ends inside a /* comment.
}

// A blankerState says what the next byte lies in.
type blankerState uint8

const (
	betweenTokens blankerState = iota
	inString
	inEscape
	afterSlash
	inLineComment
	inBlockComment
	afterStar
)

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\ufeff"

func newBlanker() blanker { return blanker{comma: -1, slash: -1} }

// Relax returns a document with spaces in place of a byte order mark, comments and trailing commas.
// The result is a copy, or data itself if there is nothing to blank.
func Relax(data []byte) []byte {
	b := newBlanker()
	data = b.blankFromStart(data)
	b.keepUndecided(data)
	return data
}

// relaxPrefix is Relax for the start of a document. What may still become a comment or a byte order mark
// counts as one, and isOpen reports that it needs more text to be valid.
func relaxPrefix(data []byte) (relaxed []byte, isOpen bool) {
	if len(data) < len(ByteOrderMark) && string(data) == ByteOrderMark[:len(data)] {
		return nil, true
	}
	b := newBlanker()
	data = b.blankFromStart(data)
	return data, b.slash >= 0
}

// blankFromStart handles the first piece of the caller's text, and returns it or its copy.
func (b *blanker) blankFromStart(data []byte) []byte {
	b.readOnly = true
	if bytes.HasPrefix(data, []byte(ByteOrderMark)) {
		data = b.writable(data)
		blankMark(data)
	}
	return b.blank(data, 0)
}

// writable returns data, or a copy if it must not be changed.
func (b *blanker) writable(data []byte) []byte {
	if b.readOnly {
		b.readOnly = false
		return bytes.Clone(data)
	}
	return data
}

func blankMark(data []byte) {
	if bytes.HasPrefix(data, []byte(ByteOrderMark)) {
		copy(data, "   ")
	}
}

// blank handles the piece data[i:], and returns data or its copy. The bytes before the piece have been handled,
// and include the undecided ones. A piece must not end inside a character of a // comment, unless it is the last.
func (b *blanker) blank(data []byte, i int) []byte {
	for i < len(data) {
		switch c := data[i]; {
		case b.state == inString, b.state == inEscape:
			i = b.finishString(data, i)
		case b.state != betweenTokens:
			i = b.finishComment(data, i)
		case c == '/':
			data = b.writable(data)
			b.state, b.slash, data[i] = afterSlash, i, ' '
			i++
		case b.comma < 0:
			i = b.passPlain(data, i)
		case c == ']', c == '}':
			data = b.writable(data)
			b.blankComma(data)
		default:
			if next := scan.Blanks(data, i); next > i {
				i = next
			} else {
				b.keepUndecided(data)
			}
		}
	}
	return data
}

// passPlain passes the plain text from data[from] on, and notes how it ends.
func (b *blanker) passPlain(data []byte, from int) (end int) {
	end, b.state = plainEnd(data, from)
	if b.state != betweenTokens {
		b.afterValue = true
		return end
	}
	last := lastNonBlank(data, from, end)
	if last < from {
		return end
	}
	if data[last] == ',' {
		if before := lastNonBlank(data, from, last); before < from && b.afterValue || before >= from && !expectsValue(data[before]) {
			b.comma = last
		}
	}
	b.afterValue = !expectsValue(data[last])
	return end
}

// expectsValue reports whether c is punctuation after which a value or a name is due.
func expectsValue(c byte) bool { return c == ',' || c == ':' || c == '[' || c == '{' }

// blankComma removes the undecided comma. One that was postponed has no byte in the text.
func (b *blanker) blankComma(data []byte) {
	if data[b.comma] == ',' {
		data[b.comma] = ' '
	}
	b.comma = -1
}

// keepUndecided decides that the undecided bytes belong to the text.
func (b *blanker) keepUndecided(data []byte) {
	if b.comma >= 0 && data[b.comma] != ',' { // It was postponed.
		data[b.comma] = ','
	}
	if b.slash >= 0 {
		data[b.slash] = '/'
	}
	b.comma, b.slash = -1, -1
}
