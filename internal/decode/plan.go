package decode

import (
	"encoding"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
	"github.com/briskjson/json/internal/v2bridge"
)

// A decodeFunc reads the value at index i into dst, the address of a value of p's type.
type decodeFunc func(d *decoder, p *plan, i int, dst layout.Pointer) int

// A plan is how to decode into one type. Once its compilation has ended, only its predictions change.
type plan struct {
	decode decodeFunc
	kind   kind
	size   uintptr
	elem   *plan // of a pointer, an array, a slice, a map or an Optional

	object     *object               // of a struct
	length     int                   // of an array
	allocate   func() layout.Pointer // of a pointer: a new zero element
	elems      *bufferType           // of a slice or a map
	entries    *entries              // of a map
	union      *union                // of an interface
	variant    *types.Variant        // of a struct that has a tag
	underlying *plan                 // the plan without a method or the "string" option, or that of a coded field

	// exposed says that a user's method gets an address inside the value. It may keep that address,
	// so the value never lies in scratch memory.
	exposed bool
	// callsUser says that a user's function may run for the value or for anything that it refers to. That
	// function may look at the containers around it, so they are built in place and step by step.
	callsUser bool

	undo undoKind

	// These are for the checks around a value; see wrap.go.
	isWrapped       bool
	hasChecks       bool  // the value has required members or is validated, so null does not simply pass
	readsQuotedNull bool  // the string "null" stands for null
	unusable        error // why the type cannot be decoded at all

	// These are for UnmarshalPartial.
	isTag         bool               // it reads the tag of a variant
	tagNames      []types.MemberName // of the tags of a variant that no field reads
	parsesStrings bool

	typ     reflect.Type
	address layout.TypeWord // of a pointer to typ, where decode needs it
}

// A kind names the plans that other plans treat specially.
type kind uint8

const (
	kindOther kind = iota
	kindBool
	kindInt64
	kindFloat64
	kindString
	kindFloat32
	kindStruct
	kindSlice
	kindPointer
	kindArray
	kindJSONMethod
	kindTextMethod
	kindOptional // it passes its value on to elem, at the same address
	kindEmbedded // only as a field's shortcut
)

// isBare reports whether storeBare knows the kind.
func (k kind) isBare() bool { return kindBool <= k && k <= kindString }

// A role is the place of a value, where that changes how it is read.
type role uint8

const (
	roleValue  role = iota
	roleQuoted      // a field with the "string" option
	roleKey         // a map's key
)

type planKey struct {
	typ     reflect.Type
	methods methodSet
	role    role
}

// A methodSet says which of a type's unmarshal methods count.
type methodSet uint8

const (
	noMethods  methodSet = iota
	allButFrom           // UnmarshalJSONFrom has declined
	allMethods
)

func methodsIf(counted bool) methodSet {
	if counted {
		return allMethods
	}
	return noMethods
}

// A compiler builds the plans for one target while it holds the settings' lock.
type compiler struct {
	*Settings
	made []*plan
}

// compileElem returns the plan for what a pointer type points to.
func (s *Settings) compileElem(pointer reflect.Type) *plan {
	s.compiling.Lock()
	defer s.compiling.Unlock()
	if s.plans == nil {
		s.plans, s.buffers = map[planKey]*plan{}, map[reflect.Type]*bufferType{}
	}
	c, isFinished := compiler{Settings: s}, false
	defer func() {
		if !isFinished { // FieldName has panicked, and some plans are half built. Those in use need no cache.
			clear(s.plans)
		}
	}()
	p := c.pointee(pointer, roleValue)
	c.finish()
	isFinished = true
	return c.refusedIfUnusable(p)
}

// finish fills in what depends on other plans, which may have been incomplete in a recursive type.
func (c *compiler) finish() {
	for _, p := range c.made {
		p.exposed = p.holdsExposed()
		p.callsUser = p.exposed
		p.chooseUndo(c.Flags())
	}
	for changed := true; changed; {
		changed = false
		for _, p := range slices.Backward(c.made) { // a plan is mostly made before those that it uses
			if !p.callsUser && p.leadsToUser() {
				p.callsUser, changed = true, true
			}
		}
	}
	for _, p := range c.made {
		if p.object != nil {
			c.wrapMembers(p)
			p.object.chooseShortcuts()
		}
	}
}

// leadsToUser reports whether one of the plans that p uses directly has callsUser set.
func (p *plan) leadsToUser() bool {
	for used := range p.uses() {
		if used.callsUser {
			return true
		}
	}
	return false
}

