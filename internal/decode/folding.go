package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// Under options.FoldDelimiters, patterns and the name table know only exact names. In a struct with fields that ignore
// case, the other names are looked up in folded form. Such a struct has no more fields than a fieldSet has bits.

// ambiguous stands for several fields whose names fold alike.
var ambiguous = new(field)

// noteFolded enters f, which ignores case, in the folded names.
func (o *object) noteFolded(f *field) {
	if o.folded == nil {
		o.folded = map[string]*field{}
	}
	name := string(types.AppendLooselyFolded(nil, f.Name))
	if o.folded[name] != nil {
		f = ambiguous
	}
	o.folded[name] = f
}

// findField reads the current name of w, and returns its field or its stranger, if it has one, and its end.
func (d *decoder) findField(w *watch) (f *field, end int) {
	o, expected, i := w.plan.object, w.expected.Load(), w.name
	if expected.matchesHead(d.data, i) && expected.matchesTail(d.data, i) {
		return expected, i + expected.length
	}
	if f, end = d.lookUp(&o.names, i); f == nil && end > 0 && o.folded != nil {
		var room [64]byte
		name, _ := d.unquote(i)
		if f = o.folded[string(types.AppendLooselyFolded(room[:0], layout.String(name)))]; f != nil {
			return f, end // Its pattern would not match this spelling.
		}
	}
	return d.noteMiss(w, f, end), end
}
