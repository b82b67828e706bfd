package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// A place is one use of a type, with all that changes how it is read there.
type place struct {
	typ         reflect.Type
	null        nullRule
	constraints *types.Constraints // may be nil
	variant     *types.Variant     // set inside the interface of a union

	isRoot       bool
	isKey        bool // it is the key of a map
	isQuoted     bool // it has the option "string"
	hidesMethods bool
}

// A nullRule says what a place does with null.
type nullRule uint8

const (
	nullByType  nullRule = iota // a body, an element or a map's value, which has to pass the checks of its type
	nullAbsent                  // a member, which then counts as absent; a codec or a method still gets it
	nullTaken                   // a pointer or an Optional takes it, and its type never sees it
	nullRefused                 // a required member
)

func (at place) takesNull() bool { return at.null != nullRefused }

// elementAt returns the place of a value that lies inside a struct, an array or a map.
func (b *builder) elementAt(t reflect.Type) place {
	return place{typ: t, hidesMethods: t.Name() == "" && !b.Has(options.MethodsOfUnnamedTypes)}
}

// value returns the schema of a place.
func (b *builder) value(at place) object {
	for seen := map[reflect.Type]bool{}; !seen[at.typ]; {
		seen[at.typ] = true
		r := b.ReadingOf(at.typ, at.hidesMethods, at.isKey)
		if r.Err != nil {
			return b.fail(r.Err)
		}
		inner, passesOn := b.inner(at, r)
		if !passesOn {
			return b.form(at, r)
		}
		at = inner
	}
	return ofType(at.takesNull()) // The type only points to itself.
}

// inner returns the place that gets the value instead, if at is a pointer, an Optional or some other wrapper.
func (b *builder) inner(at place, r decode.Reading) (_ place, passesOn bool) {
	t, isNullable := at.typ, true
	at.hidesMethods = false
	switch given := b.given[t].text; {
	case string(given) == OfFirstField && !at.isKey:
		at.typ, at.isQuoted = t.Field(0).Type, false
	case given != nil, r.By == decode.ByCodec:
		return at, false
	case r.AsField != nil && at.variant == nil && b.Variants[t] == nil:
		at.typ, at.isQuoted, isNullable = r.AsField.Type, false, false
	case r.By == decode.AsOptional:
		at.typ, at.isQuoted = types.OptionalOf(t).Value, false
	case t.Kind() == reflect.Pointer:
		at.typ, at.hidesMethods = t.Elem(), t.Name() != "" && !b.Has(options.MethodsOfUnnamedTypes)
		at.isQuoted = at.isQuoted && at.typ.Kind() != reflect.Pointer
	default:
		return at, false
	}
	if isNullable && at.null != nullRefused {
		at.null = nullTaken
	}
	return at, true
}

// form returns the schema of a place whose own type reads the value.
func (b *builder) form(at place, r decode.Reading) object {
	// Without options.QuoteByType, the option "string" has a method read what stands inside a string.
	if at.isQuoted && !b.Has(options.QuoteByType) && (r.By == decode.ByJSONMethod || r.By == decode.ByTextMethod) {
		if r.By == decode.ByTextMethod {
			return constrain(b.inString(place{typ: reflect.TypeFor[string](), null: at.null}), at)
		}
		return ofType(at.takesNull(), "string")
	}
	t := at.typ
	if r.By == decode.ByCodec || r.AsField != nil || r.By == decode.ByJSONMethod && t != timeType {
		return constrain(b.withTags(b.opaque(at), at), at.onlyOnText())
	}
	if at.null == nullByType && b.refusesNull(t, r) {
		at.null = nullRefused
	}
	k := t.Kind()
	isInString := at.isQuoted && r.By == decode.ByKind && (k <= reflect.Float64 || k == reflect.String)
	switch {
	case b.given[t].text != nil && !isInString:
		if at.takesNull() {
			at.null = nullTaken
		}
		return constrain(b.withTags(b.opaque(at), at), at)
	case t == timeType && r.By != decode.ByKind:
		return append(ofType(at.takesNull(), "string"), member{"format", `"date-time"`}, matching(timePattern))
	case r.By == decode.ByTextMethod:
		return constrain(b.withTags(ofType(at.takesNull(), "string"), at), at)
	case r.By == decode.AsRest:
		return ofType(at.takesNull(), "object")
	case b.Unions[t] != nil && !at.isKey:
		return b.union(at)
	case takesOnlyNull(t):
		return ofType(at.takesNull())
	case k == reflect.Interface:
		return withNullRule(nil, at.null)
	case k == reflect.Struct:
		return b.structure(at)
	case k == reflect.Array, k == reflect.Slice, k == reflect.Map:
		return constrain(b.container(at), at)
	}
	return b.scalar(at)
}

var (
	timeType   = reflect.TypeFor[time.Time]()
	numberType = reflect.TypeFor[json.Number]()
)

// refusesNull reports whether null fails the checks of t, whatever a Validate function would say.
func (b *builder) refusesNull(t reflect.Type, r decode.Reading) bool {
	if t.Kind() == reflect.Struct {
		return r.By == decode.ByKind && slices.ContainsFunc(b.Struct(t).Fields, b.isRequired)
	}
	return (t.Kind() == reflect.Array && r.By == decode.ByKind || b.Unions[t] != nil) && b.ChecksNull(t)
}

// takesOnlyNull reports whether t has a kind that no JSON value is decoded into.
func takesOnlyNull(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface:
		return t.NumMethod() > 0
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return reflect.PointerTo(t).NumMethod() == 0
	}
	return false
}

// withNullRule returns s, changed to take or to refuse null if the rule demands that.
func withNullRule(s object, rule nullRule) object {
	switch {
	case rule == nullRefused:
		return s.with("not", ofType(true).String())
	case rule == nullTaken && len(s) > 0:
		return anyOf(s, ofType(true))
	}
	return s
}

// onlyOnText returns at without the constraints that look at the Go value, which a user's function has made
// from JSON of any form.
func (at place) onlyOnText() place {
	if c := at.constraints; c != nil && c.Subject != types.SubjectText && c.Subject != types.SubjectArray {
		at.constraints = nil
	}
	return at
}

// constrain adds the constraints of a place to its schema.
func constrain(s object, at place) object {
	if at.constraints == nil {
		return s
	}
	if at.constraints.Subject == types.SubjectText {
		s = s.with("type", ofType(at.takesNull(), "string")[0].value)
	}
	for _, c := range at.constraints.List {
		if c.Keyword == "enum" && at.takesNull() {
			c.JSON = strings.TrimSuffix(c.JSON, "]") + ",null]"
		}
		s = withLimit(s, c.Keyword, c.JSON)
	}
	return s
}

// limits has the keywords that bound a number or a length: the one that a Go type's own bound on that side has,
// and the sign of a comparison in which the first is the tighter.
var limits = map[string]struct {
	inclusive string
	tighter   int
}{
	"minimum": {"minimum", 1}, "exclusiveMinimum": {"minimum", 1}, "minItems": {"minItems", 1},
	"maximum": {"maximum", -1}, "exclusiveMaximum": {"maximum", -1},
}

// withLimit is s.with that keeps only the tighter of two bounds on one side.
func withLimit(s object, keyword, value string) object {
	limit, isLimit := limits[keyword]
	i := s.index(limit.inclusive)
	if !isLimit || i < 0 || !number.Valid(s[i].value) {
		return s.with(keyword, value)
	}
	if number.NewDecimal([]byte(value)).Compare(number.NewDecimal([]byte(s[i].value))) == -limit.tighter {
		return s
	}
	return s.without(limit.inclusive).with(keyword, value)
}
