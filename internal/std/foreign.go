package std

import (
	"encoding/json"
	"errors"
	"runtime"
	"sync"
	"weak"

	"github.com/briskjson/json/internal/fault"
)

// The error of a user's method is passed on as it is, with its identity and its type. If it comes from a call
// inside that method, its offset counts in that call's input, and nothing in the error tells so. Such errors
// are called foreign, and are remembered for as long as they live, so that Explain does not misplace them.

// foreign maps a weak pointer to each such error to its source.
var foreign sync.Map

// A source says which call an error's offset is from.
type source uint8

const (
	ownCall    source = iota
	rootMethod        // a call in the method of the whole input, which mostly gets that input again
	otherMethod
)

// markForeign remembers the errors with offsets inside err.
func markForeign(err error, from source) {
	mark[json.UnmarshalTypeError](err, from)
	mark[json.SyntaxError](err, otherMethod)
	mark[fault.Placed](err, from)
}

// IsForeign reports whether the offset in err is one that a user's method has passed on from another input.
func IsForeign(err error) bool { return sourceOf(err) == otherMethod }

// sourceOf returns the source of the error in err that Explain goes by.
func sourceOf(err error) source {
	if placed, ok := errors.AsType[*fault.Placed](err); ok {
		return marked[fault.Placed](placed)
	}
	return max(marked[json.UnmarshalTypeError](err), marked[json.SyntaxError](err))
}

// An errorPointer is a pointer to T that is an error.
type errorPointer[T any] interface {
	*T
	error
}

func mark[T any, P errorPointer[T]](err error, from source) {
	found, _ := errors.AsType[P](err)
	if found == nil {
		return
	}
	key := weak.Make((*T)(found))
	if _, known := foreign.Swap(key, max(from, marked[T, P](err))); !known {
		runtime.AddCleanup((*T)(found), func(key weak.Pointer[T]) { foreign.Delete(key) }, key)
	}
}

func marked[T any, P errorPointer[T]](err error) source {
	found, _ := errors.AsType[P](err)
	if found == nil {
		return ownCall
	}
	value, _ := foreign.Load(weak.Make((*T)(found)))
	from, _ := value.(source)
	return from
}

// Absolute returns err, which is about a value at the given offset of a stream, with its offset counted from
// the stream's start. It changes only copies.
func Absolute(err error, offset int64) error {
	var moved error
	switch err := err.(type) {
	case *json.SyntaxError:
		syntax := *err
		syntax.Offset += offset
		moved = &syntax
	case *json.UnmarshalTypeError:
		mismatch := *err
		mismatch.Offset += offset
		moved = &mismatch
	default:
		return AbsoluteOwn(err, offset)
	}
	if from := sourceOf(err); from != ownCall {
		markForeign(moved, from)
	}
	return moved
}

// AbsoluteOwn is Absolute that leaves the errors of encoding/json as they are.
func AbsoluteOwn(err error, offset int64) error {
	placed, ok := err.(*fault.Placed)
	if !ok || IsForeign(placed) {
		return err
	}
	moved := *placed
	moved.Offset += offset
	return &moved
}
