package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// In a large input, the keys of maps repeat from object to object. A call remembers its recent ones, so that such
// a key is copied once. Keys can be secrets, so the table is emptied when the call ends.

// A keyTable has the last key for each hash.
type keyTable [1 << keyHashBits]knownKey

// A knownKey is a key of plain ASCII, with its first and its last eight bytes. A shorter one has itself in both.
type knownKey struct {
	first, last uint64
	key         string
}

const (
	keyHashBits = 9
	maxKnownKey = 2 * shortString
	// minInputForKeys is the least input that pays for emptying the table.
	minInputForKeys = 8 << 10
	// maxKnownMembers is how many keys of one object are remembered. In a larger one they are mostly IDs, which come once.
	maxKnownMembers = 64
)

// readKey is readString for the name of the member of that number in its object.
func (d *decoder) readKey(quote, member int) (key string, end int) {
	data, i := d.data, quote+1
	if d.inputEnd < minInputForKeys || i+maxKnownKey >= len(data) || member >= maxKnownMembers || d.mode > options.StringsPacked {
		return d.readString(quote)
	}
	first := layout.Load64(data, i)
	n := plainLength(first, layout.Load64(data, i+8))
	if n == shortString {
		n += plainLength(layout.Load64(data, i+16), layout.Load64(data, i+24))
	}
	if layout.Byte(data, i+n) != '"' {
		return d.readString(quote)
	}
	if !d.knowsKeys {
		d.startKeys()
	}
	inKey := ^uint64(0) >> uint(64-8*min(n, 8))
	first, last := first&inKey, layout.Load64(data, i+max(n-8, 0))&inKey
	known := &d.keys[(first*0xC2B2AE3D27D4EB4F+(last+uint64(n))*0x9E3779B97F4A7C15)>>(64-keyHashBits)]
	end = i + n + 1
	if known.first != first || known.last != last || len(known.key) != n ||
		n > 16 && (layout.Text64(known.key, 8) != layout.Load64(data, i+8) || layout.Text64(known.key, n-16) != layout.Load64(data, i+n-16)) {
		known.first, known.last, known.key = first, last, d.keepString(data[i:i+n], end)
	}
	return known.key, end
}

func (s *scratch) startKeys() {
	if s.keys == nil {
		s.keys = new(keyTable)
	}
	s.knowsKeys = true
}

func (s *scratch) forgetKeys() {
	clear(s.keys[:])
	s.knowsKeys = false
}
