package decode

import (
	"bytes"
	"encoding/base64"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// decodeBytes reads a slice of bytes from base64, or from an array like any other slice.
func decodeBytes(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peek(d.data, i) != '"' {
		return decodeSlice(d, p, i, dst)
	}
	place := layout.At[[]byte](dst)
	// Text that is all base64, without the line breaks that decoding passes over, is a valid string as it stands.
	rest := d.data[i+1:]
	if size := bytes.IndexByte(rest, '"'); size > 0 && bytes.IndexByte(rest[:size], '\\') < 0 {
		end := i + size + len(`""`)
		if decoded, err := d.fromBase64(*place, rest[:size], end); err == nil && base64.StdEncoding.EncodedLen(len(decoded)) == size {
			*place = decoded
			return end
		}
	}
	encoded, end := d.unquote(i)
	if end < 0 {
		return stop
	}
	switch decoded, err := d.fromBase64(*place, encoded, end); {
	case err == nil:
		*place = decoded
	case dialect.V2:
		d.saveTypeError(i, "string", p.typ, end, err)
	default:
		d.save(i, err)
	}
	return end
}

// fromBase64 decodes a value that ends at index end. V2 writes over the old slice if that has room.
func (d *decoder) fromBase64(old, encoded []byte, end int) ([]byte, error) {
	size := text.Base64Size(encoded)
	var into []byte
	switch {
	case dialect.V2 && old != nil && cap(old) >= size:
		into = old[:size]
	case size > 0 && d.reserveText(size, min(end, d.inputEnd)):
		into = d.takeBytes(size)
	default:
		into = make([]byte, size)
	}
	n, err := text.DecodeBase64(into, encoded)
	return into[:n], err
}
