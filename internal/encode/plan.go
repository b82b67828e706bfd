package encode

import (
	"encoding/json"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// An encodeFunc appends the value at p, whose plan is pl. Depth is described in depth.go.
type encodeFunc func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte

// A plan says how to encode values of one type. It does not change once it is published.
type plan struct {
	encode     encodeFunc
	op         op
	inDataWord bool // set for the plans in Settings.roots
	nilAsEmpty bool // of opSlice
	// ignoresMethods is set if a codec, a variant's tag or a look into an Optional takes the place of the type's methods.
	ignoresMethods bool

	size   uintptr
	elem   *plan // of a pointer, slice, array or map; or the scalar inside quotes
	length int   // of an array

	leastShared int // from this length on, a slice or an array may be worth the workers (parallel.go)

	members membersFunc // of a map
	columns *columns    // of the values of a map that is a row, if their order is given
	codec   codecFunc

	// Of a struct:
	steps    []step
	ownSteps []step // the same without splicing
	height   int    // the levels of structs in steps
	rest     *restField
	variant  *types.Variant // if it has a tag

	planKey
	pointerWord layout.TypeWord // of a pointer to the type, where methods or reflection need it
	blamed      reflect.Type    // the type that a MarshalerError names
}

// A planKey is all that a plan depends on, besides the settings.
type planKey struct {
	typ         reflect.Type
	addressable bool // pointer methods apply
	quoted      bool // the "string" option applies
}

// An op names a plan that the loops over fields and elements handle without calling its function.
type op uint8

const (
	opCall op = iota
	opBool
	opInt8
	opInt16
	opInt32
	opInt64
	opUint8
	opUint16
	opUint32
	opUint64
	opString // the ops from opBool to here cannot fail
	opFloat32
	opFloat64
	opAny
	opPointer
	opSlice
	opStruct

	// These are only for steps.
	opText     // no value follows the label
	opEmbedded // the fields behind an embedded pointer follow
	opRest     // the members of a restField follow
	opEnd      // the last step

	// No step has these. They say why one has left the inner loop before its label.
	opGrow
	opUnusual
)

// A rootPlan is the plan for the values of a type that an interface holds.
type rootPlan struct {
	plan
	site         uint32
	scalar       op            // of the value that the data word points to, if that is a scalar; otherwise opCall
	delegated    bool          // json/v2 is faster at the whole call
	codesKey     bool          // a codec names such a value where it is a map's key
	mayNeedCoder bool          // see startSpillingText
	bufferClass  atomic.Uint32 // the size class of the large buffer that the last call has needed, or 0
}

// planRoot builds and publishes the rootPlan of t.
func (s *Settings) planRoot(t reflect.Type) *rootPlan {
	root := new(rootPlan)
	s.build(func() {
		root.plan, root.site, root.codesKey = *s.planFor(planKey{typ: t}), uint32(s.newSite()), s.codesKey(t)
	})
	root.inDataWord, root.delegated = layout.InDataWord(t), s.delegate != nil && s.delegate.TakesWhole(t)
	root.mayNeedCoder = s.mayNeedCoder(t)
	target := &root.plan
	if root.op == opPointer {
		target = root.elem
	}
	if opBool <= target.op && target.op <= opFloat64 {
		root.scalar = target.op
	}
	return s.roots.Put(layout.WordOf(t), root)
}

// build runs a function that makes plans, while no other does.
func (s *Settings) build(makePlans func()) {
	s.building.Lock()
	isFinished := false
	defer func() {
		if !isFinished { // FieldName has panicked, and some plans are half built. Those in use need no cache.
			clear(s.plans)
		}
		s.building.Unlock()
	}()
	makePlans()
	isFinished = true
}

// newSite returns a number that few other sites have. They are spaced, since nested maps count on from it.
func (s *Settings) newSite() uint16 {
	s.sites += 7
	return s.sites
}

// planFor returns the plan for key. Where a type contains itself, the plan is still being filled in:
// only its op, size and key may be read.
func (s *Settings) planFor(key planKey) *plan {
	if kind := key.typ.Kind(); !s.hasCodec(key.typ) && s.delegate == nil && (kind == reflect.Pointer || kind != reflect.Array && !mayHaveMethods(key.typ)) {
		key.addressable = false // it makes no difference, so one plan serves
	}
	pl := s.plans[key]
	if pl == nil {
		pl = &plan{planKey: key, size: key.typ.Size(), variant: s.Variants[key.typ]}
		if s.plans == nil {
			s.plans = make(map[planKey]*plan)
		}
		s.plans[key] = pl
		s.complete(pl)
	}
	return pl
}

// complete chooses how a new plan writes its value.
func (s *Settings) complete(pl *plan) {
	coded := s.hasCodec(pl.typ)
	pl.ignoresMethods = coded || pl.variant != nil
	switch broken := s.Broken(pl.typ); {
	case s.delegate != nil && s.useV2Rule(pl):
	case broken != nil:
		pl.refuse(broken)
	case coded:
		pl.useCodec(s.codecs[pl.typ])
		s.tagOpaque(pl)
	case s.sharesVariants(pl.typ):
		s.planSharingUnion(pl)
	case s.useCodedField(pl), s.useMethod(pl, s.methodOf(pl.typ, pl.addressable)):
		s.tagOpaque(pl)
	case s.useV2ForList(pl):
	default:
		s.useKind(pl)
	}
}

// useMethod completes the plan of a type that encodes itself by m, and reports whether it is one.
func (s *Settings) useMethod(pl *plan, m method) bool {
	t := pl.typ
	if t == reflect.TypeFor[json.Number]() {
		pl.encode = encodeNumber
		return true
	}
	if m == noMethod {
		return false
	}
	pl.pointerWord, pl.blamed = layout.WordOf(reflect.PointerTo(t)), t
	if s.options.Has(options.BlamePointerType) {
		pl.blamed = reflect.PointerTo(t)
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		pl.encode = encodeTime
	case t == reflect.TypeFor[json.RawMessage]():
		pl.encode = encodeRawMessage
	case s.isOptional(t):
		s.planOptional(pl)
	case s.KnowsRest(t):
		s.planOrderedObject(pl)
	case m == marshalJSONTo:
		pl.encode = s.marshalToEncoder(pl.planKey)
	default:
		pl.encode = m.encoder()
		if offset, ok := embeddedTime(t); ok && m == marshalJSON {
			pl.encode = embeddedTimeEncoder(offset)
		}
	}
	return true
}

// useKind completes the plan of a type without methods.
func (s *Settings) useKind(pl *plan) {
	switch t := pl.typ; t.Kind() {
	case reflect.Struct:
		s.planStruct(pl)
	case reflect.Map:
		s.planMap(pl)
	case reflect.Pointer:
		s.planPointer(pl)
	case reflect.Interface:
		s.planInterface(pl)
	case reflect.Array:
		pl.encode, pl.length = encodeArray, t.Len()
		pl.elem = s.elementPlan(t.Elem(), pl.addressable)
		pl.leastShared = s.leastShared(pl.elem.op)
	case reflect.Slice:
		s.planSlice(pl)
	case reflect.Func:
		s.planIterator(pl)
	default:
		pl.op, pl.encode = scalarEncoder(t)
		if pl.encode == nil {
			pl.encode = refuseType
		} else if pl.quoted {
			bare := *pl
			pl.op, pl.encode, pl.elem = opCall, encodeQuoted, &bare
		}
	}
}

func (s *Settings) planSlice(pl *plan) {
	if s.isBytes(pl.typ) && !s.hasCodec(pl.typ.Elem()) {
		pl.encode = encodeBytes
		s.replaceNil(pl, `""`)
		return
	}
	pl.op, pl.encode, pl.nilAsEmpty = opSlice, encodeSlice, s.nilAsEmpty(pl.typ)
	pl.elem = s.elementPlan(pl.typ.Elem(), true)
	pl.leastShared = s.leastShared(pl.elem.op)
}

// nilAsEmpty reports whether a nil slice or map of type t is written as an empty one.
func (s *Settings) nilAsEmpty(t reflect.Type) bool {
	exception := options.NilSliceAsNull
	if t.Kind() == reflect.Map {
		exception = options.NilMapAsNull
	}
	return s.options.Has(options.NilAsEmpty) && !s.options.Has(exception)
}

// replaceNil makes the plan of a slice or a map write empty in place of null, if the settings say so.
func (s *Settings) replaceNil(pl *plan, empty string) {
	if !s.nilAsEmpty(pl.typ) {
		return
	}
	usual := pl.encode
	pl.op, pl.encode = opCall, func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if *layout.At[layout.Pointer](p) == nil {
			return append(b, empty...)
		}
		return usual(e, b, pl, p, depth)
	}
}