// uses yields the plans that p uses directly.
func (p *plan) uses() iter.Seq[*plan] {
	return func(yield func(*plan) bool) {
		others := [...]*plan{p.elem, p.underlying, nil}
		switch {
		case p.object != nil:
			for i := range p.object.fields {
				if !yield(p.object.fields[i].plan) {
					return
				}
			}
			if p.object.rest != nil {
				others[2] = p.object.rest.plan
			}
		case p.union != nil:
			for _, v := range p.union.variants {
				if !yield(v.plan) {
					return
				}
			}
		case p.entries != nil:
			others[2] = p.entries.key
		}
		for _, other := range others {
			if other != nil && !yield(other) {
				return
			}
		}
	}
}

func (p *plan) holdsExposed() bool {
	if p.kind == kindArray || p.kind == kindOptional {
		return p.exposed || p.elem.holdsExposed()
	}
	if p.object != nil {
		for i := range p.object.fields {
			if f := &p.object.fields[i]; len(f.Hops) == 0 && f.plan.holdsExposed() {
				return true
			}
		}
	}
	return p.exposed
}

// inline returns the plan for a field or an element. Its methods may count only if the type has a name.
func (c *compiler) inline(t reflect.Type, r role) *plan {
	return c.plan(planKey{t, methodsIf(c.Has(options.MethodsOfUnnamedTypes) || t.Name() != ""), r})
}

// pointee returns the plan behind a pointer. A named pointer type may hide the methods.
func (c *compiler) pointee(pointer reflect.Type, r role) *plan {
	return c.plan(planKey{pointer.Elem(), methodsIf(c.Has(options.MethodsOfUnnamedTypes) || pointer.Name() == ""), r})
}

// plan returns the plan for key, with its checks. Where a type contains itself, that is still being filled in.
func (c *compiler) plan(key planKey) *plan {
	if !mayHaveMethods(key.typ) {
		key.methods = noMethods
	}
	p := c.plans[key]
	if p == nil {
		p = c.newPlan(key.typ, c.Variants[key.typ])
		c.plans[key] = p
		c.compile(p, key)
		c.wrapType(p, key)
		c.wrapFuncs(p, key.role)
	}
	return p
}

// underlying returns the plan for key without checks, for the plan outer of the same type, which has them.
func (c *compiler) underlying(outer *plan, key planKey) *plan {
	p := c.newPlan(key.typ, outer.variant)
	c.compile(p, key)
	return p
}

func (c *compiler) newPlan(t reflect.Type, v *types.Variant) *plan {
	p := &plan{typ: t, size: t.Size(), variant: v}
	c.made = append(c.made, p)
	return p
}

// compile chooses how p reads its value.
func (c *compiler) compile(p *plan, key planKey) {
	t := key.typ
	switch {
	case c.Delegate != nil && c.byV2Rule(p, key.role):
	case key.role != roleKey && c.Broken(t) != nil:
		p.decode = refuseType(fault.CodecFailed, c.Broken(t))
	case c.codecFor(key) != nil:
		p.decode, p.exposed = decodeByCodec(c.codecFor(key)), true
	case c.byCodedField(p, key):
	case key.role == roleQuoted && t.Kind() == reflect.Pointer && c.Codecs[t.Elem()] != nil:
		c.byKind(p, roleValue)
	case key.role == roleQuoted && t.Kind() == reflect.Pointer && c.HasFunctions(t.Elem()):
		c.byKind(p, roleQuoted)
	case key.role != roleKey && c.Unions[t] != nil:
		c.compileUnion(p, c.Unions[t])
	case key.role != roleKey && key.methods != noMethods && c.isOptional(t):
		c.compileOptional(p)
	case key.role != roleKey && c.KnowsRest(t):
		c.compileOrderedObject(p)
	case key.role == roleQuoted && !c.Has(options.QuoteByType):
		p.decode, p.underlying = decodeQuotedLiteral, c.underlying(p, planKey{t, key.methods, roleValue})
		p.exposed, p.readsQuotedNull = p.underlying.exposed, true
	case key.methods != noMethods && c.byMethod(p, key):
	default:
		c.byKind(p, key.role)
	}
	p.parsesStrings = !p.exposed && parsesStrings(key)
}

func mayHaveMethods(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.PkgPath() != "" && t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface
}

