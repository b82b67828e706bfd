package types

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/options"
)

// A Schema is what a Config says about types beyond their own declarations. The zero Schema says nothing.
// It does not change after Resolve.
type Schema struct {
	// FieldName, unless it is nil, names the fields that no tag names.
	FieldName func(goName string) string
	// Dialect has the flags that say how tags are read and which fields count. Its zero value is the toolchain's.
	Dialect options.Options

	Unions   map[reflect.Type]*Union   // by the interface
	Variants map[reflect.Type]*Variant // by the struct; filled by Resolve
}

// A Union is an interface whose objects name their type in a member, the tag.
type Union struct {
	Interface reflect.Type
	Tag       string
	Variants  []*Variant // sorted by name
	Err       error      // why the union cannot work
}

// A Variant is one of the types of a Union.
type Variant struct {
	Union   *Union
	Name    string       // the value of its tag; the variant without a name takes all others
	Example any          // a struct or a pointer to one, as the interface is to hold it
	Struct  reflect.Type // nil if Example is neither
}

// NewUnion returns the union that holds the types of the examples in the interface t.
func NewUnion(t reflect.Type, tag string, examples map[string]any) *Union {
	u := &Union{Interface: t, Tag: tag}
	if t.Kind() != reflect.Interface {
		u.fail("it is no interface")
	}
	for _, name := range slices.Sorted(maps.Keys(examples)) {
		v := &Variant{Union: u, Name: name, Example: examples[name], Struct: reflect.TypeOf(examples[name])}
		if v.Struct != nil && v.Struct.Kind() == reflect.Pointer {
			v.Struct = v.Struct.Elem()
		}
		if v.Struct == nil || v.Struct.Kind() != reflect.Struct {
			u.fail("variant %q is %T, which is neither a struct nor a pointer to one", name, v.Example)
			continue
		}
		u.Variants = append(u.Variants, v)
	}
	if len(examples) == 0 {
		u.fail("it has no variants")
	}
	return u
}

func (u *Union) fail(format string, args ...any) {
	if u.Err == nil {
		u.Err = fmt.Errorf("the union of %v cannot work: %s", u.Interface, fmt.Sprintf(format, args...))
	}
}

// Resolve fills Variants, once all unions are known. A type with two tags breaks each union that has it.
func (s *Schema) Resolve() {
	s.Variants = map[reflect.Type]*Variant{}
	byName := func(a, b *Union) int { return strings.Compare(a.Interface.String(), b.Interface.String()) }
	for _, u := range slices.SortedFunc(maps.Values(s.Unions), byName) { // The order decides which error is told.
		for _, v := range u.Variants {
			switch other := s.Variants[v.Struct]; {
			case other == nil:
				s.Variants[v.Struct] = v
			case other.Name != v.Name || other.Union.Tag != u.Tag:
				for _, broken := range []*Union{other.Union, u} {
					broken.fail("%v has two tags, %q: %q and %q: %q", v.Struct, other.Union.Tag, other.Name, u.Tag, v.Name)
				}
			}
		}
	}
}

// Broken returns why t cannot be used, if it is the interface or a variant of a union that cannot work.
func (s *Schema) Broken(t reflect.Type) error {
	if u := s.Unions[t]; u != nil {
		return u.Err
	}
	if v := s.Variants[t]; v != nil {
		return v.Union.Err
	}
	return nil
}

// TagField returns the index of the field that holds the tag, or -1. That is the field of the tag's name or else,
// unless case matters, a string field whose Go name differs from it only in case.
func (v *Variant) TagField(fields []Field, caseMatters bool) int {
	tag := v.Union.Tag
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == tag }); i >= 0 || caseMatters {
		return i
	}
	return slices.IndexFunc(fields, func(f Field) bool {
		return !f.tagged && !f.CaseStrict && f.Type.Kind() == reflect.String && strings.EqualFold(f.Name, tag)
	})
}

// Names returns the values of the tag that select a variant.
func (u *Union) Names() []string {
	var names []string
	for _, v := range u.Variants {
		if v.Name != "" {
			names = append(names, v.Name)
		}
	}
	return names
}