// isBytes reports whether t is a slice that is written in base64.
func (s *Settings) isBytes(t reflect.Type) bool {
	if s.options.Has(options.Base64ByType) {
		return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
	}
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && s.methodOf(t.Elem(), true) == noMethod
}

func (s *Settings) planPointer(pl *plan) {
	target := pl.typ.Elem()
	pl.op, pl.encode = opPointer, encodePointer
	key := planKey{typ: target, addressable: true, quoted: pl.quoted && target.Kind() != reflect.Pointer}
	m := s.methodOf(target, true)
	embedded, _ := s.codedField(target, m)
	passesOn := embedded != nil || s.isOptional(target)
	if kind := target.Kind(); limitsDepth && (passesOn || kind == reflect.Pointer || kind == reflect.Interface) {
		pl.op, pl.encode = opCall, encodeLink
	}
	byMethod := m != noMethod && !passesOn && !s.hasCodec(target) && s.Variants[target] == nil
	if byMethod && !s.options.Has(options.BlamePointerType) && pl.typ.Name() == "" {
		pl.elem = &plan{planKey: key} // not shared, because its errors name the pointer
		s.useMethod(pl.elem, m)
		pl.elem.blamed = pl.typ
		return
	}
	pl.elem = s.planFor(key)
}

// valueAt returns a copy of the value of type t at p.
func valueAt(t reflect.Type, p layout.Pointer) reflect.Value {
	v := reflect.New(t).Elem()
	v.Set(reflect.NewAt(t, p).Elem())
	return v
}
