package stream

// A Target gives each value of a loop a zero T to be decoded into. One allocation serves until a user's
// function has seen its address. The zero Target is ready for use.
type Target[T any] struct{ v *T }

// Pointer returns the address of a zero T.
func (t *Target[T]) Pointer() *T {
	if t.v == nil {
		t.v = new(T)
	}
	return t.v
}

// Take returns what was decoded at Pointer. Exposed says that a user's function has seen an address in it.
func (t *Target[T]) Take(exposed bool) (v T) {
	if exposed {
		v, t.v = *t.v, nil
	} else {
		v, *t.v = *t.v, v
	}
	return v
}