// byMethod completes p if its type has an unmarshal method, or is one that has a native path instead.
func (c *compiler) byMethod(p *plan, key planKey) bool {
	pointer := reflect.PointerTo(p.typ)
	if pointer.NumMethod() == 0 {
		return false
	}
	p.address = layout.WordOf(pointer)
	textOnly := c.Has(options.AnyKeyType) && key.role == roleKey
	switch {
	case p.typ == timeType:
		p.decode = decodeTime
	case p.typ == numberType:
		return false
	case p.typ == rawType && !textOnly:
		p.decode = decodeRaw
	case c.callsFromMethod(key) && !textOnly:
		p.decode, p.exposed = c.decodeByFromMethod(key), true
		p.underlying = c.underlying(p, planKey{p.typ, allButFrom, key.role})
	case c.hasJSONMethod(pointer) && !textOnly:
		p.decode, p.kind, p.exposed = decodeByJSONMethod, kindJSONMethod, !hasPureMethods(p.typ)
	case hasTextMethod(p.typ):
		p.decode, p.kind, p.exposed = decodeByTextMethod, kindTextMethod, !hasPureMethods(p.typ)
	default:
		return false
	}
	return true
}

// callsFromMethod reports whether a value with the given key has an UnmarshalJSONFrom method that counts.
func (c *compiler) callsFromMethod(key planKey) bool {
	return key.methods == allMethods && c.Has(options.CallFromMethods) && v2bridge.HasUnmarshalFrom(reflect.PointerTo(key.typ))
}

// hasJSONMethod reports whether the pointer type has an UnmarshalJSON that counts.
func (c *compiler) hasJSONMethod(pointer reflect.Type) bool {
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) && !c.InheritsFromRest(pointer, types.UnmarshalJSON)
}

// hasPureMethods reports whether t is one of the standard library's types whose unmarshal methods write to
// their value, keep nothing, and have no other effect.
func hasPureMethods(t reflect.Type) bool {
	switch t.PkgPath() {
	case "net/netip", "math/big":
		return true
	}
	return t.PkgPath() == "net" && t.Name() == "IP"
}

func hasTextMethod(t reflect.Type) bool {
	return mayHaveMethods(t) && reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

var (
	timeType   = reflect.TypeFor[time.Time]()
	numberType = reflect.TypeFor[json.Number]()
	rawType    = reflect.TypeFor[json.RawMessage]()
)

func (c *compiler) byKind(p *plan, r role) {
	t, k := p.typ, p.typ.Kind()
	p.readsQuotedNull = r == roleQuoted && (k == reflect.Bool || isNumeric(k) || k == reflect.String || k == reflect.Pointer)
	switch {
	case r != roleValue && isNumeric(k):
		p.decode = decodeQuotedNumber
	case k == reflect.Bool && r == roleQuoted:
		p.decode = decodeQuotedBool
	case k == reflect.Bool:
		p.decode, p.kind = decodeBool, kindBool
	case isNumeric(k):
		p.decode, p.kind = numberDecoder(t)
	case t == numberType && r == roleQuoted:
		p.decode = decodeNumberString
	case t == numberType && r == roleValue:
		p.decode = decodeNumber
	case k == reflect.String && r == roleQuoted:
		p.decode = decodeQuotedString
	case k == reflect.String:
		p.decode, p.kind = decodeString, kindString
	case k == reflect.Struct:
		c.compileStruct(p)
	case k == reflect.Array:
		p.decode, p.kind, p.length = decodeArray, kindArray, t.Len()
		p.address, p.elem = layout.WordOf(reflect.PointerTo(t)), c.inline(t.Elem(), roleValue)
	case k == reflect.Slice:
		c.compileSlice(p)
	case k == reflect.Map:
		c.compileMap(p)
	case k == reflect.Pointer:
		c.compilePointer(p, r)
	case k == reflect.Interface && t.NumMethod() == 0:
		p.decode = decodeAny
	case k == reflect.Interface && r == roleKey:
		p.decode = refuseInterfaceKey
	case k == reflect.Interface:
		p.decode, p.address = decodeInterface, layout.WordOf(reflect.PointerTo(t))
	default:
		p.decode = decodeNothing
	}
}

func isSigned(k reflect.Kind) bool   { return reflect.Int <= k && k <= reflect.Int64 }
func isUnsigned(k reflect.Kind) bool { return reflect.Uint <= k && k <= reflect.Uintptr }
func isNumeric(k reflect.Kind) bool  { return reflect.Int <= k && k <= reflect.Float64 }

// decodeNothing is the plan of channels, functions and complex numbers.
func decodeNothing(d *decoder, p *plan, i int, _ layout.Pointer) int { return d.mismatch(p.typ, i) }
