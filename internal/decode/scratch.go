package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
)

// scratch is the memory in which elements gather until their count is known, so that each slice and map
// is allocated once, at its size. It stays with the pooled decoder, and holds no pointers between calls.
type scratch struct {
	free     []*buffer       // by bufferType.id, each the head of a list
	lengths  []lengthHistory // by bufferType.id
	numbers  []uint64
	floats   []float32
	elements []any
	members  []member
	unquoted []byte
	overflow *[overflowSize]byte // see stringRoom

	keys      *keyTable // made on first use
	knowsKeys bool      // keys is in use by this call

	scratchSize int // bytes in all of the above
}

const (
	overflowSize   = 16 << 10
	maxScratchSize = 4 << 20   // a decoder that holds more is not pooled
	maxBufferSize  = 512 << 10 // a larger slice grows in its own memory
	// maxCopiedAsWords is the size up to which zeroing new memory costs less than the calls of reflect that spare it.
	maxCopiedAsWords = 2 << 10
)

// A buffer is a slice of some element type whose elements are zero while it is free.
type buffer struct {
	layout.Slice
	next *buffer
}

// A bufferType handles slices of one element type.
type bufferType struct {
	id          int
	elemSize    uintptr
	pointerFree bool
	shape       layout.Shape    // unless pointerFree
	address     layout.TypeWord // of a pointer to the slice

	// move puts the elements of src into a new allocation for the empty dst, and zeroes them in src.
	move  func(t *bufferType, dst, src *layout.Slice)
	clear func(t *bufferType, s *layout.Slice)
	// allocate gives the empty dst room for at least n elements.
	allocate func(t *bufferType, dst *layout.Slice, n int)
}

// bufferType returns the handler for the elements of a slice type.
func (c *compiler) bufferType(slice reflect.Type) *bufferType {
	elem := slice.Elem()
	if t := c.buffers[elem]; t != nil {
		return t
	}
	t := &bufferType{
		id: len(c.buffers), elemSize: elem.Size(), pointerFree: !layout.HasPointers(elem),
		address: layout.WordOf(reflect.PointerTo(slice)), move: moveByReflection, clear: clearByReflection, allocate: allocateByReflection,
	}
	if !t.pointerFree && elem.Size() <= layout.MaxShapeSize {
		t.shape = layout.ShapeOf(elem)
	}
	switch elem.Kind() {
	case reflect.String:
		handleAs[string](t)
	case reflect.Pointer, reflect.Map:
		handleAs[layout.Pointer](t)
	case reflect.Slice:
		handleAs[layout.Slice](t)
	case reflect.Interface:
		if elem.NumMethod() == 0 {
			handleAs[any](t)
		}
	}
	c.buffers[elem] = t
	return t
}

// handleAs spares t the use of reflect. It serves every element type that has the size and the pointers of T.
func handleAs[T any](t *bufferType) {
	t.move, t.clear, t.allocate = moveAs[T], clearAs[T], allocateAs[T]
}

func allocateAs[T any](_ *bufferType, dst *layout.Slice, n int) {
	*layout.At[[]T](layout.Pointer(dst)) = make([]T, 0, n)
}

func allocateByReflection(t *bufferType, dst *layout.Slice, n int) { t.value(dst).Grow(n) }

func moveAs[T any](_ *bufferType, dst, src *layout.Slice) {
	from := layout.SliceAt[T](src.Data, src.Len)
	to := make([]T, len(from))
	copy(to, from)
	clear(from)
	*layout.At[[]T](layout.Pointer(dst)) = to
}

func clearAs[T any](_ *bufferType, s *layout.Slice) { clear(layout.SliceAt[T](s.Data, s.Len)) }

func clearByReflection(t *bufferType, s *layout.Slice) {
	if t.pointerFree {
		clear(layout.SliceAt[byte](s.Data, t.size(s.Len)))
	} else {
		t.value(s).Clear()
	}
}

func moveByReflection(t *bufferType, dst, src *layout.Slice) {
	to := t.value(dst)
	to.Grow(src.Len)
	dst.Len = src.Len
	if !t.pointerFree && t.size(src.Len) <= layout.MaxShapeSize { // too few bytes to pay for two more calls of reflect
		t.shape.Move(dst.Data, src.Data, src.Len)
		return
	}
	from := t.value(src)
	reflect.Copy(to, from)
	from.Clear()
}

