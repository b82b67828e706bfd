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
	var v scan.Validator
	v.Reset(options.StandardDepth)
	for {
		unread := w.Unread()
		if v.Depth() == 0 { // The value has not begun.
			end = scan.Blanks(unread, end)
			if end < len(unread) && !scan.IsOpener(unread[end]) {
				return 0
			}
		}
		n, status := v.Scan(unread[end:])
		end += n
		if status == scan.Done {
			return end
		}
		if status == scan.Bad || !w.Fill() {
			return 0
		}
	}
}
