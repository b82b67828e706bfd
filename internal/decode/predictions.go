package decode

import (
	"sync/atomic"

	"github.com/briskjson/json/internal/types"
)

// A prediction is the name that is expected at some point of an object. It starts as the next field of the struct, and
// comes to follow the order that the input has. Predictions and strangers are the only parts of a plan that change.
// A name counts only if the input spells it, so a wrong prediction costs nothing but time.
type prediction struct {
	atomic.Pointer[field]
	rival atomic.Uint32 // the top of the hash of the name that the latest lessons were about, and their number below it
}

// strangers are names that no field of a struct takes, by their hashes, so that they can be predicted too. Each is
// a field without a plan, has a copy of its name, and keeps its slot for good. A name gets there only when it comes
// to a second lesson, so names that are data, such as IDs, are not copied.
type strangers [1 << strangerHashBits]struct {
	field    atomic.Pointer[field]
	lastHash atomic.Uint64 // of the name that last came to the free slot
}

const (
	strangerHashBits = 8
	longestStranger  = 46

	// missesPerLesson keeps cores from writing to a shared plan all the time where the input has no order. It is prime,
	// so that each of the misses in a message gets its turn.
	missesPerLesson = 61

	// lessonsToLearn in a row must agree. Where members are left out at random, a miss says nothing about the next object.
	lessonsToLearn = 8
	lessonBits     = 4
)

// noteMiss takes the result of a lookUp that w's prediction has not spared: the field, and the end of the name.
// It returns that field, or else the stranger of that name if there is one.
func (d *decoder) noteMiss(w *watch, f *field, end int) *field {
	if f == nil {
		f = w.plan.object.strangerFor(d.unknownHash)
	}
	d.misses++
	if d.misses == missesPerLesson {
		d.learn(w, f, end)
	}
	return f
}

func (o *object) strangerFor(hash uint64) *field {
	if known := o.strangers.Load(); known != nil {
		if f := known[hash>>(64-strangerHashBits)].field.Load(); f != nil && f.hash == hash {
			return f
		}
	}
	return nil
}

// learn tells the prediction that has just missed f about it. For a nil f it tries to make a stranger of the current name.
//
//go:noinline
func (d *decoder) learn(w *watch, f *field, end int) {
	d.misses = 0
	if f == nil && end > 0 && end-w.name <= longestStranger+len(`""`) {
		f = w.plan.object.newStranger(d.data[w.name+1:end-1], d.unknownHash, w.expected.Load())
	}
	if f != nil {
		w.expected.teach(f)
	}
}

// teach counts a lesson about f, and predicts f after enough of them. A count that two cores race for may be lost.
func (p *prediction) teach(f *field) {
	name, lessons := uint32(f.hash>>(32+lessonBits)), uint32(1)
	if rival := p.rival.Load(); rival>>lessonBits == name {
		lessons += rival & (1<<lessonBits - 1)
	}
	if lessons == lessonsToLearn {
		p.Store(f)
		lessons = 0
	}
	p.rival.Store(name<<lessonBits | lessons)
}

// newStranger takes a name as it is written. It returns nil if that is new or has an escape, or its slot is taken.
func (o *object) newStranger(name []byte, hash uint64, next *field) *field {
	if o.strangers.Load() == nil {
		o.strangers.CompareAndSwap(nil, new(strangers))
	}
	slot := &o.strangers.Load()[hash>>(64-strangerHashBits)]
	if slot.field.Load() != nil || slot.lastHash.Swap(hash) != hash || needsEscape(string(name)) {
		return nil
	}
	f := &field{Field: &types.Field{Name: string(name)}, hash: hash}
	f.setPatterns(false)
	f.next.Store(next)
	if !slot.field.CompareAndSwap(nil, f) {
		return nil
	}
	return f
}

// passStranger moves w's prediction behind the name that no field takes, if f is its stranger.
func (d *decoder) passStranger(w *watch, f *field) {
	if f != nil {
		w.expected, d.unknownHash = &f.next, f.hash
	}
}
