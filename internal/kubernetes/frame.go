package kubernetes

import (
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// A Window is the buffer of the fork's Decoder. That Decoder keeps its own buffer and its own place among the
// tokens, so its reads, offsets and errors stay what they are.
type Window = interface {
	// Unread returns the bytes that have been read but not consumed.
	Unread() []byte
	// Fill reads once more, and reports whether it has. It does not after a read has failed.
	Fill() bool
}

// Frame reads until w holds its next value, and returns where in Unread that ends. It returns 0 unless the value is
// a valid array or object. The Decoder then looks for itself, in the same bytes.
func Frame(w Window) (end int) {
	for {
		unread := w.Unread()
		if end = scan.Blanks(unread, end); end < len(unread) {
			if !scan.IsOpener(unread[end]) {
				return 0
			}
			break
		}
		if !w.Fill() {
			return 0
		}
	}
	var v scan.Validator
	v.Reset(options.StandardDepth)
	for {
		n, status := v.Scan(w.Unread()[end:])
		end += n
		if status == scan.Done {
			return end
		}
		if status == scan.Bad || !w.Fill() {
			return 0
		}
	}
}
