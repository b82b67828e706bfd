package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// constraining returns the wrapper of a field with constraints. They apply to a value that is not null and has no
// fault. The length of a slice counts also if its elements have some.
func constraining(c *types.Constraints) wrapper {
	return func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			if long, _ := d.longAt(i + 1); long != nil && c.Subject == types.SubjectText {
				return stop
			}
			faults := d.faultCount
			end := inner(d, p, i, dst)
			if end < 0 || d.isNull(p, i) {
				return end
			}
			if d.faultCount == faults || d.data[i] == '[' && hasElements(c, dst) {
				d.constrain(c, i, end, dst)
			}
			return end
		}
	}
}

func hasElements(c *types.Constraints, field layout.Pointer) bool {
	at := c.Locate(field)
	return c.Subject == types.SubjectSlice && at != nil && layout.At[layout.Slice](at).Len > 0
}

var errNoString = fault.Reword("must be a string", fault.ErrConstraint)

// constrain records a fault for each constraint that a field breaks. Its value lies from i to end.
func (d *decoder) constrain(c *types.Constraints, i, end int, field layout.Pointer) {
	subject := c.Locate(field)
	switch {
	case subject == nil || d.origin.Partial:
		return
	case c.Subject == types.SubjectText && d.data[i] != '"': // Bytes may come as an array, which would pass any limit.
		d.note(fault.Fault{Code: fault.CheckFailed, Offset: i, End: end, Cause: errNoString})
		return
	case c.Subject == types.SubjectText:
		content, _ := text.Content(d.data[i:], end-i)
		subject = layout.Pointer(new(layout.String(content)))
	case c.Subject == types.SubjectArray:
		subject = layout.Pointer(&layout.Slice{Len: d.countElements(i)})
	}
	for k := range c.List {
		if each := &c.List[k]; !each.Holds(subject) {
			d.note(fault.Fault{Code: fault.CheckFailed, Offset: i, End: end, Cause: each.Broken})
		}
	}
}

// countElements returns the length of the valid value at i, or 0 if that is no array.
func (d *decoder) countElements(i int) (n int) {
	if d.data[i] != '[' {
		return 0
	}
	for c := scan.Children(d.input, i); c.More(); c.Next(d.skimValue(c.Value)) {
		n++
	}
	return n
}
