package rules

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Checker looks for duplicate names and invalid Unicode in text that is not decoded: skipped values,
// tokens and whole documents. It moves from one quote or bracket to the next, and relies on the grammar
// having accepted the text so far. Call Reset before the first use.
type Checker struct {
	rejectsNames, rejectsUTF8 bool
	nameLimit                 int

	offset   int64 // of the next piece
	previous byte  // the last byte of the earlier pieces that is no blank

	inString, inName bool
	beforeString     byte   // the last byte before the string that is no blank
	start            int64  // of the string's opening quote
	name             []byte // the part of a name that has been unescaped

	names   NameSets
	glance  *glancer  // made on first use
	decoded [256]byte // takes a string part by part
}

// shortString is the length up to which words find the end of a string faster than the kernel does.
const shortString = 32

// Reset prepares c for a text that starts at the given offset.
func (c *Checker) Reset(r *Rules, offset int64) {
	c.rejectsNames, c.rejectsUTF8 = r.Has(options.RejectDuplicateNames), r.Has(options.RejectInvalidUTF8)
	c.nameLimit = min(cmp.Or(r.MaxValueSize, maxNameBytes), maxNameBytes)
	c.offset, c.inString = offset, false
	c.names.Reset()
}

// Footprint returns about how many bytes c keeps between texts.
func (c *Checker) Footprint() int { return cap(c.name) + c.names.Footprint() }

// Offset returns the offset of the next byte to be fed.
func (c *Checker) Offset() int64 { return c.offset }

// OpenString returns the offset of the string in which the text so far ends, if it does.
func (c *Checker) OpenString() (start int64, isOpen bool) { return c.start, c.inString }

// InName reports whether the string of a refusal may be a name.
func (c *Checker) InName() bool { return c.inName || !c.rejectsNames && c.beforeString != ':' }

// PassTo leaves out the text up to offset, which is one whole value that is checked elsewhere.
func (c *Checker) PassTo(offset int64) { c.offset = offset }

// Whole applies the strict rules to a valid value.
func (c *Checker) Whole(r *Rules, value []byte) *fault.Placed {
	if r.fits(len(value)) && c.glancer().atValid(value) {
		return nil
	}
	c.Reset(r, 0)
	return c.Feed(value)
}

// Check applies the strict rules to a valid document, and gives a refusal its path.
func (c *Checker) Check(r *Rules, data []byte) error {
	refusal := c.Whole(r, data)
	if refusal == nil {
		return nil
	}
	c.names.Reset()
	refusal.Path = path.Format(path.StepsAt(data, int(refusal.Offset)))
	return refusal
}

// Skip is scan.Value that also fails if the value breaks a strict rule.
func (c *Checker) Skip(r *Rules, data []byte, i, maxDepth int) (end int) {
	switch first := scan.Peek(data, i); {
	case first == '"':
		if end = text.PlainEnd(data, i+1, shortString); end > 0 {
			return end
		}
		if r.Has(options.RejectInvalidUTF8) {
			return c.unicodeEnd(data, i+1)
		}
	case scan.IsOpener(first):
		if scan.Peek(data, i+1) != scan.CloserOf(first) {
			return c.skipContainer(r, data, i, maxDepth)
		}
	}
	return scan.Value(data, i, maxDepth)
}

// unicodeEnd is text.End that also fails for invalid Unicode.
func (c *Checker) unicodeEnd(data []byte, i int) int {
	for {
		read, _, status := text.UnquoteOrRefuse(c.decoded[:], data[i:], true)
		i += read
		if status == text.Done {
			return i
		} else if status == text.Bad && read == 0 {
			return -1
		}
	}
}

func (c *Checker) skipContainer(r *Rules, data []byte, i, maxDepth int) (end int) {
	if r.Has(options.RejectDuplicateNames) {
		if end = c.glancer().atContainer(data, i, maxDepth); end > 0 && r.fits(end-i) {
			return end
		}
	}
	if end = scan.Value(data, i, maxDepth); end < 0 || !r.Has(options.RejectDuplicateNames) && text.IsUnicode(data[i:end]) {
		return end
	}
	c.Reset(r, 0)
	if c.Feed(data[i:end]) != nil {
		return -1
	}
	return end
}

func (c *Checker) glancer() *glancer {
	if c.glance == nil {
		c.glance = new(glancer)
	}
	return c.glance
}

