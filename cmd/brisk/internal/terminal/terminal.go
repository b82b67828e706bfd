// Package terminal has what differs when a person is watching: colour, safe text and a progress bar.
package terminal

import (
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// A Stream is one of the standard files.
type Stream struct {
	*os.File
	IsTerminal bool
	IsDrawable bool // it is a terminal that knows escape sequences
	HasColor   bool
}

// Inspect finds out what f is connected to.
func Inspect(f *os.File) Stream {
	s := Stream{File: f, IsTerminal: term.IsTerminal(int(f.Fd()))}
	s.IsDrawable = s.IsTerminal && f != os.Stdin && enableEscapes(f) && os.Getenv("TERM") != "dumb"
	s.HasColor = s.IsDrawable && os.Getenv("NO_COLOR") == ""
	return s
}

// A Color is the escape sequence that turns it on.
type Color string

// The colours in use, and the sequence that ends one.
const (
	Bold  Color = "\x1b[1m"
	Faint Color = "\x1b[2m"
	Red   Color = "\x1b[1;31m"
	Green Color = "\x1b[32m"
	Blue  Color = "\x1b[1;34m"
	Cyan  Color = "\x1b[36m"
	Plain Color = "\x1b[0m"
)

// Paint returns text in a colour, if s has colours.
func (s Stream) Paint(c Color, text string) string {
	if !s.HasColor || c == "" || text == "" {
		return text
	}
	return string(c) + text + string(Plain)
}

// isUnsafe reports whether a terminal would act on c rather than show it.
func isUnsafe(c rune) bool {
	return unicode.IsControl(c) || c >= 0x2028 && (c <= 0x202E || 0x2066 <= c && c <= 0x2069)
}

// Escape spells out the unsafe characters of text but those in keep, and the bytes that are not UTF-8.
func Escape(text, keep string) string {
	var s strings.Builder
	for len(text) > 0 {
		c, size := utf8.DecodeRuneInString(text)
		switch {
		case c == utf8.RuneError && size == 1:
			fmt.Fprintf(&s, `\x%02x`, text[0])
		case isUnsafe(c) && !strings.ContainsRune(keep, c):
			fmt.Fprintf(&s, `\u%04x`, c)
		default:
			s.WriteString(text[:size])
		}
		text = text[size:]
	}
	return s.String()
}

// Width returns how many cells text takes: two for a wide character, and none for one that only modifies another.
func Width(text string) (cells int) {
	for _, c := range text {
		switch kind := width.LookupRune(c).Kind(); {
		case unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf) && c != softHyphen:
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

// softHyphen is a format character, but terminals show it.
const softHyphen = 0xAD

// Head returns the start of text in at most the given cells, ending with "…" if there is more.
func Head(text string, cells int) string {
	if Width(text) <= cells {
		return text
	}
	for i, c := range text {
		cells -= Width(string(c))
		if cells < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// Tail is Head for the end of text.
func Tail(text string, cells int) string {
	excess := Width(text) - cells
	if excess <= 0 {
		return text
	}
	for i, c := range text {
		if excess < 0 {
			return "…" + text[i:]
		}
		excess -= Width(string(c))
	}
	return "…"
}
