package stream

import (
	"errors"
	"io"

	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A framer finds the end of a value in a window, reading until it is whole.
type framer struct {
	window
	validator scan.Validator
	limit     int   // No more bytes of one value are read. Zero stands for no limit.
	lastSize  int32 // of the last value that was framed or attempted, up to maxAttempted+1
	accepted  int64 // The grammar has accepted the text up to this offset, also where the value has then failed.

	mayAbridge bool
	abridged   abridgement
}

// These errors say why a framer stopped. They never leave the package.
var (
	errSyntax    = errors.New("invalid JSON")
	errTooLarge  = errors.New("value too large")
	errCutNumber = errors.New("input ends in a number")
)

// frame reads and checks the value that starts n bytes after pos, and returns the distance of its end.
// With errSyntax, it returns the distance of the bad byte. For refuseCut, see readOn.
func (f *framer) frame(n, maxDepth int, refuseCut bool) (end int, err error) {
	return f.frameUpTo(n, maxDepth, f.limit, refuseCut)
}

// frameUpTo is frame that gives up with errTooLarge beyond the distance limit, unless that is 0.
func (f *framer) frameUpTo(n, maxDepth, limit int, refuseCut bool) (end int, err error) {
	f.validator.Reset(maxDepth)
	for {
		scanned, status := f.validator.Scan(f.buf[f.pos+n:])
		n += scanned
		switch {
		case limit > 0 && n+f.abridged.missing > limit:
			f.accepted = f.offset() + int64(limit)
			return n + f.restore(), errTooLarge
		case status == scan.Done:
			f.lastSize = int32(min(n, maxAttempted+1))
			return n, nil
		case status == scan.Bad:
			n += f.restore()
			f.accepted = f.offset() + int64(n)
			return n, errSyntax
		case f.mayAbridge && n >= text.Huge && n == cap(f.buf):
			n -= f.abridge()
		}
		if ended, err := f.readOn(refuseCut); ended || err != nil {
			n += f.restore()
			f.accepted = f.offset() + int64(n)
			return n, err
		}
	}
}

// readOn reads once more for a validator that has seen all bytes of the window, and reports whether the value
// has ended with those bytes. Only a number can end so. If it is the end of the input that ends it, digits
// may be missing, and with refuseCut that is errCutNumber.
func (f *framer) readOn(refuseCut bool) (ended bool, err error) {
	switch err = f.read(); {
	case err == rules.ErrEndOfNumber:
		return f.validator.Finish(), nil
	case err != io.EOF || !f.validator.Finish():
		return false, err
	case refuseCut:
		return false, errCutNumber
	}
	return true, nil
}

// frameScalar is frame for a string, a number or a literal, which is mostly in the window already.
func (f *framer) frameScalar(n int, refuseCut bool) (end int, err error) {
	if end = scan.Value(f.buf, f.pos+n, 0); 0 < end && end < len(f.buf) && f.limit == 0 {
		return end - f.pos, nil
	}
	return f.frame(n, 0, refuseCut)
}
