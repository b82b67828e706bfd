package encode

import (
	"cmp"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
	"github.com/briskjson/json/internal/v2bridge"
)

// This file gives a jsontext.Encoder to MarshalJSONTo methods, and to json/v2 itself. No loop keeps track of where
// it is, so the coder's place is read off the text that has been written, and only when a value needs it.

// v2Call is the part of a state that concerns json/v2. It is zero between calls.
type v2Call struct {
	Call
	inUse       bool  // endV2Call is due
	hasBegun    bool  // the coder and the tracker are at work on this text
	takesNested bool  // the coder brings the values that methods pass on back to the engine
	start       int64 // the offset of the text, if a Writer or Rows have written before it
	coding      v2bridge.EncodingCall
	output      countingWriter // of the sink
	host        host           // the innermost
	measured    measure
}

// endV2Call makes e fit for any settings again.
func (e *state) endV2Call() {
	if e.v2.hasBegun {
		e.coder.End()
	}
	if e.place.Tracker.Footprint() > smallBuffer {
		e.place = v2bridge.OutputPlace{}
	}
	e.v2, e.quoter.KeepSeparators, e.quoter.Refuser = v2Call{}, false, nil
}

// startText says that a value follows b which is a text of its own to the methods inside it.
func (e *state) startText(b []byte) {
	if !v2bridge.Exists {
		return
	}
	if e.v2.hasBegun {
		e.endV2Call()
	}
	e.v2.inUse, e.v2.start = true, e.offset(b)
}

// startSpillingText is startText for the value v, of which parts may go to the sink before it ends.
func (e *state) startSpillingText(b []byte, v any) {
	if !v2bridge.Exists {
		return
	}
	e.startText(b)
	e.sink.follower = nil
	if root, _ := e.settings.unpack(v); root.mayNeedCoder {
		e.followSpills()
	}
}

// mayNeedCoder reports whether a MarshalJSONTo method may run for a value of type t, as far as a sink has to know.
func (s *Settings) mayNeedCoder(t reflect.Type) bool {
	return v2bridge.Exists && s.spills && types.Reaches(t, func(t reflect.Type) bool {
		return t.Kind() == reflect.Interface || t.Kind() == reflect.Func || s.hasCodec(t) ||
			t != reflect.TypeFor[json.Number]() && s.methodOf(t, true) == marshalJSONTo
	})
}

// followSpills has the sink feed the tracker what leaves the buffer.
func (e *state) followSpills() {
	e.resetTracker()
	e.sink.follower = &e.place.Tracker
}

func (e *state) resetTracker() {
	e.place.Tracker.NoLines = true
	e.place.Tracker.Reset(e.v2.start)
}

// coderAt returns the coder, and sets e.place to the end of b, where a value of the given depth is due. A depth
// of 0 says nothing. The coder has the options of the call, or else the given ones.
func (e *state) coderAt(b []byte, depth int, otherwise v2bridge.Options) v2bridge.Encoder {
	c := &e.v2
	if !c.hasBegun {
		e.beginCoder(otherwise)
	}
	if unfed := e.untracked(b); depth == c.host.depth && depth > 0 && len(unfed) > 0 {
		e.place.Tracker.FeedToMember(unfed, c.host.start)
	} else {
		e.place.Tracker.Feed(unfed)
	}
	if e.offset(b) > c.start {
		b = withoutDelimiter(b)
	}
	e.place.Offset, e.place.Quoted = e.offset(b)+e.unseen-c.start, false
	if c.Multiline {
		e.place.Offset += e.blanksBefore(b)
	}
	return e.coder
}

func (e *state) beginCoder(otherwise v2bridge.Options) {
	e.mustLocate()
	c := &e.v2
	if e.coder == nil {
		e.coder = v2bridge.NewEncoder()
	}
	if e.sink == nil || e.sink.follower == nil {
		e.resetTracker()
	}
	c.coding.Options, c.coding.EscapeHTML = c.Options, e.quoter.EscapeHTML
	if c.Options == nil {
		c.coding.Options = otherwise
	}
	e.coder.Begin(&c.coding)
	c.inUse, c.hasBegun = true, true
}

// untracked returns the end of b that the tracker has not been fed.
func (e *state) untracked(b []byte) []byte { return b[e.indexOf(b, e.place.Tracker.Offset()):] }

// indexOf returns the index in b of an offset in the whole output.
func (e *state) indexOf(b []byte, offset int64) int { return len(b) - int(e.offset(b)-offset) }

// track feeds the tracker up to the end of b.
func (e *state) track(b []byte) { e.place.Tracker.Feed(e.untracked(b)) }

// untrack makes the trackers forget the whole value at b[start:], which is about to be written anew.
func (e *state) untrack(b []byte, start int) {
	if t := e.sharedTracker; t != nil && t.Offset() > e.offset(b[:start]) {
		t.FeedTo(b, e.offset(nil), e.offset(b))
		t.Pass(start - len(b))
	}
	if e.v2.hasBegun && e.place.Tracker.Offset() > e.offset(b[:start]) {
		e.track(b)
		e.place.Tracker.Pass(start - len(b))
		e.coder.Forget(e.place.Tracker.Depth())
	}
}

