package decode

import (
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A stream may move the huge strings out of a value. What is left is invalid JSON, and is decoded as unchecked input.
// Only where a string or base64 has failed to be read are the missing parts looked for. Any other use of such a
// string stops decoding, and so does the check before a user's function. The undo log then restores the target.

// DecodeAbridged is DecodeGrammatical for a value that lacks the given strings. It reports whether that has worked
// without a fault. If not, the target is untouched, no user's function has run, and the whole text is needed.
func (s *Settings) DecodeAbridged(value []byte, missing []text.Long, v any, origin Origin) bool {
	t, dst := s.targetOf(v)
	if t == nil {
		return false
	}
	d := s.newDecoder(value, len(value), false)
	d.origin, d.missing = origin, missing
	if s.Workers > 1 {
		d.startParallel()
	}
	return d.attempt(t, dst) > 0
}

// longAt returns the string whose marker is at index i, and the index after its closing quote. It returns nil
// if there is none or if it is a name, since names are compared by their text.
func (d *decoder) longAt(i int) (long *text.Long, end int) {
	for k := range d.missing {
		if d.missing[k].Offset == d.origin.Offset+int64(i) {
			if end = text.End(d.data, i+1); scan.Peek(d.data, scan.Blanks(d.data, end)) != ':' {
				return &d.missing[k], end
			}
		}
	}
	return nil, stop
}

// readLong is for a string that could not be read at index i.
func (d *decoder) readLong(i int) (s string, end int) {
	long, end := d.longAt(i)
	if long == nil {
		return "", stop
	}
	s, repaired := long.Text(d.data[i+1 : end])
	if repaired && d.rejectsUTF8 {
		return "", stop
	}
	return s, end
}

// readLongBase64 is readLong for bytes.
func (d *decoder) readLongBase64(i int, dst *[]byte) (end int) {
	long, end := d.longAt(i)
	if long == nil {
		return stop
	}
	decoded, ok := long.Base64(d.data[i+1 : end])
	if !ok {
		return stop
	}
	*dst = decoded
	return end
}
