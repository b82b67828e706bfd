package edit

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/tape"
	"github.com/briskjson/json/internal/text"
)

// Canonical returns data in the form of RFC 8785, which is the same for equal values and so can be hashed or signed:
// without blanks, with members sorted by the UTF-16 of their names, and with one spelling for each string and number.
//
// As the RFC demands, every number is rounded to a float64, and three things are errors: a number too large for that,
// a duplicate name ([json.ErrDuplicateName]), and a string that is not valid Unicode ([json.ErrInvalidUTF8]).
// A number that is written as an integer is an error too if rounding would change it, as for 9007199254740993:
// two different IDs must not get one signature.
func Canonical(data []byte) ([]byte, error) {
	c := canonicalizer{data: slices.Clip(data)}
	if len(data) <= tape.MaxSize && c.tape.Build(data, options.StandardDepth) {
		root, _ := c.tape.Root()
		c.out = make([]byte, 0, len(data)+number.Room)
		if c.value(root) {
			return c.out, nil
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	_, err := strict.Parse(data)
	return nil, cmp.Or(err, std.ErrDisagreement)
}

// strict words the errors of Canonical.
var strict = json.New(json.Config{RejectDuplicateNames: true, RejectInvalidUTF8: true})

// A canonicalizer appends the canonical form of a document. Its methods report whether there is one.
type canonicalizer struct {
	data, out []byte
	tape      tape.Tape
	err       error // This is the failure, if strict would not find it.

	names     []sortedName // These are the names of the open objects.
	unescaped []byte

	// Objects of one size mostly have the same names. So the order that sorted the last one is tried first.
	lastOrders [mostRemembered + 1][]uint8
}

// mostRemembered is the largest number of members for which an order is remembered.
const mostRemembered = 128

// A sortedName is the name of a member.
type sortedName struct {
	prefix   uint64 // This is the sortPrefix of text.
	text     []byte
	position int // This is the index of its node among the object's children.
}

func (c *canonicalizer) value(n tape.Node) bool {
	start := n.Start()
	switch c.data[start] {
	case '{':
		return c.object(c.tape.Children(n.Extent()))
	case '[':
		return c.array(c.tape.Children(n.Extent()))
	case '"':
		return c.string(start, start+n.Extent())
	case 't', 'f', 'n':
		c.out = append(c.out, c.data[start:start+n.Extent()]...)
		return true
	}
	return c.number(start, start+n.Extent())
}

func (c *canonicalizer) array(elements []tape.Node) bool {
	c.out = append(c.out, '[')
	for i, element := range elements {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if !c.value(element) {
			return false
		}
	}
	c.out = append(c.out, ']')
	return true
}

func (c *canonicalizer) object(children []tape.Node) bool {
	first := len(c.names)
	names, ok := c.pushSortedNames(children)
	if !ok {
		return false
	}
	c.out = append(c.out, '{')
	for i, name := range names {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if !c.value(children[name.position]) {
			return false
		}
		c.out = append(c.out, ':')
		if !c.value(children[name.position+1]) {
			return false
		}
	}
	c.out, c.names = append(c.out, '}'), c.names[:first]
	return true
}

// pushSortedNames appends the names among an object's children to c.names and returns them. It fails for a duplicate.
func (c *canonicalizer) pushSortedNames(children []tape.Node) (names []sortedName, ok bool) {
	first, count := len(c.names), len(children)/2
	c.names = slices.Grow(c.names, count)[:first+count]
	names = c.names[first:]
	var order []uint8
	if count <= mostRemembered {
		order = c.lastOrders[count]
	}
	for i := range names {
		name := &names[i]
		name.position = 2 * i
		if order != nil {
			name.position = int(order[i])
		}
		node := children[name.position]
		name.text, _ = text.Content(c.data[node.Start():], node.Extent())
		name.prefix = sortPrefix(name.text)
	}
	if ascend(names) {
		return names, true
	}
	slices.SortFunc(names, compareNames)
	if count <= mostRemembered {
		order = order[:0]
		for i := range names {
			order = append(order, uint8(names[i].position))
		}
		c.lastOrders[count] = order
	}
	return names, ascend(names)
}

// ascend reports whether each name sorts after the one before it.
func ascend(names []sortedName) bool {
	for i := 1; i < len(names); i++ {
		if names[i-1].prefix >= names[i].prefix && compareNames(names[i-1], names[i]) >= 0 {
			return false
		}
	}
	return true
}

// utf16Rank maps a byte of UTF-8 so that texts sort as their UTF-16 does. There the characters from U+E000 to U+FFFF,
// which start with 0xEE or 0xEF, come after those that take two units.
func utf16Rank(b byte) byte {
	if b|1 == 0xEF {
		return b | 0x10
	}
	return b
}

// sortPrefix returns the ranks of the first eight bytes of name, as a number that sorts as they do.
func sortPrefix(name []byte) uint64 {
	var ranks [8]byte
	if cap(name) >= len(ranks) {
		if word := binary.BigEndian.Uint64(name[:len(ranks)]) &^ (math.MaxUint64 >> (8 * uint(len(name)))); word&layout.Highs == 0 {
			return word // ASCII is its own rank.
		}
	}
	for i, b := range name[:min(len(name), len(ranks))] {
		ranks[i] = utf16Rank(b)
	}
	return binary.BigEndian.Uint64(ranks[:])
}

func compareNames(a, b sortedName) int {
	if a.prefix != b.prefix {
		return cmp.Compare(a.prefix, b.prefix)
	}
	for i := range min(len(a.text), len(b.text)) {
		if a.text[i] != b.text[i] {
			return cmp.Compare(utf16Rank(a.text[i]), utf16Rank(b.text[i]))
		}
	}
	return cmp.Compare(len(a.text), len(b.text))
}

func (c *canonicalizer) string(start, end int) (ok bool) {
	if text.IsVerbatim(c.data[start+1 : end-1]) {
		c.out = append(c.out, c.data[start:end]...)
		return true
	}
	c.unescaped, _, ok = text.AppendUnquotedOrRefuse(c.unescaped[:0], c.data[start+1:], true)
	if !ok {
		return false
	}
	quoter := text.Quoter{KeepSeparators: true}
	c.out = quoter.Append(c.out, layout.String(c.unescaped))
	return true
}

func (c *canonicalizer) number(start, end int) bool {
	const exact = 1 << 53
	if n, read := number.Int(c.data, start); read == end && -exact <= n && n <= exact && n != 0 {
		c.out = append(c.out, c.data[start:end]...)
		return true
	}
	f, read := number.Float64(c.data, start)
	if read < 0 {
		return c.refuseNumber(start, end, "is too large for RFC 8785, which needs a float64")
	}
	if f == 0 { // It may have a sign.
		c.out = append(c.out, '0')
		return true
	}
	before := len(c.out)
	c.out = number.AppendFloat64(c.out, f)
	given, written := c.data[start:end], c.out[before:]
	if math.Abs(f) >= exact && !bytes.ContainsAny(given, ".eE") && number.NewDecimal(given).Compare(number.NewDecimal(written)) != 0 {
		return c.refuseNumber(start, end, "would become "+string(written)+" under RFC 8785; send it as a string")
	}
	return true
}

// refuseNumber records why the number at data[start:end] has no canonical form, and returns false.
func (c *canonicalizer) refuseNumber(start, end int, reason string) bool {
	where := path.Format(path.StepsAt(c.data, start))
	c.err = fmt.Errorf("json: the number %.40s at %.200q %s", c.data[start:end], cmp.Or(where, "."), reason)
	return false
}
