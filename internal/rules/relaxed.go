package rules

import (
	"bytes"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// A blanker turns comments and trailing commas into as many spaces, in text that may arrive in pieces.
//
// It never walks through the text. It lets the vector code of package bytes find the few bytes that can matter,
// which are slashes (relaxed_comments.go) and closing brackets, and asks only for those whether they lie in a
// string (relaxed_search.go). A piece is small enough to stay in the cache for these searches.
//
// A comma or a slash near the end of a piece can be judged only by what follows. It is then undecided:
// it is replaced by a space at once, and restored if it turns out to belong to the text. The slash of a /* stays
// undecided until the comment is closed, so that the grammar refuses a comment that never is.
type blanker struct {
	state      blankerState
	afterValue bool // A comma at the start of the next piece would follow a value.

	comma, slash int // These are the indexes of the undecided bytes, or -1.

	onHiddenLine func(next int) // Unless it is nil, it gets the index after each line that ends inside a /* comment.
}

// A blankerState says what the end of a piece lies in.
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

// pieceSize is the most text that a blanker is given at a time.
const pieceSize = 32 << 10

func newBlanker() blanker { return blanker{comma: -1, slash: -1} }

// Relax returns a document with spaces in place of a byte order mark, comments and trailing commas.
// The result is a copy, or data itself if that is plain JSON.
func Relax(data []byte) []byte {
	// What the grammar accepts needs no blanking, and the grammar's kernel is the fastest way to pass it.
	var v scan.Validator
	v.Reset(options.StandardDepth)
	accepted, status := v.Scan(data)
	if status != scan.Bad && scan.Blanks(data, accepted) == len(data) {
		return data
	}
	b := newBlanker()
	from := b.startAfter(data, accepted)
	data = bytes.Clone(data)
	blankMark(data)
	for ; from < len(data); from += pieceSize {
		b.blank(data[:min(from+pieceSize, len(data))], from)
	}
	b.restore(data)
	return data
}

// startAfter prepares a new blanker to pass over data[:accepted], which is the start of valid JSON,
// and returns the index at which it has to begin.
func (b *blanker) startAfter(data []byte, accepted int) int {
	last := lastNonBlank(data, 0, accepted)
	if last < 0 || new(stringFinder).covers(data, accepted) {
		return 0
	}
	if data[last] == ',' {
		b.afterValue = true
		return last
	}
	b.afterValue = !expectsValue(data[last])
	return accepted
}

func blankMark(data []byte) {
	if bytes.HasPrefix(data, []byte(ByteOrderMark)) {
		copy(data, "   ")
	}
}

// blank handles the piece data[from:]. The bytes before it have been handled, and include the undecided ones.
func (b *blanker) blank(data []byte, from int) {
	if b.state == inEscape && from < len(data) {
		if b.state = inString; data[from] != '\n' {
			from++
		}
	}
	if b.state == inString {
		from, b.state = stringEnd(data, from)
	}
	if from < len(data) {
		b.blankComments(data, from)
		b.blankCommas(data, from)
	}
}

// blankCommas blanks the trailing commas of a piece that starts outside a string and has no comments left.
func (b *blanker) blankCommas(data []byte, from int) {
	if b.comma >= 0 {
		next := scan.Blanks(data, from)
		if next == len(data) {
			return
		}
		if data[next] != ']' && data[next] != '}' {
			data[b.comma] = ','
		}
		b.comma = -1
	}
	for _, closer := range [...]byte{']', '}'} {
		finder := stringFinder{next: from}
		for i := indexFrom(data, from, closer); i < len(data); i = indexFrom(data, max(i+1, finder.next), closer) {
			if last := lastNonBlank(data, from, i); last >= from && data[last] == ',' && b.isCommaAfterValue(data, from, last, &finder) {
				data[last] = ' '
			}
		}
	}
	if b.state == inString || b.state == inEscape {
		b.afterValue = true
		return
	}
	last := lastNonBlank(data, from, len(data))
	if last >= from && data[last] == ',' && b.isCommaAfterValue(data, from, last, &stringFinder{next: from}) {
		b.comma, data[last], b.afterValue = last, ' ', false
		return
	}
	b.afterValue = b.followsValue(data, from, len(data), &stringFinder{next: from})
}

// isCommaAfterValue reports whether the comma at data[i] is outside strings and follows a value.
// Only such a comma can be a trailing one: that of [,] is left for the grammar to refuse.
func (b *blanker) isCommaAfterValue(data []byte, from, i int, finder *stringFinder) bool {
	return b.followsValue(data, from, i, finder) && !finder.covers(data, i)
}

// followsValue reports whether the last token before data[i] can end a value. A stray slash is no token.
func (b *blanker) followsValue(data []byte, from, i int, finder *stringFinder) bool {
	last := lastNonBlank(data, from, i)
	for last >= from && data[last] == '/' {
		last = lastNonBlank(data, from, last)
	}
	if last < from {
		return b.afterValue
	}
	return !expectsValue(data[last]) || finder.covers(data, last)
}

// expectsValue reports whether c is punctuation after which a value or a name is due.
func expectsValue(c byte) bool { return c == ',' || c == ':' || c == '[' || c == '{' }

// restore puts back the undecided bytes.
func (b *blanker) restore(data []byte) {
	if b.comma >= 0 {
		data[b.comma], b.comma = ',', -1
	}
	if b.slash >= 0 {
		data[b.slash], b.slash = '/', -1
	}
}
