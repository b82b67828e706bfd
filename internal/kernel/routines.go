//go:build (amd64 || arm64) && !purego

package kernel

// Grammar checks JSON from a point between two tokens inside a container. last is the punctuation
// before data: ',', ':', '[' for either opener or ']' for a finished value. kinds is the stack of open
// containers, innermost in bit 0 (1 for an object) below a sentinel bit; a container may open only while
// kinds is below ceiling, a power of two of at most 1<<62.
//
// data[:read] is valid, is empty or ends with punctuation, and leaves the stack kindsAfter. Grammar stops at
// the bracket that empties the stack, or before the first block that has an error, goes too deep, or lacks
// Lookahead bytes after it.
//
//go:noescape
func Grammar(data []byte, last byte, kinds, ceiling uint64) (read int, kindsAfter uint64)

// Tokens is Grammar that also lists each token but commas and colons. It stops before a block once
// fewer than BlockSize of its room for them is left; BlockSize <= room <= MaxSpans. Some of the count
// tokens may lie beyond read: see Spans.Within.
//
//go:noescape
func Tokens(data []byte, last byte, kinds, ceiling uint64, out *Spans, room int) (read, count int, kindsAfter uint64)

// Names is Tokens that lists only names and braces. A name's span runs from its first quote up to its colon,
// and a brace's is empty.
//
//go:noescape
func Names(data []byte, last byte, kinds, ceiling uint64, out *Spans, room int) (read, count int, kindsAfter uint64)

// Lex is Tokens from any point between two tokens, without a check of their order. It lists commas
// and colons too.
//
//go:noescape
func Lex(data []byte, out *Spans, room int) (read, count int)

// Skim passes whole blocks by their strings and brackets alone, from depth levels inside a container. It stops
// before that container's closer or before the last of so many of its commas, and returns the state there.
// within has bit 0 set after a backslash that escapes, and bit 1 in a string. depth and commas are positive.
//
//go:noescape
func Skim(data []byte, depth, commas int, within uint64) (read, depthAfter, commasAfter int, withinAfter uint64)

// SkimMembers is Skim inside an object, to its closer or to any comma but those that it can rule out. Behind such a
// comma stand blanks, a name of plain ASCII and at once its colon, and the name has another size or another last byte.
//
//go:noescape
func SkimMembers(data []byte, size int, last byte, depth int, within uint64) (read, depthAfter int, withinAfter uint64)

// SkipString checks a string from a point inside it that is not within an escape, and returns a later
// such point: at best that of the closing quote. It reads whole blocks only.
//
//go:noescape
func SkipString(data []byte) (read int)

// Verbatim reports whether src is valid UTF-8 without a backslash. Invariant: 0 < len(src) <= MaxRun.
//
//go:noescape
func Verbatim(src []byte) (ok bool)

// ValidUTF8 is Verbatim that allows backslashes.
//
//go:noescape
func ValidUTF8(src []byte) (ok bool)

// Unquote decodes a string from a character boundary to a later one, or through its closing quote.
// It may overwrite all of dst.
//
//go:noescape
func Unquote(dst, src []byte) (read, written int, closed bool)

// Quote escapes src up to a character boundary, at best its end. It may overwrite all of dst.
//
//go:noescape
func Quote(dst []byte, src string, escapeHTML bool) (read, written int)

// EncodeBase64 writes the standard base64 of data[:read], a multiple of three bytes, and nothing else.
// Invariant: dst has room for that of all data.
//
//go:noescape
func EncodeBase64(dst, data []byte) (read int)

// DecodeBase64 is the reverse. It stops before the first vector with a byte outside the alphabet, padding included.
// Invariant: dst has room for three bytes for every four of data.
//
//go:noescape
func DecodeBase64(dst, data []byte) (read int)

// Tidy passes the whole blocks of valid JSON that have no blank outside strings, none of <, > and &, and no end of
// a character whose first and third bytes are those of U+2028 or U+2029. data starts outside a string.
//
//go:noescape
func Tidy(data []byte) (read int)

// SkipPlain passes whole blocks of text without comments and trailing commas, and checks nothing else. data starts
// outside a string. It stops at a line feed inside a string, and outside strings at a slash, at a backslash, and at
// a closing bracket that has only blanks between it and a comma. It may stop at other closing brackets too.
// within is as for Skim, but need not tell of a backslash before a line feed.
//
//go:noescape
func SkipPlain(data []byte) (read int, within uint64)
