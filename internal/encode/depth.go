package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// Every encodeFunc is told its depth, counted as encoding/json counts it, so that a cycle is reported at the
// same value: the enclosing pointers, slices and maps or, with limitsDepth, the open arrays and objects.

// The hot loops add to the depth, so the way of counting is a constant and is not asked of the settings.
const (
	limitsDepth = options.Toolchain&options.LimitOutputDepth != 0
	// valueDepth is what a struct or an array adds to the depth: 1 with limitsDepth, and otherwise 0.
	valueDepth = int(options.Toolchain & options.LimitOutputDepth / options.LimitOutputDepth)
)

// watchedDepth is where the search for cycles starts. Above it, a reference costs one comparison.
const watchedDepth = 1000

// watchedLinks is the same for encodeLink. It is higher, so that a cycle with containers is found by depth.
const watchedLinks = 16 * watchedDepth

// belowPointer returns the depth of a pointer's target.
func belowPointer(depth int) int { return depth + 1 - valueDepth }

// belowValue returns the depth inside a struct or an array that is about to be opened at the end of b.
func (e *state) belowValue(b []byte, depth int) int {
	if limitsDepth && depth >= options.StandardDepth {
		e.failTooDeep(b)
	}
	return depth + valueDepth
}

// A visit identifies a pointer, a slice or a map.
type visit struct {
	typ    reflect.Type
	target layout.Pointer
	length int
}

// enter records that the reference of type t at p is being followed, and fails if it already is.
// Its result is for leave.
func (e *state) enter(b []byte, t reflect.Type, p layout.Pointer, depth int) visit {
	v := visit{typ: t, target: *layout.At[layout.Pointer](p)}
	if t.Kind() == reflect.Slice {
		v.length = layout.At[layout.Slice](p).Len
	}
	if _, again := e.followed[v]; again {
		if e.settings.options.Has(options.DelegateToV2) {
			e.restate(b, v2bridge.Cycle{}, t)
		}
		e.fail(e.cycleError(valueAt(t, p)))
	}
	if limitsDepth && depth >= options.StandardDepth && t.Kind() != reflect.Pointer {
		e.failTooDeep(b)
	}
	if e.followed == nil {
		e.followed = make(map[visit]struct{})
	}
	e.followed[v] = struct{}{}
	return v
}

func (e *state) leave(v visit) { delete(e.followed, v) }

func encodePointer(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	target := *layout.At[layout.Pointer](p)
	if target == nil {
		return appendNull(b)
	}
	if depth >= watchedDepth {
		return followWatched(e, b, pl, p, depth)
	}
	return pl.elem.encode(e, b, pl.elem, target, belowPointer(depth))
}

func followWatched(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	v := e.enter(b, pl.typ, p, depth)
	b = pl.elem.encode(e, b, pl.elem, v.target, belowPointer(depth))
	e.leave(v)
	return b
}

// encodeLink is encodePointer for a target that passes its value on: a pointer, an interface, an Optional, or a struct
// that is written as its embedded field. With limitsDepth, a cycle of them never gets deeper, so they are counted apart.
func encodeLink(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	e.links++
	if e.links > watchedLinks && *layout.At[layout.Pointer](p) != nil {
		b = followWatched(e, b, pl, p, depth)
	} else {
		b = encodePointer(e, b, pl, p, depth)
	}
	e.links--
	return b
}
