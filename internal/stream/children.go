package stream

import (
	"errors"
	"math"

	"github.com/briskjson/json/internal/text"
)

// The calls here move among the children of containers, for those who follow a path.

// Depth returns the count of open containers.
func (d *Decoder) Depth() int {
	d.catchUp()
	return d.depth
}

// A Place changes when a Decoder is reset or moves to another depth.
type Place struct{ resets, depth int }

// Place returns where d stands.
func (d *Decoder) Place() Place { return Place{d.resets, d.Depth()} }

// PeekValue moves to the next value and returns its first byte. Offset then returns the offset of that byte.
func (d *Decoder) PeekValue() (first byte, err error) {
	d.dropBatch()
	return d.advanceToValue()
}

// Open enters the next value and returns its bracket, if it is an array or an object. Otherwise it skips it and returns 0.
func (d *Decoder) Open() (opener byte, err error) {
	opener, err = d.PeekValue()
	switch {
	case err != nil:
		return 0, err
	case opener != '{' && opener != '[':
		return 0, d.Skip()
	}
	_, err = d.readToken()
	return opener, err
}

var errNameTaken = errors.New("json: another call has read the name of the next member, but not its value")

// ReadName consumes the name that HasValue has come to in an object, and returns it unescaped.
func (d *Decoder) ReadName() (string, error) {
	if d.phase == beforeMemberValue {
		return "", errNameTaken
	}
	token, err := d.readToken()
	if err != nil {
		return "", err
	}
	d.name, _, _ = text.AppendUnquoted(d.name[:0], token[1:])
	return string(d.name), nil
}

// ShortName consumes the name that HasValue has come to, and returns it with its quotes. A name that is
// too long to spell size bytes or fewer is not held in memory, and the result is nil.
func (d *Decoder) ShortName(size int) ([]byte, error) {
	longest := len(`""`) + len(`\u0000`)*size
	end := text.End(d.buf, d.pos+1) - d.pos
	if end < 0 {
		var err error
		end, err = d.frameUpTo(0, 0, longest, false)
		if err != nil && err != errTooLarge {
			return nil, d.valueError(end, err)
		}
	}
	if end > longest {
		return nil, d.Skip()
	}
	d.phase = afterName
	name := d.take(0, end)
	return name, d.follow(nil)
}

// Leave checks and consumes the rest of each container that is deeper than depth.
func (d *Decoder) Leave(depth int) error {
	for d.Depth() > depth {
		err := d.Skip()
		if err == ErrNoValue {
			_, err = d.readToken()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NoIndex is an index that no step of a path selects but [].
const NoIndex = math.MinInt

// EachChild reads the next value to its end. If that is an array or an object, it calls visit before each child's
// value, which visit must consume. An element has a nil name. A member has its name with the quotes, valid until
// the next call of d. A name too long to spell nameSize bytes is not held; it comes as nil, with the index NoIndex.
func (d *Decoder) EachChild(nameSize int, visit func(name []byte, index int) error) error {
	depth := d.Depth()
	opener, err := d.Open()
	if opener == 0 {
		return err
	}
	for index := 0; ; index++ {
		if more, err := d.HasValue(); err != nil {
			return err
		} else if !more {
			return d.Leave(depth)
		}
		var name []byte
		if opener == '{' {
			name, err = d.ShortName(nameSize)
		}
		switch {
		case err != nil:
		case name == nil && opener == '{':
			err = visit(nil, NoIndex)
		default:
			err = visit(name, index)
		}
		if err != nil {
			return err
		}
	}
}

// SmallValue consumes and returns the next value if that has at most size bytes, where size > 0.
// Otherwise it returns nil, and the value is still next.
func (d *Decoder) SmallValue(size int) ([]byte, error) {
	d.dropBatch()
	first, err := d.advanceToValue()
	if err != nil {
		return nil, err
	}
	switch end, err := d.frameUpTo(0, d.rules.Depth()-d.depth, size, d.refusesCutNumber()); {
	case err == errTooLarge:
		return nil, nil
	case err != nil:
		return nil, d.valueError(end, err)
	default:
		d.phase = d.phase.after(first)
		return d.take(0, end), d.follow(nil)
	}
}
