package decode

import (
	"encoding/base64"
	"time"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
)

// This file has the values in strings under options.ExactLiterals and options.Base64ByType. Each function stores
// what is plainly right, and leaves all else to json/v2.

// decodeExactQuoted returns the plan for a number in a string. Tagged says that the option "string" asks for that,
// which json/v2 cannot know unless it is told.
func decodeExactQuoted(tagged bool) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if scan.Peek(d.data, i) != '"' {
			return d.nullOrLeave(p, i, dst, tagged)
		}
		if end := d.storeBareNumber(p, i, dst); end > 0 {
			return end
		}
		if content, end := d.unquote(i); number.Valid(layout.String(content)) && parseNumeric(p.typ, content, dst) {
			return end
		}
		return d.leave(p, i, dst, tagged)
	}
}

// decodeExactNumber returns the plan for a json.Number, which may always stand in a string, and must if it is quoted.
func decodeExactNumber(quoted bool) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if scan.Peek(d.data, i) == '"' {
			if end := number.End(d.data, i+1); scan.Peek(d.data, end) == '"' {
				*layout.At[string](dst) = d.keepString(d.data[i+1:end], end)
				return end + 1
			}
		} else if end := number.End(d.data, i); end > 0 && !quoted {
			*layout.At[string](dst) = d.keepString(d.data[i:end], end)
			return end
		}
		return d.nullOrLeave(p, i, dst, quoted)
	}
}

func decodeExactTime(d *decoder, p *plan, i int, dst layout.Pointer) int {
	t, length := parseTime(d.data[min(i, len(d.data)):])
	end := i + length
	if length == 0 {
		if scan.Peek(d.data, i) != '"' {
			return d.nullOrLeave(p, i, dst, false)
		}
		var content []byte
		if content, end = d.unquote(i); end < 0 || t.UnmarshalText(content) != nil || !isRFC3339(content) {
			return d.leave(p, i, dst, false)
		}
	}
	*layout.At[time.Time](dst) = t
	return end
}

// isRFC3339 reports whether a text that package time has parsed takes none of the liberties that it allows:
// an hour of one digit, a decimal comma, and an offset of 24 hours or 60 minutes.
func isRFC3339(s []byte) bool {
	if s[len("2006-01-02T15")] != ':' || s[len("2006-01-02T15:04:05")] == ',' {
		return false
	}
	zone := s[len(s)-len("07:00"):]
	return zone[4] == 'Z' || twoDigits(zone[0], zone[1]) < 24 && twoDigits(zone[3], zone[4]) < 60
}

// readExactBase64 decodes the string at i, unless it is no base64 or has line breaks.
func (d *decoder) readExactBase64(i int) (decoded []byte, end int) {
	if scan.Peek(d.data, i) != '"' {
		return nil, stop
	}
	if decoded, end = d.readBareBase64(i); end > 0 {
		return decoded, end
	}
	encoded, end := d.unquote(i)
	decoded, err := d.fromBase64(encoded, max(end, 0))
	if err != nil || base64.StdEncoding.EncodedLen(len(decoded)) != len(encoded) {
		return nil, stop
	}
	return decoded, end
}

func decodeByteSlice(d *decoder, p *plan, i int, dst layout.Pointer) int {
	decoded, end := d.readExactBase64(i)
	if end < 0 {
		return d.nullOrLeave(p, i, dst, false)
	}
	place := layout.At[[]byte](dst)
	if cap(*place) > 0 && cap(*place) >= len(decoded) {
		decoded = append((*place)[:0], decoded...)
	}
	*place = decoded
	return end
}

func decodeByteArray(d *decoder, p *plan, i int, dst layout.Pointer) int {
	decoded, end := d.readExactBase64(i)
	if end < 0 || len(decoded) != int(p.size) {
		return d.nullOrLeave(p, i, dst, false)
	}
	copy(layout.SliceAt[byte](dst, len(decoded)), decoded)
	return end
}