// Feed checks the next piece. It may stop before a character or an escape that the end of the piece cuts,
// at most MaxCut bytes early; the next piece starts at Offset. After a refusal c needs a Reset.
func (c *Checker) Feed(piece []byte) *fault.Placed {
	i := 0
	for i < len(piece) {
		if !c.inString {
			if i = c.passToString(piece, i); i == len(piece) {
				c.previous = c.lastBefore(piece, i)
				break
			}
			c.start, c.beforeString = c.offset+int64(i), c.lastBefore(piece, i)
			c.inName = c.beforeString != ':' && c.names.inObject()
			i++
			if end := text.PlainEnd(piece, i, shortString); end > 0 {
				if c.inName {
					if refusal := c.addName(piece[i:end-1], end); refusal != nil {
						return refusal
					}
				}
				i = end
				continue
			}
			c.inString, c.name = true, c.name[:0]
		}
		var refusal *fault.Placed
		if i, refusal = c.passString(piece, i); refusal != nil {
			return refusal
		}
		if c.inString {
			break
		}
	}
	c.offset += int64(i)
	return nil
}

// passToString follows the brackets up to the next opening quote, and returns its index or the piece's length.
func (c *Checker) passToString(piece []byte, i int) int {
	const ones = layout.Ones
	for ; i < len(piece); i++ {
		if len(piece)-i >= 8 {
			// Outside strings, only brackets have all the bits 0x59.
			word := layout.Load64(piece, i)
			quotes, brackets := word^ones*'"', ^word&(ones*0x59)
			marks := ((quotes - ones) | (brackets - ones)) & (ones * 0x80)
			if marks == 0 {
				i += 7
				continue
			}
			i += bits.TrailingZeros64(marks) >> 3
		}
		switch b := layout.Byte(piece, i); {
		case b == '"':
			return i
		case c.rejectsNames:
			c.names.passBracket(b)
		}
	}
	return i
}

// lastBefore returns the last byte before piece[i] that is no blank.
func (c *Checker) lastBefore(piece []byte, i int) byte {
	for ; i > 0; i-- {
		if b := piece[i-1]; b > ' ' {
			return b
		}
	}
	return c.previous
}

// passString goes on with a string at i. It returns the string's end, or else how far it came.
func (c *Checker) passString(piece []byte, i int) (end int, refusal *fault.Placed) {
	for {
		read, written, status := text.UnquoteOrRefuse(c.decoded[:], piece[i:], true)
		if status == text.Bad && read == 0 {
			if text.MayBeCut(piece[i:]) {
				return i, nil
			}
			// There is room for the one U+FFFD that stands for what was refused.
			if read, written, status = text.Unquote(c.decoded[:3], piece[i:]); read == 0 {
				return len(piece), nil // the grammar refuses it
			}
			if c.rejectsUTF8 {
				return i, &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w in a string", fault.ErrInvalidUTF8)}
			}
		}
		i += read
		if c.inName {
			if refusal = c.limitNames(i); refusal != nil {
				return i, refusal
			}
			c.name = append(c.name, c.decoded[:written]...)
		}
		if status == text.Done {
			c.inString = false
			if c.inName {
				refusal = c.addName(c.name, i)
			}
			return i, refusal
		}
	}
}

// MaxCut is the most bytes that Feed leaves for the next piece.
const MaxCut = text.MaxCut

// addName enters a name whose text ends at index end of the piece.
func (c *Checker) addName(name []byte, end int) *fault.Placed {
	if refusal := c.limitNames(end); refusal != nil {
		return refusal
	}
	if !c.names.Add(name) {
		return &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w %.200q", fault.ErrDuplicateName, name)}
	}
	return nil
}

// limitNames refuses a name whose text up to index end of the piece does not fit beside the others.
func (c *Checker) limitNames(end int) *fault.Placed {
	if c.offset+int64(end)-(c.start+1) <= int64(c.nameLimit-c.names.size) {
		return nil
	}
	return c.tooManyNames()
}

func (c *Checker) tooManyNames() *fault.Placed {
	limit := fmt.Sprintf("MaxValueSize (%d bytes)", c.nameLimit)
	if c.nameLimit == maxNameBytes {
		limit = "2 GiB"
	}
	return &fault.Placed{Offset: c.start, Err: fmt.Errorf("%w: the names kept to find duplicates are larger than %s", fault.ErrLimit, limit)}
}
