package encode

// A stack hands out runs of elements, which are given back in reverse order by restoring top.
// A run stays valid when the stack grows, since the old array is left to those who hold it.
type stack[T any] struct {
	items     []T
	top, high int // high is the greatest top since the last reset
}

// smallStack is the most elements that a stack keeps without a use for them.
const smallStack = 4 << 10

func (s *stack[T]) take(n int) []T {
	start := s.top
	s.top += n
	if s.top > s.high {
		s.high = s.top
		if s.top > len(s.items) {
			s.items = make([]T, max(2*len(s.items), s.top, 16))
		}
	}
	return s.items[start:s.top]
}

// reset drops every reference that the stack holds.
func (s *stack[T]) reset() {
	if s.high > 0 {
		clear(s.items[:s.high])
		s.top, s.high = 0, 0
	}
}

// trim is reset that also drops a large array of which little has been used. It reports whether a large one stays.
func (s *stack[T]) trim() (large bool) {
	if len(s.items) > smallStack && s.high < len(s.items)/leastUse {
		*s = stack[T]{}
	}
	s.reset()
	return len(s.items) > smallStack
}
