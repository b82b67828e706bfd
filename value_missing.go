package json

import (
	"fmt"

	"github.com/briskjson/json/internal/path"
)

// A missing Value remembers the lookup that failed, so that a miss allocates nothing until its error is
// asked for. The sort of lookup lies where other Values have flags.
const (
	missingName  = 1 << 4 // The text is the name, and the extent is the Kind that was searched.
	missingIndex = 2 << 4 // The text names the Kind that was searched, and the extent is the index.
	missingStep  = 3 << 4 // The text is the path, and the extent is the offset of the step.
	missingBits  = 3 << 4
)

func missing(lookup uint64, text string, extent int) Value {
	const most = 1<<(63-extentShift) - 1
	return Value{text: text, bits: lookup | uint64(min(max(int64(extent), -most), most))<<extentShift}
}

func (v Value) whyMissing() error {
	extent := int(int64(v.bits) >> extentShift)
	switch v.bits & missingBits {
	case missingName:
		return fmt.Errorf("%w: no member %q in this %v", ErrNotFound, v.text, Kind(extent))
	case missingIndex:
		return fmt.Errorf("%w: no element %d in this %s", ErrNotFound, extent, v.text)
	case missingStep:
		return path.Miss(v.text, extent)
	}
	return fmt.Errorf("%w: the Value is empty", ErrNotFound)
}

// IsZero reports whether v is missing. [Marshal] leaves such a Value out of a struct, and the tag option omitzero
// makes package v2 and encoding/json do the same.
func (v Value) IsZero() bool { return v.Kind() == KindMissing }
