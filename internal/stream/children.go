package stream

import "math"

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
