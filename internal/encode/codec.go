package encode

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// Codecs holds the user's functions for each type that has some.
type Codecs map[reflect.Type]codec

// A codecFunc writes the value at p.
type codecFunc = func(w *Writer, p layout.Pointer) error

// A codec has each function twice. A value that is not addressable may lie in read-only or shared
// memory, and the user's function may write to it, so the second form passes a pooled copy.
type codec struct {
	encode, encodeCopy   codecFunc
	isEmpty, copyIsEmpty func(layout.Pointer) bool
}

// SetEncoder makes encode write the values of type T.
func SetEncoder[T any](all Codecs, encode codecFunc) {
	c, spare := all[reflect.TypeFor[T]()], new(copies[T])
	c.encode = encode
	c.encodeCopy = func(w *Writer, p layout.Pointer) error {
		v := spare.of(p)
		err := encode(w, layout.Pointer(v))
		spare.release(v)
		return err
	}
	all[reflect.TypeFor[T]()] = c
}

// SetIsEmpty makes isEmpty decide omitempty for fields of type T.
func SetIsEmpty[T any](all Codecs, isEmpty func(*T) bool) {
	c, spare := all[reflect.TypeFor[T]()], new(copies[T])
	c.isEmpty = func(p layout.Pointer) bool { return isEmpty(layout.At[T](p)) }
	c.copyIsEmpty = func(p layout.Pointer) bool {
		v := spare.of(p)
		empty := isEmpty(v)
		spare.release(v)
		return empty
	}
	all[reflect.TypeFor[T]()] = c
}

type copies[T any] struct{ pool sync.Pool }

func (c *copies[T]) of(p layout.Pointer) *T {
	v, _ := c.pool.Get().(*T)
	if v == nil {
		v = new(T)
	}
	*v = *layout.At[T](p)
	return v
}

func (c *copies[T]) release(v *T) {
	var zero T
	*v = zero
	c.pool.Put(v)
}

func (s *Settings) hasCodec(t reflect.Type) bool { return s.codecs[t].encode != nil }

// refuse completes the plan of a type for which a codec or a union cannot work.
func (pl *plan) refuse(why error) {
	pl.encode = func(e *state, b []byte, pl *plan, _ layout.Pointer, _ int) []byte {
		e.failInCodec(b, pl.typ, why)
		return b
	}
}

// failInCodec fails for the value of type t that follows b.
func (e *state) failInCodec(b []byte, t reflect.Type, why error) {
	e.fail(e.placed(b, e.offset(b), "codec for "+t.String(), why))
}

func (pl *plan) useCodec(c codec) {
	pl.encode, pl.codec = encodeByCodec, c.encodeCopy
	if pl.addressable {
		pl.codec = c.encode
	}
}

// mostNested bounds the calls of codecs and iterators inside each other. They can make up new values for
// ever, which no search for cycles would notice.
const mostNested = options.StandardDepth

var (
	errEndless  = fmt.Errorf("more than %d codecs or iterators inside each other; does one encode itself?", mostNested)
	errNoValue  = errors.New("no value was written")
	errUnclosed = errors.New("an array or object was left open")
)

// encodeByCodec lends the state's Writer to the codec, for one value.
func encodeByCodec(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	start := e.offset(b)
	if e.nested >= mostNested {
		e.failInCodec(b, pl.typ, errEndless)
	}
	w := &e.writer
	outer := w.frame
	w.b, w.frame = b, frame{next: onlyValue, floor: len(w.open), depth: depth}
	e.nested++
	err := pl.codec(w, p)
	e.nested--
	if err != nil || w.next != nothing {
		err = e.codecError(b, start, pl.typ, err)
		w.frame = outer
		e.fail(err)
	}
	b, w.b, w.frame = w.b, nil, outer
	return b
}

// codecError combines what a codec has returned with what its Writer has seen.
func (e *state) codecError(b []byte, start int64, t reflect.Type, returned error) error {
	w, err := &e.writer, returned
	switch {
	case e.sink != nil && e.sink.err != nil:
		return e.sink.err
	case w.err != nil && returned == nil:
		err = w.err
	case w.err != nil && !errors.Is(returned, w.err):
		err = fmt.Errorf("%w; then %w", w.err, returned)
	case returned != nil:
	case w.next == onlyValue:
		err = errNoValue
	case w.next == moreText:
		err = errTextOpen
	default:
		err = errUnclosed
	}
	if inner, ok := errors.AsType[*fault.Placed](w.err); ok && inner.InOutput { // from further inside, so with the better path
		return err
	}
	return e.placed(b, start, "codec for "+t.String(), err)
}
