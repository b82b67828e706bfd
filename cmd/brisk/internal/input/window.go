package input

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
	"unicode/utf8"
)

// A window is the part of the text that is in memory. Offsets count from the start of the text.
type window struct {
	source io.Reader
	buf    []byte
	base   int64 // the offset of buf[0]
	end    int64 // of the whole characters in buf; at most three more bytes follow
	err    error // why nothing more will come
	place  place // at base or later
}

// A place is an offset with the lines before it, and the characters before it in its line.
type place struct{ offset, lines, columns int64 }

// readSize keeps what one read brings in the cache until it has been printed.
const readSize = 128 << 10

func (w *window) text(from, to int64) []byte { return w.buf[from-w.base : to-w.base] }

// fill reads once, and reports whether there may be more to look at.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	if cap(w.buf)-len(w.buf) < readSize {
		w.buf = append(make([]byte, 0, 2*max(len(w.buf), readSize)), w.buf...)
	}
	var n int
	n, w.err = w.source.Read(w.buf[len(w.buf):][:readSize])
	w.buf = w.buf[:len(w.buf)+n]
	whole := len(w.buf)
	for i := max(whole-utf8.UTFMax+1, 0); i < whole && w.err == nil; i++ {
		if !utf8.FullRune(w.buf[i:]) {
			whole = i
		}
	}
	w.end = w.base + int64(whole)
	return true
}

// isWorthDropping reports whether moving the text after offset costs no more than reading what is before it did.
func (w *window) isWorthDropping(offset int64) bool { return offset-w.base > w.end-offset }

// drop forgets the text before offset.
func (w *window) drop(offset int64) {
	if w.place.offset < offset {
		w.locate(offset)
	}
	w.buf = w.buf[:copy(w.buf, w.buf[offset-w.base:])]
	w.base = offset
}

// locate returns the line and column of offset, from 1. Offsets must not go back from call to call.
func (w *window) locate(offset int64) (line, column int64) {
	p := &w.place
	passed := w.text(p.offset, offset)
	if lines := bytes.Count(passed, []byte{'\n'}); lines > 0 {
		p.lines, p.columns = p.lines+int64(lines), 0
		passed = passed[bytes.LastIndexByte(passed, '\n')+1:]
	}
	p.offset, p.columns = offset, p.columns+int64(characters(passed))
	return p.lines + 1, p.columns + 1
}

// characters counts the bytes that start a character, so the counts of pieces add up wherever they are cut.
func characters(text []byte) int {
	n := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		n -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}

// lineAt reads on until it has the line that starts at from, or until limit. It returns that much
// of the line, and the offset after it.
func (w *window) lineAt(from, limit int64) (line []byte, next int64) {
	for searched := from; ; {
		if i := bytes.IndexByte(w.text(searched, w.end), '\n'); i >= 0 {
			next = searched + int64(i) + 1
			return w.text(from, next), next
		}
		if searched = w.end; searched >= limit || !w.fill() {
			return w.text(from, searched), searched
		}
	}
}

// isEnd reports whether the text is known to end at offset.
func (w *window) isEnd(offset int64) bool { return offset == w.end && w.err != nil }
