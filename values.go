package json

import (
	"iter"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
)

// Values decodes each top-level value of d's stream into a new T. If d stands inside an array,
// it decodes that array's remaining elements instead, and stops before the closing bracket.
//
// A value that does not suit T is yielded, as far as it was decoded, with its error, and the loop may go on.
// An error of the stream is yielded last. Offsets in errors count from the start of the stream.
// Ranging over the iterator again goes on with the next value.
func Values[T any](d *Decoder) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { yieldValues(d, d.stream.HasValue, yield) }
}

// Elements decodes each element of the array at path, inside the next value of d's stream, into a new T.
// Only one element is in memory at a time, and all that is passed over is checked, also the rest of the
// enclosing value after the array. Null counts as an empty array.
//
// Errors are as for [Values] and [Decoder.Find]: a stream without another value gives [io.EOF].
// After leaving the loop early, d stands inside the array, and ranging over the iterator again goes on with
// the next element. Once the loop has ended by itself, another one searches the stream's next value.
func Elements[T any](d *Decoder, path string) iter.Seq2[T, error] {
	array := stream.NewArrayCursor(&d.stream, path, func(first byte, offset int64) error {
		err := &UnmarshalTypeError{Value: fault.KindName(first), Type: reflect.TypeFor[[]T](), Offset: offset + 1}
		return d.placed(d.api.decoding.Mismatched(err, offset))
	})
	return func(yield func(T, error) bool) {
		array.StartOrResume()
		yieldValues(d, array.HasElement, yield)
	}
}

// yieldValues decodes and yields the next value of d for as long as hasValue reports that there is one.
func yieldValues[T any](d *Decoder, hasValue func() (bool, error), yield func(T, error) bool) {
	var target stream.Target[T]
	for {
		var window []byte
		var end int
		more, err := hasValue()
		if more {
			window, end, err = d.stream.NextValue()
		}
		if err != nil {
			yield(*new(T), d.placed(err))
		}
		if err != nil || !more {
			return
		}
		exposed, refused, err := d.decodeValue(window, end, target.Pointer(), std.Absolute)
		if !yield(target.Take(exposed), err) || refused {
			return
		}
	}
}
