package decode

import (
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/tape"
	"github.com/briskjson/json/internal/types"
)

// Settings is one way to decode, with its plans and its scratch memory. The zero value behaves as
// encoding/json. Once its fields are set it is safe for concurrent use; it must not be copied.
type Settings struct {
	rules.Rules
	types.Catalog
	Hooks    map[reflect.Type]Hooks
	Codecs   map[reflect.Type]Codec
	Delegate Delegate // set for the calls of json/v2

	targets  types.Cache[target] // by pointer type
	decoders sync.Pool

	compiling   sync.Mutex
	plans       map[planKey]*plan
	hasUnusable bool // some plan is for a type that cannot be used
	buffers     map[reflect.Type]*bufferType
}

// Choices are the options that can change between calls, and so no plan depends on.
type Choices struct {
	Numbers               options.NumberMode
	DisallowUnknownFields bool
	Partial               bool // the text is still arriving, so nothing is missed or validated
	Resumed               bool // the target may hold what an earlier call has decoded from the start of the same text
}

// Choices returns those that s was made with.
func (s *Settings) Choices() Choices {
	return Choices{Numbers: s.Numbers, DisallowUnknownFields: s.Has(options.DisallowUnknownFields)}
}

// HasFunctions reports whether a function of the Config takes part in decoding the type t.
func (s *Settings) HasFunctions(t reflect.Type) bool {
	_, hasHooks := s.Hooks[t]
	return hasHooks || s.Codecs[t] != nil
}

// An Origin is what a value inherits from the call that it is part of, and passes on to the calls inside it.
type Origin struct {
	Choices
	Offset int64   // of the value's text in the input of the outermost call
	Index  *Index  // may be nil
	Passed *Passed // may be nil
	Mark   Mark
}

// An Index is the tape of a text around the value, so that nested codecs need not build one each.
type Index struct {
	Text   string
	Offset int64 // of Text in the input of the outermost call
	Tape   *tape.Tape
	Around tape.Node // a container that holds the value, or is the value
}

// A Codec decodes raw, one valid value that it must not keep, into a value of its type at dst.
type Codec func(raw []byte, origin Origin, dst layout.Pointer) error

// A target is how to decode through one pointer type.
type target struct {
	pointerType reflect.Type
	plan        *plan
	delegated   bool // json/v2 is faster at the whole call
}

// targetOf returns the target and the address for v, or nil if v is no pointer or a nil one.
func (s *Settings) targetOf(v any) (*target, layout.Pointer) {
	word, dst := layout.Unpack(v)
	t := s.targets.Get(word)
	if t == nil {
		typ := reflect.TypeOf(v)
		if typ == nil || typ.Kind() != reflect.Pointer {
			return nil, nil
		}
		t = s.targets.Put(word, &target{typ, s.compileElem(typ), s.Delegate != nil && s.Delegate.TakesWhole(typ.Elem())})
	}
	if dst == nil {
		return nil, nil
	}
	return t, dst
}