func (t *bufferType) value(s *layout.Slice) reflect.Value {
	return layout.ValueAt(t.address, layout.Pointer(s))
}

func (t *bufferType) size(elements int) int { return elements * int(t.elemSize) }

// slot returns the address of element n, where n <= s.Cap; s doubles if it is full.
func (t *bufferType) slot(s *layout.Slice, n int) layout.Pointer {
	if n >= s.Cap {
		t.double(s)
	}
	return layout.Add(s.Data, uintptr(n)*t.elemSize)
}

//go:noinline
func (t *bufferType) double(s *layout.Slice) { t.grow(s, s.Cap, s.Cap) }

// grow makes room for about so many more elements from n on. It keeps all elements up to the capacity,
// as they may be merged into.
func (t *bufferType) grow(s *layout.Slice, n, more int) {
	s.Len = s.Cap
	t.value(s).Grow(max(more, min(4, 256/max(1, t.size(1))), 1) + n - s.Cap)
}

// clearFirst zeroes the first n elements of s.
func (t *bufferType) clearFirst(s *layout.Slice, n int) {
	s.Len = n
	t.clear(t, s)
}

// zero zeroes element n of s.
func (t *bufferType) zero(s *layout.Slice, n int) {
	s.Len = n + 1
	t.value(s).Index(n).SetZero()
}

// trim moves the elements of s to memory of their size if it has much to spare.
func (t *bufferType) trim(s *layout.Slice) {
	if s.Cap-s.Len > s.Len/4 {
		spacious := *s
		*s = layout.Slice{}
		t.value(s).Grow(spacious.Len)
		s.Len = spacious.Len
		reflect.Copy(t.value(s), reflect.SliceAt(t.value(s).Type().Elem(), spacious.Data, spacious.Len))
	}
}

// borrow returns a buffer of zero elements. Unless it is private, it is scratch memory.
func (s *scratch) borrow(t *bufferType, private bool) *buffer {
	if private || t.id >= len(s.free) || s.free[t.id] == nil {
		return new(buffer)
	}
	b := s.free[t.id]
	s.free[t.id] = b.next
	s.scratchSize -= t.size(b.Cap)
	return b
}

// giveBack keeps b, whose elements are zero again, for later.
func (s *scratch) giveBack(t *bufferType, b *buffer) {
	if t.id >= len(s.free) {
		s.free = append(s.free, make([]*buffer, t.id+1-len(s.free))...)
	}
	b.next, s.free[t.id] = s.free[t.id], b
	s.scratchSize += t.size(b.Cap)
}

// discard ends the use of a borrowed buffer whose first n elements may have been written to.
func (s *scratch) discard(t *bufferType, b *buffer, n int, private bool) {
	if !private && t.size(b.Cap) <= maxBufferSize {
		t.clearFirst(&b.Slice, min(n, b.Cap))
		s.giveBack(t, b)
	}
}

// outgrow moves the elements of a full borrowed buffer to the empty dst, with room for more.
func (s *scratch) outgrow(t *bufferType, dst *layout.Slice, b *buffer, more int) {
	to := t.value(dst)
	to.Grow(b.Cap + more)
	dst.Len, b.Len = b.Cap, b.Cap
	reflect.Copy(to, t.value(&b.Slice))
	s.discard(t, b, b.Cap, false)
}

// settle makes the first n elements of a borrowed buffer the slice dst, whose text ends at index end.
func (d *decoder) settle(t *bufferType, dst *layout.Slice, b *buffer, n, end int) {
	b.Len = n
	switch size := t.size(n); {
	case t.pointerFree && 0 < size && size <= maxCopiedAsWords:
		from := layout.SliceAt[byte](b.Data, size)
		*dst = layout.Slice{Data: d.copyMemory(from, end), Len: n, Cap: n}
		clear(from)
	default:
		t.move(t, dst, &b.Slice)
	}
	d.giveBack(t, b)
}

// grown returns stack with room for more, and accounts for its memory.
func grown[T any](s *scratch, stack []T) []T {
	bigger := make([]T, len(stack), 2*cap(stack)+16)
	copy(bigger, stack)
	s.scratchSize += (cap(bigger) - cap(stack)) * int(reflect.TypeFor[T]().Size())
	return bigger
}
