package decode

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A member's name finds its field in the first of three ways that works:
//
//  1. The pattern of the predicted field is compared with the input, as masked words.
//     For a short name, that takes the colon too.
//  2. A plain ASCII name is hashed while its end is sought, and the table gives a pattern to compare.
//  3. Any other name is unescaped and folded, and then goes through the same table.

// A pattern is a quoted name. Its masks leave out the case of letters, unless case matters.
type pattern struct {
	head   [headSize / 8]maskedWord
	length int // with both quotes
	reach  int // the bytes that a comparison loads
	tail   []maskedWord
}

type maskedWord struct{ word, mask uint64 }

const headSize = 16

// noPattern matches nothing.
var noPattern = pattern{reach: math.MaxInt}

func needsEscape(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError })
}

func newPattern(name string, anyCase bool) pattern {
	if needsEscape(name) {
		return noPattern
	}
	p := pattern{length: len(name) + 2}
	p.reach = max(headSize, (p.length+7)&^7)
	p.tail = make([]maskedWord, (p.reach-headSize)/8)
	for i := range p.length {
		c, mask := byte('"'), uint64(0xFF)
		if 0 < i && i <= len(name) {
			c = name[i-1]
		}
		if anyCase && (c|caseBit)-'a' < 26 {
			mask &^= caseBit
		}
		var w *maskedWord
		if i < headSize {
			w = &p.head[i/8]
		} else {
			w = &p.tail[(i-headSize)/8]
		}
		w.word |= (uint64(c) & mask) << (i % 8 * 8)
		w.mask |= mask << (i % 8 * 8)
	}
	return p
}

// A shortPattern is a pattern and the colon right behind it, in three words.
type shortPattern struct {
	words  [3]maskedWord
	length int
}

const shortSize = 8 * len(shortPattern{}.words)

// noShortPattern matches nothing, since its word has a bit that its mask lacks.
var noShortPattern = shortPattern{words: [3]maskedWord{{word: 1}}}

// setPatterns gives f the patterns of its name.
func (f *field) setPatterns(anyCase bool) {
	f.pattern, f.withColon = newPattern(f.Name, anyCase), noShortPattern
	if 0 < f.length && f.length < shortSize {
		f.withColon = shortPattern{length: f.length + 1}
		words := &f.withColon.words
		copy(words[copy(words[:], f.head[:]):], f.tail)
		words[f.length/8].word |= ':' << (f.length % 8 * 8)
		words[f.length/8].mask |= 0xFF << (f.length % 8 * 8)
	}
}

// matchesStart compares the first word at i, which is not negative.
func (p *shortPattern) matchesStart(data []byte, i int) bool {
	return i <= len(data)-shortSize && layout.Load64(data, i)&p.words[0].mask == p.words[0].word
}

// matchesRest compares the others, after matchesStart. Only as two functions do they inline.
func (p *shortPattern) matchesRest(data []byte, i int) bool {
	return layout.Load64(data, i+8)&p.words[1].mask == p.words[1].word && layout.Load64(data, i+16)&p.words[2].mask == p.words[2].word
}

// matchesHead compares the first bytes at i, which is not negative.
func (p *pattern) matchesHead(data []byte, i int) bool {
	return p.reach <= len(data)-i &&
		(layout.Load64(data, i)^p.head[0].word)&p.head[0].mask|(layout.Load64(data, i+8)^p.head[1].word)&p.head[1].mask == 0
}

// matchesTail compares the rest, after matchesHead.
func (p *pattern) matchesTail(data []byte, i int) bool {
	for k, w := range p.tail {
		if (layout.Load64(data, i+headSize+8*k)^w.word)&w.mask != 0 {
			return false
		}
	}
	return true
}

// A nameTable finds fields by a hash that is the same for names of any case. It is open-addressed,
// and names that fold alike stand in the order in which encoding/json prefers them.
type nameTable struct {
	slots []nameSlot
	shift int
}

type nameSlot struct {
	hash  uint64
	field *field
}

const (
	caseBit  = 0x20
	caseBits = 0x2020202020202020
)

