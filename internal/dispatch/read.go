//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"bytes"
	jsonv2 "encoding/json/v2"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/v2bridge"
)

// UnmarshalRead is json/v2's function of that name. The engine needs the whole text, so it gets only one that
// fits into a window. Json/v2 reads any other as a stream. InEngine says which of them has run the call.
func UnmarshalRead(in io.Reader, out any, opts []jsonv2.Options) (inEngine bool, err error) {
	if decoders.usual() == nil || in == nil {
		return false, jsonv2.UnmarshalRead(in, out, opts...)
	}
	var set v2bridge.OptionSet
	set.Add(opts...)
	s := decoders.get(set.Decoding())
	if buffer, ok := in.(*bytes.Buffer); ok { // Json/v2 uses its memory too, and none of its own.
		if s != nil && buffer != nil {
			inEngine, _, err = s.TryUnmarshal(buffer.Bytes(), out, v2bridge.Joined(opts))
		}
		if !inEngine {
			return false, jsonv2.UnmarshalRead(in, out, opts...)
		}
		buffer.Next(buffer.Len())
		return true, err
	}
	limit := window
	if set.ChecksFirst() { // Json/v2 holds all of the input then.
		limit = math.MaxInt
	} else if s == nil || !s.Suits(out) {
		return false, v2bridge.UnmarshalRead(in, out, opts)
	}
	r := readings.Get().(*reading)
	if whole, readErr := r.readDocument(in, limit); !whole {
		err = v2bridge.UnmarshalRead(&replay{r.text, readErr, in}, out, opts)
		r.release()
		return false, err
	}
	return r.decode(s, out, opts)
}

// window is how far UnmarshalRead reads before it decodes anything.
const window = 1 << 20

// A reading is the memory for one document from a reader. While it is pooled, its text is all zeros.
type reading struct {
	text      []byte
	offered   int // the end of the room that the reader has had in text, all of which it may have used
	validator scan.Validator
}

var readings = sync.Pool{New: func() any { return new(reading) }}

// decode decodes the text, with the settings s unless they are nil, and ends the use of r. A user's function may
// keep its argument, so memory that one has seen is not used again.
func (r *reading) decode(s *decode.Settings, out any, opts []jsonv2.Options) (inEngine bool, err error) {
	text, exposed := slices.Clip(r.text), false
	isCopy := len(text) <= cap(r.text)/2 && (s == nil || !s.SuitsAttempt(out)) // That is cheaper than a new buffer.
	if isCopy {
		text = slices.Clip(bytes.Clone(text))
	}
	if s != nil {
		inEngine, exposed, err = s.TryUnmarshal(text, out, v2bridge.Joined(opts))
	}
	if !inEngine {
		exposed, err = true, jsonv2.Unmarshal(text, out, opts...)
	}
	if isCopy || !exposed {
		r.release()
	}
	return inEngine, err
}

// release ends the use of r, of whose text no user's function has seen anything but the reader.
func (r *reading) release() {
	if cap(r.text) <= smallText || len(r.text) >= cap(r.text)/8 && cap(r.text) <= largestText {
		clear(r.text[:r.offered])
		readings.Put(r)
	}
}

// A pooled text is small, or was well used by the last call.
const smallText, largestText = 64 << 10, 16 << 20

// The size of a read doubles whenever the reader has filled one.
const firstRead, largestRead = 4 << 10, 256 << 10

// readDocument reads to the end of in, and reports whether that has given one value. It stops once it has more than
// limit bytes, and at the first piece that breaks the grammar, so that it does not wait for more of a bad input.
// Err is that of the last read.
func (r *reading) readDocument(in io.Reader, limit int) (whole bool, err error) {
	r.text = r.text[:0]
	r.validator.Reset(options.StandardDepth)
	for status, size := scan.More, firstRead; len(r.text) <= limit; {
		if cap(r.text)-len(r.text) < size/8 {
			r.text = slices.Grow(r.text, max(len(r.text), size))
		}
		start := len(r.text)
		r.offered = min(start+size, cap(r.text))
		n, err := in.Read(r.text[start:r.offered])
		if n == size {
			size = min(2*size, largestRead)
		}
		if n == 0 && err != nil { // json/v2 ignores an error that comes with bytes
			return err == io.EOF && (status != scan.More || r.validator.Finish()), err
		}
		r.text = r.text[:start+n]
		if status == scan.More {
			n, status = r.validator.Scan(r.text[start:])
			start += n
		}
		if status == scan.Bad || status != scan.More && scan.Blanks(r.text, start) < len(r.text) {
			break
		}
	}
	return false, nil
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
