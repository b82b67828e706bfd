package stream

import (
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// Depth returns the count of open containers.
func (d *Decoder) Depth() int {
	d.catchUp()
	return d.depth
}

// Find moves to the value at where inside the next value, and returns its first byte. If there is none,
// it consumes the whole value that it searched.
func (d *Decoder) Find(where string) (first byte, err error) {
	var room [8]path.Step
	steps, err := path.Parse(room[:0], where)
	if err != nil {
		return 0, err
	}
	d.dropBatch()
	depth := d.depth
	for _, step := range steps {
		found, err := d.enter(step)
		if err == nil && !found {
			if err = d.Leave(depth); err == nil {
				err = path.NotFound(where, step)
			}
		}
		if err != nil {
			return 0, err
		}
	}
	return d.advanceToValue()
}

// enter moves to the member or element of the next value that step selects, or else to that value's end.
func (d *Decoder) enter(step path.Step) (found bool, err error) {
	opener, err := d.advanceToValue()
	switch {
	case err != nil:
		return false, err
	case opener != '{' && (opener != '[' || step.Index < 0):
		return false, d.Skip()
	}
	if _, err = d.readToken(); err != nil {
		return false, err
	}
	for index := 0; ; index++ {
		if more, err := d.HasValue(); !more {
			return false, err
		}
		if found = index == step.Index; opener == '{' {
			found, err = d.readName(step.Name)
		}
		if err == nil && !found {
			err = d.Skip()
		}
		if err != nil || found {
			return found, err
		}
	}
}

// Open enters the next value and returns its bracket, if it is an array or an object. Otherwise it skips it and returns 0.
func (d *Decoder) Open() (opener byte, err error) {
	d.dropBatch()
	switch opener, err = d.advanceToValue(); {
	case err != nil:
		return 0, err
	case opener != '{' && opener != '[':
		return 0, d.Skip()
	}
	_, err = d.readToken()
	return opener, err
}

// readName consumes the name at pos, and reports whether it is the wanted one.
func (d *Decoder) readName(wanted string) (bool, error) {
	name, err := d.ShortName(len(wanted))
	return name != nil && text.Spells(name, wanted), err
}

// ShortName consumes the name that HasValue has come to, and returns it with its quotes. A name that is
// too long to spell size bytes or fewer is not held in memory, and the result is nil.
func (d *Decoder) ShortName(size int) ([]byte, error) {
	longest := len(`""`) + len(`\u0000`)*size
	end := text.End(d.buf, d.pos+1) - d.pos
	if end < 0 {
		var err error
		if end, err = d.frameUpTo(0, 0, longest, false); err != nil && err != errTooLarge {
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
