package scan

import "github.com/briskjson/json/internal/kernel"

// Enter prepares v for the rest of the container that opener begins. Invariant: maxDepth > 0.
func (v *Validator) Enter(opener byte, maxDepth int) {
	v.Reset(maxDepth)
	v.kinds, v.state = push(noLevels, opener), afterOpener
}

// Names lets the kernel check what it can of the next piece, and lists the names and braces in that part as kernel.Names does.
// The value has ended once Depth is 0. Otherwise Names or Scan goes on at piece[read].
// Invariant: Scan has not been called since Enter, and the value has not ended.
func (v *Validator) Names(piece []byte, out *kernel.Spans) (read, count int) {
	if !kernel.Vector() {
		return 0, 0
	}
	read, count, v.kinds = kernel.Names(piece, punctuationBefore[v.state&3], v.kinds, v.ceiling(v.maxDepth), out, kernel.MaxSpans)
	if read > 0 {
		v.state = stateAfter(piece[read-1])
	}
	return read, out.Within(read, count)
}
