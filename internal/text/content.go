package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// Content returns the text of the checked string data[:end]. The rest of data only gives wide loads room.
// The text lies in data, without spare capacity, unless it had to be copied to unescape or repair it.
func Content(data []byte, end int) (content []byte, copied bool) {
	return (*Arena)(nil).Content(data, end)
}

// Content is the function Content, with any copy in a if that has room. Such a copy lives until the next Reset.
func (a *Arena) Content(data []byte, end int) (content []byte, copied bool) {
	// The first special byte of a plain string is its closing quote.
	i := 1
	for ; i < longString && len(data)-i >= 8; i += 8 {
		if marks := Special(layout.Load64(data, i)); marks != 0 {
			i += firstByte(marks)
			if i == end-1 {
				return data[1:i:i], false
			}
			break
		}
	}
	return a.contentFrom(data, i, end)
}

// Copy returns the text of the checked string data[:end] in memory of its own, with little to spare.
func Copy(data []byte, end int) string {
	content, copied := Content(data, end)
	if copied && len(content) <= end && end-len(content) <= maxSpare { // It lies in the end bytes that were allocated first.
		return layout.String(content)
	}
	return string(content)
}

// Fitted turns a whole allocation that nothing else refers to into a string, by a copy if it has much to spare.
func Fitted(own []byte) string {
	if cap(own)-len(own) > maxSpare {
		return string(own)
	}
	return layout.String(own)
}

// maxSpare leaves half of what a kept string may keep alive to the allocator's rounding.
const maxSpare = options.MaxKeptBesides / 2

// longString is the length from which whole vectors are faster than words.
const longString = 48

// contentFrom is Content for a string that is plain before data[i].
func (a *Arena) contentFrom(data []byte, i, end int) (content []byte, copied bool) {
	if end < 2 || end > len(data) {
		return nil, false
	}
	// A string that has been cut out ends in part of a word.
	for last := min(i+8, end-1); i < last && data[i] < utf8.RuneSelf && data[i] != '\\'; {
		i++
	}
	if i >= end-1 || data[i] != '\\' && IsVerbatim(data[i:end-1]) {
		return data[1 : end-1 : end-1], false
	}
	content, _, _ = AppendUnquoted(a.take(end), data[1:])
	return content[:len(content):len(content)], true
}

// IsVerbatim reports whether the inside of a string is its own text: valid UTF-8 without a backslash.
func IsVerbatim(inside []byte) bool {
	if !kernel.Vector() || len(inside) == 0 {
		return bytes.IndexByte(inside, '\\') < 0 && utf8.Valid(inside)
	}
	for len(inside) > kernel.MaxRun {
		cut := firstRun(inside)
		if !kernel.Verbatim(inside[:cut]) {
			return false
		}
		inside = inside[cut:]
	}
	return kernel.Verbatim(inside)
}

// IsUTF8 is utf8.Valid, and is faster on long text.
func IsUTF8(text []byte) bool {
	if !kernel.Vector() || len(text) == 0 {
		return utf8.Valid(text)
	}
	for len(text) > kernel.MaxRun {
		cut := firstRun(text)
		if !kernel.ValidUTF8(text[:cut]) {
			return false
		}
		text = text[cut:]
	}
	return kernel.ValidUTF8(text)
}

// firstRun returns where to cut a text that is too long for one call of the kernel: before a character.
// If none starts in the few bytes that it looks at, the next part starts with an error.
func firstRun(text []byte) int {
	cut := kernel.MaxRun
	for cut > kernel.MaxRun-utf8.UTFMax && !utf8.RuneStart(text[cut]) {
		cut--
	}
	return cut
}

// Spells reports whether a string, given with its quotes, stands for name. It does not allocate.
// A string with a bad escape spells nothing.
func Spells(quoted []byte, name string) bool {
	inside := quoted[1 : len(quoted)-1]
	for i, c := range inside {
		if c == '\\' || c >= utf8.RuneSelf {
			return spellsDecoded(inside[i:], name[i:])
		}
		if i == len(name) || c != name[i] {
			return false
		}
	}
	return len(inside) == len(name)
}

func spellsDecoded(inside []byte, name string) bool {
	if IsVerbatim(inside) {
		return string(inside) == name
	}
	for len(inside) > 0 {
		var piece [32]byte
		read, written, _ := Unquote(piece[:], inside)
		if read == 0 || written > len(name) || string(piece[:written]) != name[:written] {
			return false
		}
		inside, name = inside[read:], name[written:]
	}
	return name == ""
}
