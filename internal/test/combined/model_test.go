package combined

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/briskjson/json"
)

// A model decodes valid JSON as the documentation says, by reflection. It leaves scalars to encoding/json.
type model struct {
	*world
	faults []fault
}

type fault struct {
	pointer string
	is      error // nil for a value that does not suit its type
}

// waits reports whether UnmarshalPartial keeps f back until the text is complete.
func (f fault) waits() bool {
	return f.is == json.ErrRequired || f.is == json.ErrConstraint || f.is == errRule
}

func (m *model) note(pointer string, is error) { m.faults = append(m.faults, fault{pointer, is}) }

func below(pointer, name string) string {
	return pointer + "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
}

// membersOf returns the members of the valid object raw.
func membersOf(raw []byte) json.Rest {
	members, dec := json.Rest{}, stdjson.NewDecoder(bytes.NewReader(raw))
	for _, _ = dec.Token(); dec.More(); {
		name, _ := dec.Token()
		member := json.Member[json.RawMessage]{Name: name.(string)}
		_ = dec.Decode(&member.Value)
		members = append(members, member)
	}
	return members
}

func isOptional(t reflect.Type) bool { return strings.HasPrefix(t.Name(), "Optional[") }

func behindPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

type field struct {
	reflect.StructField
	name             string
	required, quoted bool
}

// fieldsOf returns the fields of a struct, and the index of the one that takes the other members.
func (w *world) fieldsOf(t reflect.Type) (fields []field, rest []int) {
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get(cmp.Or(w.TagKey, "json")), ",")
		switch {
		case f.Anonymous:
			continue
		case name == "" && f.Type == restType:
			rest = f.Index
			continue
		case name == "" && w.FieldName != nil:
			name = w.FieldName(f.Name)
		}
		fields = append(fields, field{f, cmp.Or(name, f.Name), strings.Contains(options, "required"), strings.Contains(options, "string")})
	}
	return fields, rest
}

func (w *world) matches(name, wanted string) bool {
	return name == wanted || !w.CaseSensitive && strings.EqualFold(name, wanted)
}

// A place is where a value stands in the text.
type place struct {
	pointer  string
	isMember bool   // of a struct
	in       *union // of a variant
}

// pageIn returns the Page that v is or embeds, or nil.
func pageIn(v reflect.Value) *Page {
	if v.Kind() == reflect.Struct && v.FieldByName("Page").IsValid() {
		v = reflect.Indirect(v.FieldByName("Page"))
	}
	if !v.IsValid() {
		return nil
	}
	page, _ := v.Addr().Interface().(*Page)
	return page
}

func (m *model) setUp(page *Page) {
	if m.hasHooks && page != nil && *page == (Page{}) {
		defaultPage(page)
	}
}

// decode is store with the hooks around it.
func (m *model) decode(raw []byte, v reflect.Value, at place) {
	before, isNull := len(m.faults), raw[0] == 'n'
	if !isNull {
		m.setUp(pageIn(v))
	}
	m.store(raw, v, at)
	if !m.hasHooks || len(m.faults) > before || isNull && at.isMember {
		return
	}
	if page := pageIn(v); page != nil && validatePage(page) != nil {
		m.note(at.pointer, errRule)
	}
	if word, ok := v.Addr().Interface().(*Word); ok && validateWord(word) != nil {
		m.note(at.pointer, errRule)
		m.note(at.pointer, errRule)
	}
}

func (m *model) store(raw []byte, v reflect.Value, at place) {
	t, k, isNull := v.Type(), v.Kind(), raw[0] == 'n'
	isStruct := k == reflect.Struct && t != reflect.TypeFor[time.Time]()
	switch {
	case isOptional(t):
		if isNull {
			v.SetZero()
		} else {
			m.decode(raw, v.Field(0), at)
		}
		v.FieldByName("Present").SetBool(true)
		v.FieldByName("Null").SetBool(isNull)
	case isStruct && isNull:
		if !at.isMember {
			m.object([]byte(`{}`), v, at)
		}
	case !isStruct && k != reflect.Pointer && k != reflect.Slice && k != reflect.Map && k != reflect.Interface:
		if stdjson.Unmarshal(raw, v.Addr().Interface()) != nil {
			m.note(at.pointer, nil)
		}
	case isNull:
		v.SetZero()
	case k == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(t.Elem()))
		}
		m.decode(raw, v.Elem(), at)
	case k == reflect.Slice && t != restType:
		m.array(raw, v, at)
	case raw[0] != '{':
		m.note(at.pointer, nil)
	case t == restType:
		v.Set(reflect.ValueOf(membersOf(raw)))
	case k == reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(t))
		}
		for _, member := range membersOf(raw) {
			elem := reflect.New(t.Elem()).Elem()
			m.decode(member.Value, elem, place{pointer: below(at.pointer, member.Name)})
			v.SetMapIndex(reflect.ValueOf(member.Name), elem)
		}
	case k == reflect.Interface:
		m.union(raw, v, at.pointer)
	default:
		m.object(raw, v, at)
	}
}

