package decode

import (
	"bytes"
	"reflect"

	"github.com/briskjson/json/internal/layout"
)

// A small target that holds data, such as a struct that is used again or has defaults, is cheaper to back up
// than the input is to check first. That works as long as decoding can reach nothing else that exists
// already but short slices without pointers.

// A backupPlan says how to back up the targets of one type.
type backupPlan struct {
	size       uintptr
	shape      layout.Shape // zero for a type without pointers
	references []reference
}

// A reference is a place in the target through which decoding writes to other memory.
type reference struct {
	offset   uintptr
	elemSize uintptr // of a slice whose elements can be saved as bytes; 0 if the reference must be nil
}

// A backup is the target as it was, for one call.
type backup struct {
	plan  *backupPlan // nil: there is none
	parts layout.Parts
	bytes [512]byte // a target without pointers, or the elements of its slices
}

// planBackup returns nil for a type that cannot be backed up.
func planBackup(p *plan) *backupPlan {
	if p.size > layout.MaxShapeSize || !p.isOpen() {
		return nil
	}
	b := &backupPlan{size: p.size}
	if layout.HasPointers(p.typ) {
		b.shape = layout.ShapeOf(p.typ)
		b.addReferences(p, 0)
	}
	return b
}

func (b *backupPlan) addReferences(p *plan, offset uintptr) {
	switch k := p.typ.Kind(); {
	case p.size == 0:
	case p.object != nil:
		for i := range p.object.fields {
			b.addReferences(p.object.fields[i].plan, offset+p.object.fields[i].offset)
		}
	case k == reflect.Array:
		for i := range uintptr(p.length) {
			b.addReferences(p.elem, offset+i*p.elem.size)
		}
	case k == reflect.Slice && !layout.HasPointers(p.typ.Elem()) && (p.elem == nil || p.elem.isOpen()):
		b.references = append(b.references, reference{offset, p.typ.Elem().Size()})
	case k == reflect.Slice, k == reflect.Pointer, k == reflect.Map, k == reflect.Interface:
		b.references = append(b.references, reference{offset, 0})
	}
}

// save backs up the target at dst, and reports whether that was possible.
func (b *backup) save(p *backupPlan, dst layout.Pointer) bool {
	if p == nil {
		return false
	}
	room := b.bytes[:]
	for _, r := range p.references {
		at := layout.Add(dst, r.offset)
		if *layout.At[layout.Pointer](at) == nil {
			continue
		}
		if r.elemSize == 0 || len(r.elements(dst)) > len(room) {
			return false
		}
		room = room[copy(room, r.elements(dst)):]
	}
	if b.plan = p; p.shape == (layout.Shape{}) {
		copy(room, layout.SliceAt[byte](dst, int(p.size)))
	} else {
		p.shape.Split(&b.parts, dst)
	}
	return true
}

// elements returns the memory of the slice that r is, up to its capacity.
func (r reference) elements(target layout.Pointer) []byte {
	s := layout.At[layout.Slice](layout.Add(target, r.offset))
	return layout.SliceAt[byte](s.Data, s.Cap*int(r.elemSize))
}

func (b *backup) restore(dst layout.Pointer) {
	saved := b.bytes[:]
	if b.plan.shape == (layout.Shape{}) {
		copy(layout.SliceAt[byte](dst, int(b.plan.size)), saved)
		return
	}
	b.plan.shape.Join(dst, &b.parts)
	for _, r := range b.plan.references {
		if r.elemSize == 0 {
			continue
		}
		elements := r.elements(dst)
		if !bytes.HasPrefix(saved, elements) { // a slice that decoding has not reached may be shared or read-only
			copy(elements, saved)
		}
		saved = saved[len(elements):]
	}
}

// discard drops the backup's references to the caller's data.
func (b *backup) discard() {
	if b.plan != nil {
		b.plan.shape.Forget(&b.parts)
		b.plan = nil
	}
}
