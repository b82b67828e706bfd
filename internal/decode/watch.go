package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// A fieldSet has a bit for each field of a struct. Beyond 256 fields, several share one.
type fieldSet [4]uint64

func (s *fieldSet) has(f *field) bool { return s[f.word%uint8(len(s))]&f.bit != 0 }
func (s *fieldSet) add(f *field)      { s[f.word%uint8(len(s))] |= f.bit }

// A watch is what a loop over one object keeps for the undo log and the check for duplicate names.
// It is one variable in memory, so that it takes no registers from a loop that needs none of it.
type watch struct {
	isOn       bool // the struct is in existing memory, or duplicate names are refused
	isExisting bool // the struct's fields have to be saved
	isTarget   bool // the struct is the target itself
	hasUnknown bool // the set of names that no field takes is open
	seen       fieldSet

	// As variables of the loop, these would be loaded again after each call, whether they are needed or not.
	plan     *plan
	expected *prediction
	name     int // the index of the current member
}

// start prepares a zero watch for the object at index i.
func (w *watch) start(d *decoder, p *plan, i int) {
	w.plan, w.expected, w.isOn = p, &p.object.first, d.rejectsNames
	if d.existingAt == i {
		w.isOn, w.isExisting, w.isTarget = true, true, d.targetAt == i
	}
}

// saveIfZero saves a field of the target that has not been seen, if one load shows that it is zero.
func (d *decoder) saveIfZero(w *watch, f *field, dst layout.Pointer) bool {
	if w.isTarget && f.isZero(dst) {
		d.zeroFields.add(f)
		return true
	}
	return false
}

// admit is called before the value at index i goes into the field f of the struct at dst. It has the input checked
// if the name may be a refused duplicate, and saves a field in existing memory. It returns false if the input is refused.
func (d *decoder) admit(w *watch, f *field, i int, dst layout.Pointer) bool {
	switch {
	case d.rejectsNames && w.seen.has(f):
		return !d.flags.Has(options.DelegateToV2) && d.check() // For json/v2 it is a duplicate however it is spelt.
	case !w.isExisting:
		return true
	case f.zeroTest == byAllBytes && w.isTarget && !w.seen.has(f) && layout.IsZero(layout.Add(dst, f.offset), f.plan.size):
		d.zeroFields.add(f)
		return true
	case f.shortcut == kindEmbedded:
		return d.saveEmbedded(f, i, dst)
	}
	return d.save(f.plan, i, layout.Add(dst, f.offset))
}
