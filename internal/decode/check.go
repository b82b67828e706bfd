package decode

import (
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// The loops check the grammar and the strict rules as they decode, but only so far as to notice that something
// may be wrong. What is wrong is then found by package rules, so that each error has one source.
//
// For duplicate names a loop may also be merely suspicious, as when "id" and "ID" fill one field. It then has
// the whole input checked, and if that is accepted, it goes on without any checks.

// checks is what a call knows about whether its input is accepted.
type checks struct {
	checked                   bool // the whole input is known to be accepted
	rejectsNames, rejectsUTF8 bool // the loops have to look for what these rules refuse
	valueStart                int  // of the whole value

	refusal error // why the input is not accepted, once that is known

	// Decoding stopped behind index resumeAt, unless that is 0. All before it is valid.
	resumeAt    int
	resumePoint scan.Point // in the innermost container
	resumeDepth int        // the levels allowed inside that container

	strict      *strictMemory // made on first use
	unknownHash uint64        // of the last name for which lookUp found no field
}

// strictMemory is what the strict rules need besides the loops' own variables.
type strictMemory struct {
	skipper rules.Checker
	unknown rules.HashSets // the names that no field has taken, for each open struct that has met any
}

// reset empties m, and returns how many bytes it keeps.
func (m *strictMemory) reset() int {
	m.unknown.Reset()
	return m.skipper.Footprint()
}

func (d *decoder) strictMemory() *strictMemory {
	if d.strict == nil {
		d.strict = new(strictMemory)
	}
	return d.strict
}

// check reports whether the whole input is accepted.
func (d *decoder) check() bool { return d.checked || d.checkOnce() }

func (d *decoder) checkOnce() bool {
	if d.refusal == nil {
		d.refusal = d.findRefusal()
	}
	if d.refusal == nil {
		d.accept()
	}
	return d.checked
}

// accept records that the whole input is accepted.
func (c *checks) accept() { c.checked, c.rejectsNames, c.rejectsUTF8 = true, false, false }

// findRefusal returns why the whole input is not accepted, or nil.
func (d *decoder) findRefusal() error {
	r := &d.settings.Rules
	if !d.rejectsNames && !d.rejectsUTF8 {
		return r.CheckGrammar(d.data, len(d.input))
	}
	checker := &d.strictMemory().skipper
	if scan.Blanks(d.input, checker.Skip(r, d.data, scan.Blanks(d.input, 0), r.Depth())) == len(d.input) { // one pass for all rules
		return nil
	}
	if err := r.CheckGrammar(d.data, len(d.input)); err != nil {
		return err
	}
	return checker.Check(r, d.input)
}

// skip checks the value at i and returns its end.
func (d *decoder) skip(i int) int {
	if d.rejectsNames || d.rejectsUTF8 {
		return d.strictMemory().skipper.Skip(&d.settings.Rules, d.data, i, d.depth)
	}
	return scan.Value(d.data, i, d.depth)
}

// stopInside returns stop for a container whose child starts at index start, and either ends at index end or
// has failed itself. The innermost container notes the place, so that the error is sought from there.
//
//go:noinline
func (d *decoder) stopInside(start, end int, closer byte) int {
	if d.resumeAt > 0 {
		return stop
	}
	d.resumeAt, d.resumeDepth = start, d.depth
	switch {
	case end > 0:
		d.resumeAt, d.resumePoint = end, scan.AfterValue(closer)
	case d.data[scan.BlanksBefore(d.data, start)-1] == ',':
		d.resumePoint = scan.AfterComma(closer)
	default:
		d.resumePoint = scan.AfterOpener(closer)
	}
	return stop
}

// accepts reports whether the input is accepted although decoding has not reached its end, but only index end.
// That happens after a fatal fault. Otherwise it sets the refusal, if possible without reading the input again.
func (d *decoder) accepts(end int) bool {
	switch {
	case d.checked, d.refusal != nil:
	case end > 0:
		d.refusal = d.settings.RefusalAfter(d.input, end)
	case d.resumeAt > 0 && !d.aborted:
		d.refusal = d.settings.RefusalInside(d.resumePoint, d.input, d.resumeAt, d.resumeDepth+1)
	}
	return d.check()
}

// admitUnknown enters the name for which lookUp has just found no field in the set of its struct, which the first
// such name opens. If the name may be a duplicate it has the input checked, and returns false if that is refused.
func (d *decoder) admitUnknown(w *watch) bool {
	names := &d.strictMemory().unknown
	w.hasUnknown = w.hasUnknown || names.Open()
	return w.hasUnknown && names.Add(d.unknownHash) || d.check()
}

// closeUnknown ends the set that admitUnknown has opened. In line, it would take registers from the loop.
//
//go:noinline
func (d *decoder) closeUnknown() { d.strict.unknown.Close() }

// hasDuplicates is for an object of so many members that has given a map so many entries. It reports whether
// the input is refused, or else the values of one name should have been merged.
func (d *decoder) hasDuplicates(entries, members int) bool {
	return entries != members && (d.flags.Has(options.MergeEntries) || d.rejectsNames && !d.check())
}

// minProbed is the least input for which it pays to look at the end first.
const minProbed = 1 << 10

// looksCutShort reports whether a container seems to lack its end, before anything is allocated for it. Either
// the last byte is not its closing bracket, or that bracket pairs with an opening one among the last bytes.
// It reads less than a hundredth of the input, and a wrong answer costs only time.
func looksCutShort(data []byte) bool {
	first, last := scan.Blanks(data, 0), scan.BlanksBefore(data, len(data))-1
	if first >= last || !scan.IsOpener(data[first]) {
		return false
	}
	if data[last] != scan.CloserOf(data[first]) {
		return true
	}
	depth, inString := 1, false
	for i := last - 1; i > max(first, last-len(data)/256); i-- {
		switch c := data[i]; {
		case c == '"' && (data[i-1] != '\\' || !inString):
			inString = !inString
		case inString:
		case c|0x20 == '}':
			depth++
		case scan.IsOpener(c):
			depth--
			if depth == 0 {
				return true
			}
		}
	}
	return false
}
