package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// Memory that existed before the call must be as it was if the input turns out to be refused. Other goroutines
// may use the parts of it that the input does not name, so nothing is read or written beforehand or wholesale.
// Each value is saved just before it is decoded into. What the call allocates itself needs no saving, so in a
// zero target only the fields of the outermost struct are concerned.

// An undoLog lists the values that have been saved.
type undoLog struct {
	existingAt int // the container at this index is decoded into existing memory, and so saves its children
	saved      []savedValue
	copies     []layout.Copy // of the saved values that were not zero, in the same order
}

type savedValue struct {
	at     layout.Pointer
	plan   *plan
	copied bool
}

const (
	// maxSaved bounds the log. Beyond it, checking the input costs less than saving does.
	maxSaved = 256
	// maxInputForSlices is the most input for which the elements of a slice are saved one by one.
	maxInputForSlices = 2 << 10
	// maxZeroTested is the size of the largest value that is tested for being zero.
	maxZeroTested = 64 << 10
)

// An undoKind says how a value of some type is saved.
type undoKind uint8

const (
	undoByCheck undoKind = iota // a user's function may change anything, so the input is checked first
	undoCopy                    // decoding changes only the value's own few bytes
	undoIfZero                  // decoding may write through the value, unless it is zero
	undoPointer
	undoSlice
	undoFields
	undoElements // of an array
)

func (p *plan) chooseUndo() {
	switch k := p.typ.Kind(); {
	case p.kind == kindStruct:
		p.undo = undoFields
	case p.kind == kindArray:
		p.undo = undoElements
	case p.kind == kindPointer:
		p.undo = undoPointer
	case p.kind == kindSlice:
		p.undo = undoSlice
	case p.exposed:
	case k == reflect.Bool, isNumeric(k), k == reflect.String, p.typ == timeType:
		p.undo = undoCopy
	case p.size <= maxZeroTested:
		p.undo = undoIfZero
	}
	if p.size <= layout.MaxCopySize {
		p.shape = layout.ShapeOf(p.typ)
	}
}

// save is called before the value at index i is decoded into existing memory at dst. It returns false
// if it had to check the input instead, and that is refused.
func (d *decoder) save(p *plan, i int, dst layout.Pointer) bool {
	for !d.checked {
		if len(d.saved) == maxSaved {
			return d.check()
		}
		switch p.undo {
		case undoCopy:
			d.record(p, dst)
		case undoFields:
			d.existingAt = i
		case undoPointer:
			d.record(p, dst)
			if p, dst = p.elem, *layout.At[layout.Pointer](dst); dst != nil && scan.Peek(d.data, i) != 'n' {
				continue
			}
		case undoSlice:
			if d.record(p, dst); layout.At[layout.Slice](dst).Cap > 0 {
				if len(d.input) > maxInputForSlices {
					return d.check()
				}
				d.existingAt = i
			}
		case undoElements:
			if p.size > maxZeroTested || p.holdsStruct() || !layout.IsZero(dst, p.size) {
				d.existingAt = i
				break
			}
			fallthrough
		case undoIfZero:
			if !layout.IsZero(dst, p.size) {
				return d.check()
			}
			d.saved = append(d.saved, savedValue{at: dst, plan: p})
		default:
			return d.check()
		}
		break
	}
	return true
}

// holdsStruct reports whether an array has elements of which the input may name only a part.
func (p *plan) holdsStruct() bool {
	for p.kind == kindArray {
		p = p.elem
	}
	return p.kind == kindStruct || p.exposed
}

// record saves the bytes of a value that is small enough for a layout.Copy.
func (d *decoder) record(p *plan, dst layout.Pointer) {
	copied := !layout.IsZero(dst, p.size)
	if copied {
		d.copies = append(d.copies, layout.Copy{})
		d.copies[len(d.copies)-1].Take(p.shape, dst, p.size)
	}
	d.saved = append(d.saved, savedValue{dst, p, copied})
}

// embeddedPointer is the plan by which any embedded pointer is saved.
var embeddedPointer = func() *plan {
	t := reflect.TypeFor[layout.Pointer]()
	return &plan{typ: t, size: t.Size(), shape: layout.ShapeOf(t)}
}()

// saveField is save for a field of the existing struct at dst.
func (d *decoder) saveField(f *field, i int, dst layout.Pointer) bool {
	for _, hop := range f.Hops {
		if d.checked || len(d.saved) == maxSaved {
			return d.check()
		}
		pointer := layout.Add(dst, hop.Offset)
		if dst = *layout.At[layout.Pointer](pointer); dst == nil {
			d.record(embeddedPointer, pointer)
			return true
		}
	}
	return d.save(f.plan, i, layout.Add(dst, f.offset))
}

// restoreSaved undoes all that decoding has written to existing memory. The last comes first, since a value
// that was named twice was saved twice.
func (d *decoder) restoreSaved() {
	copies := len(d.copies)
	for i := len(d.saved) - 1; i >= 0; i-- {
		if s := &d.saved[i]; s.copied {
			copies--
			d.copies[copies].Restore(s.plan.shape, s.at, s.plan.size)
		} else {
			reflect.NewAt(s.plan.typ, s.at).Elem().SetZero()
		}
	}
}

// forgetSaved drops the log's references to the caller's data.
func (l *undoLog) forgetSaved() {
	for i := range l.saved {
		l.saved[i].at = nil
	}
	if l.saved = l.saved[:0]; len(l.copies) > 0 {
		clear(l.copies)
		l.copies = l.copies[:0]
	}
}
