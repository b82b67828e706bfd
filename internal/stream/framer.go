package stream

import (
	"errors"
	"io"

	"github.com/briskjson/json/internal/scan"
)

// A framer finds the end of a value in a window, reading until it is whole.
type framer struct {
	window
	validator scan.Validator
	limit     int // the most bytes of one value to read, or 0
}

// These say why a framer stopped. They never leave the package.
var (
	errSyntax   = errors.New("invalid JSON")
	errTooLarge = errors.New("value too large")
)

// frame reads and checks the value that starts n bytes after pos, and returns the distance of its end.
// With errSyntax, it returns the distance of the bad byte.
func (f *framer) frame(n, maxDepth int) (end int, err error) {
	return f.frameUpTo(n, maxDepth, f.limit)
}

// frameUpTo is frame that gives up with errTooLarge beyond the distance limit, unless that is 0.
func (f *framer) frameUpTo(n, maxDepth, limit int) (end int, err error) {
	f.validator.Reset(maxDepth)
	for {
		scanned, status := f.validator.Scan(f.buf[f.pos+n:])
		switch n += scanned; {
		case limit > 0 && n > limit:
			return n, errTooLarge
		case status == scan.Done:
			return n, nil
		case status == scan.Bad:
			return n, errSyntax
		}
		if err := f.fill(); err != nil {
			if err == io.EOF && f.validator.Finish() {
				return n, nil
			}
			return n, err
		}
	}
}

// frameScalar is frame for a string, a number or a literal, which is mostly in the window already.
func (f *framer) frameScalar(n int) (end int, err error) {
	if end = scan.Value(f.buf, f.pos+n, 0); 0 < end && end < len(f.buf) && f.limit == 0 {
		return end - f.pos, nil
	}
	return f.frame(n, 0)
}