// withoutDelimiter returns b without the comma or the colon that it may end in. A coder writes that with the value.
func withoutDelimiter(b []byte) []byte {
	if last := len(b) - 1; last >= 0 && (b[last] == ',' || b[last] == ':') {
		return b[:last]
	}
	return b
}

// appendCoded appends the value that the coder has written.
func (e *state) appendCoded(b, text []byte) []byte {
	start := len(b)
	if text[0] == ',' || text[0] == ':' {
		text = text[1:]
	}
	if e.v2.Multiline {
		b = format.AppendCompact(reserveFor(b, len(text)), text, format.EscapeNothing)
	} else {
		b = append(reserveFor(b, len(text)), text...)
	}
	e.place.Tracker.Pass(len(b) - start)
	return b
}

// marshalToEncoder returns the function for a type with a MarshalJSONTo method.
func (s *Settings) marshalToEncoder(key planKey) encodeFunc {
	methodOptions := v2bridge.MethodOptions(s.options.Flags())
	takesNested := s.mattersInside(key.typ)
	if takesNested {
		methodOptions = v2bridge.WithNestedEncoding(methodOptions, nestedEncoder{cmp.Or(s.whole, s)})
	}
	afterDeclining := sync.OnceValue(func() *plan { return s.planAfterMarshalTo(key) })
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if c := &e.v2; takesNested && !c.takesNested {
			c.takesNested = true
			if c.hasBegun { // An earlier method has had no need for that.
				e.coder.End()
				c.coding.Options = methodOptions
				e.coder.Begin(&c.coding)
			}
		}
		coder := e.coderAt(b, depth, methodOptions)
		e.place.Quoted = key.quoted
		text, err := coder.CallMethod(&e.place, layout.Pack(pl.pointerWord, p))
		if err != nil {
			e.fail(err)
		}
		if text == nil {
			pl = afterDeclining()
			return pl.encode(e, b, pl, p, depth)
		}
		return e.appendCoded(b, text)
	}
}

// useV2ForList leaves a slice or an array to json/v2 if MarshalJSONTo methods write all its values. The engine
// would only seat the coder for each, which costs more than json/v2's own loop.
func (s *Settings) useV2ForList(pl *plan) bool {
	t, isSlice := pl.typ, pl.typ.Kind() == reflect.Slice
	switch {
	case !isSlice && t.Kind() != reflect.Array, s.spills, s.options.Workers > 1, s.options.Has(options.DelegateToV2):
		return false
	case s.methodOf(t, true) != noMethod, !s.isAllMarshalTo(t, 0), s.mattersInside(t), !v2bridge.Works():
		return false
	}
	methodOptions := v2bridge.MethodOptions(s.options.Flags())
	// No method sees the address of a slice itself, so that needs no copy.
	list := &plan{planKey: planKey{typ: t, addressable: pl.addressable || isSlice}, pointerWord: layout.WordOf(reflect.PointerTo(t))}
	pl.encode = func(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
		e.coderAt(b, depth, methodOptions)
		return encodeByV2(e, b, list, p, depth)
	}
	return true
}

// isAllMarshalTo reports whether t, which lies at the given level of another type, holds only values with that method.
func (s *Settings) isAllMarshalTo(t reflect.Type, level int) bool {
	const deepest = 6 // It also ends the search in a type that contains itself.
	switch m, kind := s.methodOf(t, true), t.Kind(); {
	case m != noMethod || level > deepest:
		return m == marshalJSONTo && t != reflect.TypeFor[json.Number]()
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Pointer:
		return s.isAllMarshalTo(t.Elem(), level+1)
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if !s.isAllMarshalTo(f.Type, level+1) {
				return false
			}
		}
		return t.NumField() > 0
	}
	return false
}

// planAfterMarshalTo returns the plan that key would have if its type had no MarshalJSONTo method.
func (s *Settings) planAfterMarshalTo(key planKey) *plan {
	pl := &plan{planKey: key, size: key.typ.Size()}
	s.build(func() {
		if !s.useMethod(pl, s.methodAfterMarshalTo(receiver(key.typ, key.addressable))) {
			s.useKind(pl)
		}
	})
	return pl
}

// mattersInside reports whether the settings may change the values that a method of t passes on.
func (s *Settings) mattersInside(t reflect.Type) bool {
	return s.delegate == nil && (len(s.codecs) > 0 || s.options.Has(options.NonFiniteAsNull|options.Iterators) || s.MattersInside(t))
}

// A nestedEncoder is the v2bridge.NestedEncoder of some settings.
type nestedEncoder struct{ *Settings }

func (n nestedEncoder) Accepts(t reflect.Type, v v2bridge.NestedValue) error {
	return n.AcceptsNested(t, v, n.hasCodec)
}

// EncodeNested runs a call of its own, whose error goes to the method.
func (n nestedEncoder) EncodeNested(v any, out v2bridge.NestedOutput) error {
	e := n.newState(out.EscapeHTML)
	e.v2.inUse, e.v2.coding.Around = true, out.Around
	b, err := e.runWhole(v)
	if err == nil {
		err = out.Write(b)
		e.release(b)
	}
	return err
}
