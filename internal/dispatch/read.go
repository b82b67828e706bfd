//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"bytes"
	jsonv2 "encoding/json/v2"
	"io"
	"slices"
	"sync"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// UnmarshalRead tries json/v2's function of that name. If it is not done, rest delivers what in would have.
func UnmarshalRead(in io.Reader, out any, opts []jsonv2.Options) (rest io.Reader, done bool, err error) {
	s := decoderFor(opts)
	if s == nil || in == nil || !s.Suits(out) {
		return in, false, nil
	}
	if buffer, ok := in.(*bytes.Buffer); ok {
		if done, err = s.TryUnmarshal(buffer.Bytes(), out, std.Joined(opts)); done {
			buffer.Next(buffer.Len())
		}
		return in, done, err
	}
	r := readings.Get().(*reading)
	whole, readErr := r.readDocument(in)
	if whole {
		done, err = s.TryUnmarshal(r.text, out, std.Joined(opts))
	}
	if !done {
		return &replay{r.text, readErr, in}, false, nil
	}
	if cap(r.text) <= smallText || len(r.text) >= cap(r.text)/8 && cap(r.text) <= largestText {
		readings.Put(r) // as in json/v2, what a method gets is valid only during its call
	}
	return nil, true, err
}

// A reading is the memory for one document from a reader.
type reading struct {
	text      []byte
	validator scan.Validator
}

var readings = sync.Pool{New: func() any { return new(reading) }}

// A pooled text is small, or was well used by the last call.
const smallText, largestText = 64 << 10, 16 << 20

// The size of a read doubles whenever the reader has filled one.
const firstRead, largestRead = 4 << 10, 512 << 10

// readDocument reads to the end of in, and reports whether that has given one value. It stops at the first piece
// that breaks the grammar, so that it does not wait for more of a bad input. Err is that of the last read.
func (r *reading) readDocument(in io.Reader) (whole bool, err error) {
	r.text = r.text[:0]
	r.validator.Reset(options.StandardDepth)
	for status, size := scan.More, firstRead; ; {
		if cap(r.text)-len(r.text) < size {
			r.text = slices.Grow(r.text, max(len(r.text), size))
		}
		start := len(r.text)
		n, err := in.Read(r.text[start : start+size])
		if n == size {
			size = min(2*size, largestRead)
		}
		if n == 0 && err != nil { // json/v2 ignores an error that comes with bytes
			return err == io.EOF && (status != scan.More || r.validator.Finish()), err
		}
		if r.text = r.text[:start+n]; status == scan.More {
			n, status = r.validator.Scan(r.text[start:])
			start += n
		}
		if status == scan.Bad || status != scan.More && scan.Blanks(r.text, start) < len(r.text) {
			return false, nil
		}
	}
}

// A replay delivers the text that has been read, then the error that has followed it, if any, and then the rest.
type replay struct {
	text []byte
	err  error
	rest io.Reader
}

func (r *replay) Read(p []byte) (n int, err error) {
	switch {
	case len(r.text) > 0:
		n = copy(p, r.text)
		r.text = r.text[n:]
	case r.err == io.EOF:
		err = io.EOF
	case r.err != nil:
		err, r.err = r.err, nil
	default:
		return r.rest.Read(p)
	}
	return n, err
}
