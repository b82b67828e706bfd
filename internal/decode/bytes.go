package decode

import (
	"bytes"
	"encoding/base64"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// decodeBytes reads a slice of bytes from base64, or from an array like any other slice.
func decodeBytes(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '"' {
		return decodeSlice(d, p, i, dst)
	}
	place := layout.At[[]byte](dst)
	overwrites := d.flags.Has(options.Base64IntoCapacity) && cap(*place) > 0 // even when it fails, so only encoding/base64 leaves the same bytes
	if !overwrites {
		if decoded, end := d.readBareBase64(i); end > 0 {
			*place = decoded
			return end
		}
	}
	encoded, end := d.unquote(i)
	switch {
	case end < 0 && overwrites:
		return stop
	case end < 0:
		return d.readLongBase64(i+1, place)
	}
	var decoded []byte
	var err error
	if overwrites {
		decoded, err = base64.StdEncoding.AppendDecode((*place)[:0], encoded)
	} else {
		decoded, err = d.fromBase64(encoded, end)
	}
	if err != nil {
		return d.note(fault.Fault{Code: fault.BadBase64, Offset: i, End: end, Type: p.typ, Cause: err})
	}
	*place = decoded
	return end
}

// readBareBase64 decodes the string at i where it stands, or returns stop. Text that is all base64, without
// the line breaks that decoding passes over, needs no other check.
func (d *decoder) readBareBase64(i int) (decoded []byte, end int) {
	encoded, _, closed := bytes.Cut(d.input[i+1:], []byte{'"'})
	if !closed || bytes.IndexByte(encoded, '\\') >= 0 {
		return nil, stop
	}
	end = i + len(encoded) + len(`""`)
	decoded, err := d.fromBase64(encoded, end)
	if err != nil || base64.StdEncoding.EncodedLen(len(decoded)) != len(encoded) {
		return nil, stop
	}
	return decoded, end
}

// fromBase64 decodes a value that ends at index end.
func (d *decoder) fromBase64(encoded []byte, end int) ([]byte, error) {
	into := d.newBytes(text.Base64Size(encoded), end)
	n, err := text.DecodeBase64(into, encoded)
	return into[:n:n], err
}
