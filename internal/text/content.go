package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// Content returns the text of the checked string data[:end]. The rest of data only gives wide loads room.
// The text lies in data, without spare capacity, unless it had to be copied to unescape or repair it.
func Content(data []byte, end int) (content []byte, copied bool) {
	// The first special byte of a plain string is its closing quote.
	i := 1
	for ; i < longString && len(data)-i >= 8; i += 8 {
		if marks := Special(layout.Load64(data, i)); marks != 0 {
			if i += firstByte(marks); i == end-1 {
				return data[1:i:i], false
			}
			break
		}
	}
	return contentFrom(data, i, end)
}

// longString is the length from which whole vectors are faster than words.
const longString = 48

// contentFrom is Content for a string that is plain before data[i].
func contentFrom(data []byte, i, end int) (content []byte, copied bool) {
	if end < 2 || end > len(data) {
		return nil, false
	}
	// A string that has been cut out ends in part of a word.
	for last := min(i+8, end-1); i < last && data[i] < utf8.RuneSelf && data[i] != '\\'; {
		i++
	}
	if i >= end-1 || isVerbatimFrom(data, i, end) {
		return data[1 : end-1 : end-1], false
	}
	content, _, _ = AppendUnquoted(make([]byte, 0, end), data[1:])
	return content[:len(content):len(content)], true
}

// isVerbatimFrom is isVerbatim for the rest of the string data[:end]. The kernel's unquoting is the fastest check
// of UTF-8: it stops at a fault, and every escape makes its output shorter than its input.
func isVerbatimFrom(data []byte, i, end int) bool {
	if data[i] == '\\' {
		return false
	}
	if kernel.Vector() && end-i > 8 {
		var discarded [512]byte
		for {
			read, written, closed := kernel.Unquote(discarded[:], data[i:])
			if closed || read > written {
				return closed && read == written+len(`"`)
			}
			if i += read; read == 0 || i >= end {
				break
			}
		}
	}
	return isVerbatim(data[min(i, end-1) : end-1])
}

// isVerbatim reports whether the inside of a string is its own text.
func isVerbatim(inside []byte) bool {
	return bytes.IndexByte(inside, '\\') < 0 && utf8.Valid(inside)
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
	if isVerbatim(inside) {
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
