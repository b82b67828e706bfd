package edit

import (
	"fmt"
	"math"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/walk"
)

// A short patch can ask for much, for instance by copying the document into itself again and again.
const (
	leastGrowth  = 64 << 20 // A patch may add this many bytes,
	growthFactor = 10       // or make the document this many times as large.

	// workFactor times the largest size is how much a patch may copy, compare and search. Its growth alone
	// is no bound, since it can remove each copy again.
	workFactor = 4

	// Work that is not text counts as so many bytes.
	memberWork    = 8    // A search of a wide object passes a member.
	stepWork      = 16   // A path steps into a container.
	duplicateWork = 2048 // A step finds one more member of the same name. Opening it takes up to that much memory.

	// Moved values are indented anew until a patch has done that for shiftFactor times the document's size
	// and leastShifted more. From then on they keep their margins, so that a move takes constant time.
	shiftFactor  = 4
	leastShifted = 4 << 20
)

var (
	errGrowth = fmt.Errorf("%w: a patch may grow a document by 64 MiB or tenfold", json.ErrLimit)
	errWork   = fmt.Errorf("%w: a patch may copy, compare and search four times the size to which it may grow a document", json.ErrLimit)
)

// startPatch puts the call under the limits of a patch. Each byte of p pays for a step, so that length alone is no fault.
func (d *Doc) startPatch(p patchText) {
	size := int64(d.size)
	d.call = call{
		maxSize: int(min(max(size+leastGrowth, size*growthFactor), math.MaxInt/2)),
		work:    -stepWork * int64(p.whole.size()),
	}
}

// spend counts bytes as the work of a patch.
func (d *Doc) spend(bytes int) {
	if d.call.maxSize > 0 {
		d.call.work += int64(bytes)
	}
}

// room returns how many bytes may still be added.
func (d *Doc) room() int {
	if d.call.maxSize == 0 {
		return math.MaxInt
	}
	return d.call.maxSize - d.size
}

// checkLimits returns the error for a patch that has passed a limit.
func (d *Doc) checkLimits() error {
	switch {
	case d.room() < 0:
		return errGrowth
	case d.call.work/workFactor > int64(d.call.maxSize):
		return errWork
	}
	return nil
}

func (d *Doc) mayShiftMoved() bool { return (d.call.shifted-leastShifted)/shiftFactor < d.size }

// checkSunk refuses a document that nests too deeply, now that a value from the level from has been moved or copied
// to the level to. It reads the whole document only when the bound that it keeps has passed the limit.
func (d *Doc) checkSunk(v value, from, to int) error {
	switch {
	case to <= from:
		return nil
	case v.open == nil && v.size() <= walk.SmallSize:
		return d.deepen(to + v.height())
	case d.depth+to-from <= d.rules.MaxDepth:
		return d.deepen(d.depth + to - from)
	}
	d.spend(d.size)
	assign(d, &d.depth, 0)
	return d.deepen(d.root.value.height())
}
