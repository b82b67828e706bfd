package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
)

// A target is how to decode through one pointer type.
type target struct {
	pointerType reflect.Type
	plan        *plan

	// spans is all that decoding can change before the input is checked. Fields that JSON never sees,
	// such as a mutex, are left out: they may be in use.
	spans      []span
	checkFirst bool // spans would be too many or too long to be worth testing

	backup *backupPlan // may be nil
}

type span struct {
	offset, size uintptr
	typ          reflect.Type
}

const maxZeroTested = 16 << 10

// targetOf returns the target and the address for v, or nil if v is no pointer or a nil one.
func (s *Settings) targetOf(v any) (*target, layout.Pointer) {
	word, dst := layout.Unpack(v)
	t := s.targets.Get(word)
	if t == nil {
		typ := reflect.TypeOf(v)
		if typ == nil || typ.Kind() != reflect.Pointer {
			return nil, nil
		}
		t = &target{pointerType: typ, plan: s.compileElem(typ)}
		t.backup = planBackup(t.plan)
		t.checkFirst = typ.Elem().Size() > maxZeroTested
		if !t.checkFirst {
			t.addSpans(t.plan, 0)
		}
		t = s.targets.Put(word, t)
	}
	if dst == nil {
		return nil, nil
	}
	return t, dst
}

// addSpans adds the parts of the value at offset that p can change.
func (t *target) addSpans(p *plan, offset uintptr) {
	switch {
	case p.size == 0:
	case p.exposed && p.object == nil && p.kind != kindArray: // a user's method: it runs after the check
	case p.isOpen():
		t.spans = append(t.spans, span{offset, p.size, p.typ})
	case p.kind == kindArray:
		t.checkFirst = true
	default:
		for i := range p.object.fields {
			t.addFieldSpans(&p.object.fields[i], offset)
		}
		t.checkFirst = t.checkFirst || p.object.rest != nil
	}
}

func (t *target) addFieldSpans(f *field, offset uintptr) {
	if len(f.Hops) == 0 {
		t.addSpans(f.plan, offset+f.offset)
		return
	}
	pointer := reflect.PointerTo(f.Hops[0].Elem)
	t.spans = append(t.spans, span{offset + f.Hops[0].Offset, pointer.Size(), pointer})
}

// isOpen reports whether decoding may write to every byte of p's type, with no user's method involved.
func (p *plan) isOpen() bool {
	switch {
	case p.exposed:
		return false
	case p.kind == kindArray:
		return p.elem.isOpen()
	case p.object == nil:
		return true
	}
	for i := range p.object.fields {
		if f := &p.object.fields[i]; f.Depth > 0 || !f.plan.isOpen() {
			return false
		}
	}
	return len(p.object.fields) == p.typ.NumField()
}

// isZero reports whether zero can undo a decoding into dst.
func (t *target) isZero(dst layout.Pointer) bool {
	for i := range t.spans {
		if s := &t.spans[i]; !layout.IsZero(layout.Add(dst, s.offset), s.size) {
			return false
		}
	}
	return !t.checkFirst
}

func (t *target) zero(dst layout.Pointer) {
	for _, s := range t.spans {
		reflect.NewAt(s.typ, layout.Add(dst, s.offset)).Elem().SetZero()
	}
}
