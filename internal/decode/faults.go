package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
)

// faults is what a call will report, unless its input turns out to be refused.
type faults struct {
	list       []fault.Fault // one, or up to fault.MaxListed with options.ErrorsAll
	faultCount int           // those that are not listed count too
	aborted    bool          // a fault has ended decoding

	// Without options.TypeErrorsWithPath, an error names the fields and the pointer around its value.
	// They are added as the decoder returns through them.
	blamedAt int // the greatest offset in list, or -1 if nothing is to be added
}

// note records a fault after which decoding goes on, and returns the end of its value. If that is
// negative, the value is invalid and there is nothing to record.
func (d *decoder) note(f fault.Fault) (end int) {
	if f.End < 0 {
		return stop
	}
	if d.isPremature(&f) {
		return f.End
	}
	if d.flags.Has(options.DelegateToV2) {
		return d.stopAt(f)
	}
	d.faultCount++
	if len(d.list) == 0 || d.settings.Errors == options.ErrorsAll && len(d.list) < fault.MaxListed {
		d.list = append(d.list, f)
		if !d.flags.Has(options.TypeErrorsWithPath) {
			d.blamedAt = max(d.blamedAt, f.Offset)
		}
	}
	return f.End
}

// abort records a fault that ends decoding, unless all faults are wanted. As a standard error it
// replaces an earlier one.
func (d *decoder) abort(f fault.Fault) (end int) {
	if d.isPremature(&f) {
		return f.End
	}
	if d.flags.Has(options.DelegateToV2) {
		return d.stopAt(f)
	}
	switch d.settings.Errors {
	case options.ErrorsAll:
		return d.note(f)
	case options.ErrorsStandard:
		d.list, d.blamedAt = d.list[:0], -1
	}
	d.note(f)
	d.aborted = true
	return stop
}

// noteOrAbort records the error of a method, or one that encoding/json treats like it.
func (d *decoder) noteOrAbort(f fault.Fault) (end int) {
	if d.flags.Has(options.ContinueAfterErrors) && !std.IsFatal(f.Cause) {
		return d.note(f)
	}
	return d.abort(f)
}

// refuse passes the value at i, and records that it does not suit t. For null that is no fault.
func (d *decoder) refuse(code fault.Code, t reflect.Type, i int) int {
	end := d.skip(i)
	if end < 0 || d.data[i] == 'n' {
		return end
	}
	return d.note(fault.Fault{Code: code, Offset: i, End: end, Type: t})
}

// mismatch passes a value of a kind that t cannot hold.
func (d *decoder) mismatch(t reflect.Type, i int) int { return d.refuse(fault.WrongKind, t, i) }

// numberMismatch passes a value that the numeric type t cannot hold, by its kind or by its size.
func (d *decoder) numberMismatch(t reflect.Type, i int) int {
	if startsNumber(d.data, i) {
		return d.refuse(fault.UnfitNumber, t, i)
	}
	return d.mismatch(t, i)
}

// blameHolder is called for each pointer or interface that the value at i was decoded through.
func (d *decoder) blameHolder(i int, holder reflect.Type) {
	if d.blamedAt == i {
		d.renameType(i, holder)
	}
}

//go:noinline
func (d *decoder) renameType(i int, holder reflect.Type) {
	if f := &d.list[len(d.list)-1]; f.Offset == i && f.Code == fault.WrongKindForText {
		f.Type = holder
	}
}

// addField notes a struct's field in the faults of its value, which starts at i. There are some if blamedAt >= i.
//
//go:noinline
func (d *decoder) addField(p *plan, f *field, i int) {
	name := f.Name
	if !d.flags.Has(options.BareFieldPath) {
		name = f.Embedding + name
	}
	for k := len(d.list) - 1; k >= 0 && d.list[k].Offset >= i; k-- {
		inside := &d.list[k]
		if inside.Struct == nil {
			inside.Struct = p.typ
		}
		inside.Fields = append(inside.Fields, name)
	}
}

// faultError returns the error of a call whose input is accepted.
func (d *decoder) faultError(t *target) error {
	if len(d.list) == 0 {
		return std.ErrDisagreement
	}
	renderer := std.Renderer{Input: d.input, Root: t.pointerType.Elem(), Flags: d.flags}
	if nested := &d.v2.call; nested.Around != nil {
		renderer.Start, renderer.Around = nested.Start, nested.Around.Steps()
	}
	if d.settings.Errors == options.ErrorsStandard {
		return renderer.V1Error(&d.list[0])
	}
	list := new(fault.List)
	for i := 0; i < len(d.list) && renderer.PathBytes <= fault.MaxListedPaths; i++ {
		list.Add(d.origin.Offset+int64(d.list[i].Offset), renderer.Worded(&d.list[i]), d.list[i].Below()...)
	}
	return list
}
