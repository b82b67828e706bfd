package text

import "sync/atomic"

// An Arena is memory for the unescaped strings of one document after another. Reset sizes it by what was asked of it
// before, so one that is not reused holds nothing. Between calls of Reset, goroutines may share it.
type Arena struct {
	memory []byte
	asked  uint32 // Since Reset this many bytes were asked for. Counting stops at limit, after which readers write nothing.
	limit  uint32
}

// Reset ends the life of all that a has handed out. It lets a grow to the size of the next document, or to 1 GiB.
func (a *Arena) Reset(documentSize int) {
	size := min(documentSize, 1<<30)
	if asked := int(min(a.asked, uint32(size))); asked > len(a.memory) {
		a.memory = make([]byte, min(asked+asked/4, size))
	}
	a.asked, a.limit = 0, uint32(size)
}

// take returns an empty slice with room for n bytes. It comes from the heap if a is nil or full.
func (a *Arena) take(n int) []byte {
	for a != nil {
		start := atomic.LoadUint32(&a.asked)
		if start >= a.limit {
			break
		}
		end := uint64(start) + uint64(n)
		if !atomic.CompareAndSwapUint32(&a.asked, start, uint32(min(end, uint64(a.limit)))) {
			continue
		}
		if end <= uint64(min(len(a.memory), int(a.limit))) {
			return a.memory[start:start:end]
		}
		break
	}
	return make([]byte, 0, n)
}
