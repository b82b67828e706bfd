package decode

import (
	"math/bits"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// Memory that existed before the call must be as it was if the input turns out to be refused. Other goroutines
// may use the parts of it that the input does not name, so nothing is read or written beforehand or wholesale.
// Each value is saved just before it is decoded into. What the call allocates itself needs no saving, so in a
// zero target only the fields of the outermost struct are concerned.

// An undoLog lists the values that have been saved.
type undoLog struct {
	existingAt int // the container at this index is decoded into existing memory, and so saves its children

	// Most targets are a zero struct. A bit is all that it takes to save one of its fields.
	targetAt   int // the index of the object, if the target is a struct
	zeroFields fieldSet

	saved []savedValue
	times []time.Time // those of the saved values, in the same order
}

// A savedValue is a value as it was, in the fields that its undoKind needs.
type savedValue struct {
	at      layout.Pointer
	plan    *plan
	pointer layout.Pointer
	bits    uint64 // a scalar, or a length
	cap     int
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
	undoByCheck undoKind = iota // it is not: the input is checked first
	undoIfZero                  // decoding may write through the value, so the input is checked unless it is zero
	undoScalar
	undoString
	undoTime
	undoPointer
	undoSlice
	undoFields
)

func (p *plan) chooseUndo(flags options.Flags) {
	switch k := p.typ.Kind(); {
	case p.kind == kindStruct, p.kind == kindArray && flags.Has(options.ReplaceElements): // see replace.go
		p.undo = undoFields
	case p.kind == kindPointer:
		p.undo = undoPointer
	case p.kind == kindSlice:
		p.undo = undoSlice
	case p.exposed, p.holdsStruct():
	case k == reflect.Bool, isNumeric(k):
		p.undo = undoScalar
	case k == reflect.String:
		p.undo = undoString
	case p.typ == timeType:
		p.undo = undoTime
	case p.size <= maxZeroTested:
		p.undo = undoIfZero
	}
}

// holdsStruct reports whether p is for an array with elements of which the input may name only a part.
func (p *plan) holdsStruct() bool {
	for p.kind == kindArray {
		p = p.elem
	}
	return p.kind == kindStruct
}

// A zeroTest says how to tell that a value is zero, or as good as zero.
type zeroTest uint8

const (
	noZeroTest zeroTest = iota
	byFirstWord
	byFirstByte
	byAllBytes // only admit makes this test
)

func (p *plan) zeroTest() zeroTest {
	switch k := p.typ.Kind(); {
	case p.exposed:
	case k == reflect.String, k == reflect.Slice, k == reflect.Map, k == reflect.Pointer, k == reflect.Interface,
		isNumeric(k) && p.size == reflect.TypeFor[uintptr]().Size():
		return byFirstWord
	case k == reflect.Bool:
		return byFirstByte
	case p.undo == undoScalar, p.undo == undoTime:
		return byAllBytes
	}
	return noZeroTest
}

// isZero reports whether one load shows that the field of the struct at dst is zero.
func (f *field) isZero(dst layout.Pointer) bool {
	// A field behind an embedded pointer has no test, and its offset may lie outside the struct.
	return f.zeroTest == byFirstWord && *layout.At[uintptr](layout.Add(dst, f.offset)) == 0 ||
		f.zeroTest == byFirstByte && *layout.At[byte](layout.Add(dst, f.offset)) == 0
}

// save is called before the value at index i is decoded into existing memory at dst. It returns false
// if it had to check the input instead, and that is refused.
func (d *decoder) save(p *plan, i int, dst layout.Pointer) bool {
	if p.undo == undoFields && !d.checked {
		d.existingAt = i
		return true
	}
	return d.saveValue(p, i, dst)
}

func (d *decoder) saveValue(p *plan, i int, dst layout.Pointer) bool {
	if d.checked || len(d.saved) == cap(d.saved) && !d.growLog() ||
		p.undo <= undoIfZero && (p.undo == undoByCheck || !layout.IsZero(dst, p.size)) {
		return d.check()
	}
	d.saved = d.saved[:len(d.saved)+1]
	s := &d.saved[len(d.saved)-1] // filled in place, since a copy would wait for the stores of its parts
	s.at, s.plan = dst, p
	switch p.undo {
	case undoScalar:
		s.bits = loadInteger(dst, p.size)
	case undoString:
		s.pointer, s.bits = *layout.At[layout.Pointer](dst), uint64(len(*layout.At[string](dst)))
	case undoTime:
		d.times = append(d.times, *layout.At[time.Time](dst))
	case undoPointer:
		s.pointer = *layout.At[layout.Pointer](dst)
		if s.pointer != nil && scan.Peek(d.data, i) != 'n' {
			return d.save(p.elem, i, s.pointer)
		}
	case undoSlice:
		old := layout.At[layout.Slice](dst)
		s.pointer, s.bits, s.cap = old.Data, uint64(old.Len), old.Cap
		if old.Cap > 0 && !d.flags.Has(options.ReplaceElements) {
			if len(d.input) > maxInputForSlices {
				return d.check()
			}
			d.existingAt = i
		}
	}
	return true
}

// growLog makes room in a full log, unless it has reached maxSaved.
func (l *undoLog) growLog() bool {
	if len(l.saved) < maxSaved {
		l.saved = slices.Grow(l.saved, max(len(l.saved), 8))
	}
	return len(l.saved) < cap(l.saved)
}

// nilEmbeddedPointer is the plan by which any embedded pointer that is nil is saved.
var nilEmbeddedPointer = &plan{undo: undoIfZero, typ: reflect.TypeFor[layout.Pointer](), size: reflect.TypeFor[layout.Pointer]().Size()}

// saveEmbedded is save for a field that lies behind embedded pointers of the existing struct at dst.
func (d *decoder) saveEmbedded(f *field, i int, dst layout.Pointer) bool {
	for _, hop := range f.Hops {
		pointer := layout.Add(dst, hop.Offset)
		if dst = *layout.At[layout.Pointer](pointer); dst == nil {
			return d.save(nilEmbeddedPointer, i, pointer)
		}
	}
	return d.save(f.plan, i, layout.Add(dst, f.offset))
}

// restoreSaved undoes all that decoding has written to existing memory, for the target of plan p at dst.
// The last comes first, since a value that was named twice was saved twice.
func (d *decoder) restoreSaved(p *plan, dst layout.Pointer) {
	times := d.times
	for _, s := range slices.Backward(d.saved) {
		switch s.plan.undo {
		case undoScalar:
			storeInteger(s.at, s.plan.size, s.bits)
		case undoString:
			*layout.At[string](s.at) = layout.String(layout.SliceAt[byte](s.pointer, int(s.bits)))
		case undoTime:
			*layout.At[time.Time](s.at), times = times[len(times)-1], times[:len(times)-1]
		case undoPointer:
			// Decoding only follows a pointer that is set, so other goroutines may be following it too.
			if at := layout.At[layout.Pointer](s.at); *at != s.pointer {
				*at = s.pointer
			}
		case undoSlice:
			*layout.At[layout.Slice](s.at) = layout.Slice{Data: s.pointer, Len: int(s.bits), Cap: s.cap}
		default:
			reflect.NewAt(s.plan.typ, s.at).Elem().SetZero()
		}
	}
	for word, set := range d.zeroFields {
		for ; set != 0; set &= set - 1 {
			f := &p.object.fields[64*word+bits.TrailingZeros64(set)]
			reflect.NewAt(f.Type, layout.Add(dst, f.offset)).Elem().SetZero()
		}
	}
}

// forgetSaved drops the log's references to the caller's data.
func (l *undoLog) forgetSaved() {
	l.zeroFields = fieldSet{}
	for i := range l.saved {
		l.saved[i].at, l.saved[i].pointer = nil, nil
	}
	l.saved = l.saved[:0]
	if len(l.times) > 0 {
		clear(l.times)
		l.times = l.times[:0]
	}
}
