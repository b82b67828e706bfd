package decode

import (
	"encoding/json"
	"math"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
)

// A box is the place of a value that an interface holds. It is written once, before the interface is made.

// boxedLike returns an interface of the sample's type whose value is at box.
func boxedLike(sample any, box layout.Pointer) any {
	word, _ := layout.Unpack(sample)
	return layout.Pack(word, box)
}

// boxString returns s, which ends at index end, as an interface of the empty sample's type.
func (b *blocks) boxString(sample any, s string, end int) any {
	var box *string
	switch {
	case s == "":
		return sample
	case b.mode == options.StringsPacked && len(s) <= maxPackedString:
		box = b.takePackedBox(end)
	default:
		box = new(string)
	}
	*box = s
	return boxedLike(sample, layout.Pointer(box))
}

// A joined is a string's box in one allocation with its text. A block of boxes would keep all of their texts alive.
type joined[Room any] struct {
	box  string
	room Room
}

// maxJoined is the longest text that is joined with its box. The rooms up to it fill the allocator's size classes.
const maxJoined = 128

// boxCopy is boxString for a copy of content.
func (b *blocks) boxCopy(sample any, content []byte, end int) any {
	var box *string
	var room []byte
	switch n := len(content); {
	case n == 0 || n > maxJoined || b.mode != options.StringsBounded:
		return b.boxString(sample, b.keepString(content, end), end)
	case n <= 16:
		j := new(joined[[16]byte])
		box, room = &j.box, j.room[:]
	case n <= 32:
		j := new(joined[[32]byte])
		box, room = &j.box, j.room[:]
	case n <= 48:
		j := new(joined[[48]byte])
		box, room = &j.box, j.room[:]
	case n <= 64:
		j := new(joined[[64]byte])
		box, room = &j.box, j.room[:]
	case n <= 96:
		j := new(joined[[96]byte])
		box, room = &j.box, j.room[:]
	default:
		j := new(joined[[maxJoined]byte])
		box, room = &j.box, j.room[:]
	}
	*box = layout.String(room[:copy(room, content)])
	return boxedLike(sample, layout.Pointer(box))
}

// readBoxedString is readString for an interface.
func (d *decoder) readBoxedString(i int) (v any, end int) {
	if data := d.data; d.mode == options.StringsBounded && i+1+shortString < len(data) {
		first, second := layout.Load64(data, i+1), layout.Load64(data, i+9)
		if n := plainLength(first, second); layout.Byte(data, i+1+n) == '"' {
			if n == 0 {
				return "", i + len(`""`)
			}
			j := new(joined[[shortString]byte])
			layout.Store64(j.room[:], 0, first)
			layout.Store64(j.room[:], 8, second)
			j.box = layout.String(j.room[:n])
			return boxedLike("", layout.Pointer(&j.box)), i + n + len(`""`)
		}
		if kernel.Vector() {
			if read, n, closed := kernel.Unquote(d.stringRoom(), data[i+1:]); closed {
				return d.boxCopy("", d.overflow[:n], i), i + 1 + read
			}
		}
	}
	s, end := d.readString(i)
	return d.boxString("", s, end), end
}

// boxNumber reads the number at data[i] as the mode says. It fails if there is none, or it is too large.
func (b *blocks) boxNumber(data []byte, i int, mode options.NumberMode) (v any, end int) {
	switch mode {
	case options.NumbersText:
		if end = number.End(data, i); end < 0 {
			return nil, stop
		}
		return b.boxCopy(json.Number(""), data[i:end], end), end
	case options.NumbersInt64, options.NumbersKubernetes:
		// Only a float64 can hold -0.
		if n, end := number.Int(data, i); end > 0 && (n != 0 || data[i] != '-' || mode == options.NumbersKubernetes) {
			return b.boxWord(int64(0), uint64(n), end), end
		}
	}
	f, end := number.Float64(data, i)
	if end < 0 {
		return nil, stop
	}
	return b.boxWord(0.0, math.Float64bits(f), end), end
}

func (b *blocks) boxWord(sample any, word uint64, end int) any {
	box := b.takeWord(end)
	*box = word
	return boxedLike(sample, layout.Pointer(box))
}
