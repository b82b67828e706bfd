package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// Under options.FoldDelimiters, patterns and the name table know only exact names. A struct with fields that ignore
// case has a loop of its own, which looks up the other names in folded form.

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

// decodeFoldingStruct is decodeStruct for a struct with folded names. Two different names may then stand for one
// field, which the check of the whole input does not see. Invariant: a fieldSet has a bit for each field.
func decodeFoldingStruct(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return d.unsuited(p, i, dst)
	}
	expected, w := p.object.first, watch{isExisting: d.existingAt == i}
	i, more := d.open(i, '}')
	for more {
		f, nameEnd := d.findFolded(p.object, expected, i)
		value, end := d.colon(nameEnd), stop
		switch {
		case value < 0:
		case f == ambiguous:
			d.note(fault.Fault{Code: fault.AmbiguousName, Offset: i, End: nameEnd, Type: p.typ})
		case f == nil:
			end = d.decodeUnknown(p, i, value, dst, &w)
		case w.seen[f.word]&f.bit != 0 && d.flags.Has(options.RejectDuplicateNames):
			d.note(fault.Fault{Code: fault.DuplicateName, Offset: i, End: nameEnd})
		case !w.isExisting || d.saveEmbedded(f, value, dst):
			w.seen[f.word] |= f.bit
			expected, end = f.next, d.decodeEmbedded(p, f, value, dst)
		}
		i, more = d.advance(i, end, '}')
	}
	if w.hasUnknown && i > 0 {
		d.closeUnknown()
	}
	return i
}

// findFolded reads the name at i, and returns its field, if it has one, and its end.
func (d *decoder) findFolded(o *object, expected *field, i int) (f *field, end int) {
	if expected.matchesHead(d.data, i) && expected.matchesTail(d.data, i) {
		return expected, i + expected.length
	}
	if f, end = d.lookUp(&o.names, i); f != nil || end < 0 {
		return f, end
	}
	var room [64]byte
	name, _ := d.unquote(i)
	return o.folded[string(types.AppendLooselyFolded(room[:0], layout.String(name)))], end
}