// array decodes into the elements that a slice already has room for, as encoding/json does.
func (m *model) array(raw []byte, v reflect.Value, at place) {
	var elements []json.RawMessage
	if stdjson.Unmarshal(raw, &elements) != nil {
		m.note(at.pointer, nil)
		return
	}
	if len(elements) == 0 {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	for i, element := range elements {
		v.SetLen(i)
		v.Grow(1)
		v.SetLen(i + 1)
		m.decode(element, v.Index(i), place{pointer: below(at.pointer, strconv.Itoa(i))})
	}
}

func (m *model) union(raw []byte, v reflect.Value, pointer string) {
	u := m.unions[v.Type()]
	tags := slices.DeleteFunc(membersOf(raw), func(each json.Member[json.RawMessage]) bool {
		return each.Value[0] == 'n' || !m.matches(each.Name, u.tag)
	})
	t := u.variants[""]
	if len(tags) > 0 {
		tag := tags[max(0, slices.IndexFunc(tags, func(each json.Member[json.RawMessage]) bool { return each.Name == u.tag }))]
		var name string
		if stdjson.Unmarshal(tag.Value, &name) != nil {
			m.note(below(pointer, tag.Name), nil)
			return
		}
		if t = cmp.Or(u.variants[name], t); t == nil {
			m.note(below(pointer, tag.Name), json.ErrUnknownVariant)
			return
		}
	} else if t == nil {
		m.note(below(pointer, u.tag), json.ErrRequired)
		return
	}
	held := reflect.New(t).Elem()
	m.decode(raw, held, place{pointer: pointer, in: &u})
	v.Set(held)
}

// refusesTag reports whether a member is the tag of another variant than t, and notes that.
func (m *model) refusesTag(member json.Member[json.RawMessage], t reflect.Type, at place) bool {
	if at.in == nil || !m.matches(member.Name, at.in.tag) || member.Value[0] == 'n' {
		return false
	}
	var name string
	if stdjson.Unmarshal(member.Value, &name) != nil {
		m.note(below(at.pointer, member.Name), nil)
		return true
	}
	for _, selected := range []reflect.Type{at.in.variants[name], at.in.variants[""]} {
		if selected != nil && behindPointer(selected) == t {
			return false
		}
	}
	m.note(below(at.pointer, member.Name), json.ErrUnknownVariant)
	return true
}

func (m *model) object(raw []byte, v reflect.Value, at place) {
	members := membersOf(raw)
	refusesTag := func(member json.Member[json.RawMessage]) bool { return m.refusesTag(member, v.Type(), at) }
	self, hasMethod := v.Addr().Interface().(*Self)
	if (hasMethod || v.Type() == reflect.TypeFor[Coded]()) && slices.ContainsFunc(members, refusesTag) {
		return
	}
	if hasMethod && self.UnmarshalJSON(raw) != nil {
		m.note(at.pointer, nil)
		return
	}
	fields, rest := m.fieldsOf(v.Type())
	isMet, others := map[string]bool{}, json.Rest{}
	for _, member := range members {
		pointer := below(at.pointer, member.Name)
		i := slices.IndexFunc(fields, func(f field) bool {
			return m.matches(member.Name, f.name) || hasMethod && strings.EqualFold(member.Name, f.name)
		})
		switch {
		case refusesTag(member):
		case i >= 0:
			f := fields[i]
			isNull := member.Value[0] == 'n' || f.quoted && string(member.Value) == `"null"`
			m.member(member.Value, v, f, pointer)
			if k := f.Type.Kind(); !isNull || k == reflect.Pointer || isOptional(f.Type) {
				isMet[f.name] = true
			} else if k == reflect.Slice || k == reflect.Map || k == reflect.Interface || m.mayClear(f.Type) {
				isMet[f.name] = false
			}
		case hasMethod, at.in != nil && m.matches(member.Name, at.in.tag):
		case rest != nil:
			others = append(others, member)
		case m.DisallowUnknownFields:
			m.note(pointer, json.ErrUnknownField)
		}
	}
	if len(others) > 0 {
		old := v.FieldByIndex(rest).Addr().Interface().(*json.Rest)
		*old = append(slices.DeleteFunc(slices.Clone(*old), func(each json.Member[json.RawMessage]) bool {
			_, isReplaced := others.Get(each.Name)
			return isReplaced
		}), others...)
	}
	for _, f := range fields {
		if m.Required && f.required && !isMet[f.name] {
			m.note(below(at.pointer, f.name), json.ErrRequired)
		}
	}
}

// mayClear reports whether a method or a codec gets null for the struct type t, and so may clear it.
func (w *world) mayClear(t reflect.Type) bool {
	hasCodecs := w.unions[reflect.TypeFor[Shape]()].variants["coded"] != nil
	return t == reflect.TypeFor[time.Time]() || hasCodecs && t == reflect.TypeFor[Relay]()
}

// member decodes raw into the field f of the struct v, and checks its constraints.
func (m *model) member(raw []byte, v reflect.Value, f field, pointer string) {
	if embedded := v.Field(f.Index[0]); len(f.Index) > 1 && embedded.Kind() == reflect.Pointer && embedded.IsNil() {
		embedded.Set(reflect.ValueOf(new(Page)))
		m.setUp(pageIn(v))
	}
	before, dst := len(m.faults), v.FieldByIndex(f.Index)
	switch {
	case v.Type() == reflect.TypeFor[Self](): // Its method has done it.
	case f.quoted:
		quoted := struct {
			V int `json:",string"`
		}{int(dst.Int())}
		if stdjson.Unmarshal([]byte(`{"V":`+string(raw)+`}`), &quoted) != nil {
			m.note(pointer, nil)
		}
		dst.SetInt(int64(quoted.V))
	default:
		m.decode(raw, dst, place{pointer: pointer, isMember: true})
	}
	if !m.Constraints || raw[0] == 'n' || f.quoted && string(raw) == `"null"` {
		return
	}
	for dst.Kind() == reflect.Pointer || isOptional(dst.Type()) {
		if dst = reflect.Indirect(dst); isOptional(dst.Type()) {
			dst = dst.Field(0)
		}
	}
	if len(m.faults) > before && (raw[0] != '[' || dst.Kind() != reflect.Slice) {
		return
	}
	for _, keyword := range []string{"minimum", "maximum", "minLength", "maxLength", "pattern", "minItems", "maxItems", "enum"} {
		if limit, ok := f.Tag.Lookup(keyword); ok && !holds(keyword, limit, dst) {
			m.note(pointer, json.ErrConstraint)
		}
	}
}

func holds(keyword, limit string, v reflect.Value) bool {
	var size float64
	var text string
	switch v.Kind() {
	case reflect.String:
		size, text = float64(len([]rune(v.String()))), v.String()
	case reflect.Slice:
		size = float64(v.Len())
	default:
		size = v.Convert(reflect.TypeFor[float64]()).Float()
		text = strconv.FormatFloat(size, 'g', -1, 64)
	}
	number, _ := strconv.ParseFloat(limit, 64)
	switch keyword[:3] {
	case "min":
		return size >= number
	case "max":
		return size <= number
	case "pat":
		return regexp.MustCompile(limit).MatchString(text)
	}
	return slices.Contains(strings.Split(limit, ","), text)
}

// explains reports whether err has the model's faults, as far as the error mode tells them.
func (m *model) explains(err error) bool {
	if err == nil || len(m.faults) == 0 || m.Errors == json.ErrorsStandard {
		return (err == nil) == (len(m.faults) == 0)
	}
	const mostListed = 100
	want := m.faults[:min(len(m.faults), mostListed)]
	got, _ := errors.AsType[json.ErrorList](err)
	if first, ok := errors.AsType[*json.PositionError](err); ok && m.Errors == json.ErrorsPlaced {
		want, got = want[:1], json.ErrorList{first}
	}
	return slices.EqualFunc(got, want, func(got *json.PositionError, want fault) bool {
		return got.Pointer() == want.pointer && (want.is == nil || errors.Is(got, want.is))
	})
}