// mix adds two words of a name to its hash. The last two are never both full.
func mix(hash, first, second uint64) uint64 {
	return (hash^(first|caseBits))*0x9E3779B97F4A7C15 + (second|caseBits)*0xC2B2AE3D27D4EB4F
}

// hashFolded hashes a name that need not be plain ASCII.
func hashFolded(name string) (hash uint64) {
	var room [64]byte
	folded := types.AppendFolded(room[:0], name)
	for ; len(folded) >= 16; folded = folded[16:] {
		hash = mix(hash, layout.Load64(folded, 0), layout.Load64(folded, 8))
	}
	var last [16]byte
	copy(last[:], folded)
	return mix(hash, layout.Load64(last[:], 0), layout.Load64(last[:], 8))
}

func (t *nameTable) build(list []field, prefersShallow bool) {
	size := 1 << bits.Len(uint(4*len(list)+1))
	t.slots, t.shift = make([]nameSlot, size), 64-bits.TrailingZeros(uint(size))
	preferred := make([]*field, len(list))
	for i := range list {
		preferred[i] = &list[i]
	}
	if prefersShallow {
		slices.SortStableFunc(preferred, func(a, b *field) int { return cmp.Compare(a.Depth, b.Depth) })
	}
	for _, f := range preferred {
		hash, anyCase := hashFolded(f.Name), !f.CaseStrict
		i := t.home(hash)
		for ; t.slots[i].field != nil; i = t.after(i) {
			if rival := t.slots[i]; rival.hash == hash {
				anyCase = false
				rival.field.setPatterns(false)
			}
		}
		t.slots[i], f.hash = nameSlot{hash, f}, hash
		f.setPatterns(anyCase)
	}
}

func (t *nameTable) home(hash uint64) int { return int(hash >> (t.shift & 63)) }
func (t *nameTable) after(i int) int      { return (i + 1) & (len(t.slots) - 1) }

// lookUp reads the name at i, and returns its field, if it has one, and its end.
func (d *decoder) lookUp(t *nameTable, i int) (f *field, end int) {
	data := d.data
	if scan.Peek(data, i) != '"' {
		return nil, stop
	}
	var hash uint64
	for end = i + 1; end+16 <= len(data); end += 16 {
		first, second := layout.Load64(data, end), layout.Load64(data, end+8)
		inFirst, inSecond := text.Special(first), text.Special(second)
		if inFirst|inSecond == 0 {
			hash = mix(hash, first, second)
			continue
		}
		// Which word the name ends in is as good as random, so that takes no branch.
		keepFirst, keepSecond := before(inFirst), before(inSecond)
		keepSecond &= uint64(int64(keepFirst) >> 63)
		end += (bits.Len64(keepFirst) + bits.Len64(keepSecond)) >> 3
		if layout.Byte(data, end) != '"' {
			break
		}
		hash = mix(hash, first&keepFirst, second&keepSecond)
		for k := t.home(hash); t.slots[k].field != nil; k = t.after(k) {
			if t.slots[k].hash != hash {
				continue
			}
			if f = t.slots[k].field; f.matchesHead(data, i) && f.matchesTail(data, i) {
				return f, end + 1
			}
			return d.lookUpUnquoted(t, i)
		}
		d.unknownHash = hash
		return nil, end + 1
	}
	return d.lookUpUnquoted(t, i)
}

// before returns a mask of the bytes before the first that is marked in a result of text.Special.
func before(marks uint64) uint64 { return (marks&-marks)>>7 - 1 }

func (d *decoder) lookUpUnquoted(t *nameTable, i int) (f *field, end int) {
	content, end := d.unquote(i)
	d.unknownHash = hashFolded(layout.String(content))
	return t.findHashed(layout.String(content), d.unknownHash), end
}

// find is the whole rule: the exact name, or else the first that is equal under folding.
func (t *nameTable) find(name string) *field { return t.findHashed(name, hashFolded(name)) }

func (t *nameTable) findHashed(name string, hash uint64) (found *field) {
	for k := t.home(hash); t.slots[k].field != nil; k = t.after(k) {
		switch f := t.slots[k].field; {
		case f.Name == name:
			return f
		case found == nil && !f.CaseStrict && strings.EqualFold(f.Name, name):
			found = f
		}
	}
	return found
}
