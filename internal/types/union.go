package types

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/options"
)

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

	Names []string // all values of the tag that select Struct, sorted; filled by Resolve
	// Others is set in Catalog.Variants, for a struct in unions whose tags are different members. It has a Variant for
	// each further member.
	Others []*Variant
}

// TakesAnyTag reports whether v's struct is the one for missing and unknown tags.
func (v *Variant) TakesAnyTag() bool { return v.Names[0] == "" }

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
	u.Err = cmp.Or(u.Err, fmt.Errorf("the union of %v cannot work: %s", u.Interface, fmt.Sprintf(format, args...)))
}

// Resolve completes the variants and fills Variants, once all else is set.
func (c *Catalog) Resolve() {
	c.Variants = map[reflect.Type]*Variant{}
	byName := func(a, b *Union) int { return strings.Compare(a.Interface.String(), b.Interface.String()) }
	for _, u := range slices.SortedFunc(maps.Values(c.Unions), byName) { // The order decides which tag is written first.
		names := map[reflect.Type][]string{}
		for _, v := range u.Variants {
			names[v.Struct] = append(names[v.Struct], v.Name)
		}
		for _, v := range u.Variants {
			v.Names = names[v.Struct]
			if v.Name != v.Names[0] {
				continue
			}
			if len(v.Names) > 1 && c.ChoosingField(v) == nil {
				u.fail("%v has two tags, %q: %q and %q: %q, and no string field to keep them apart", v.Struct, u.Tag, v.Names[0], u.Tag, v.Names[1])
			}
			c.addUse(v)
		}
	}
}

// addUse enters v in Variants, beside what other unions have said about its struct.
func (c *Catalog) addUse(v *Variant) {
	first := c.Variants[v.Struct]
	if first == nil || v.Union.Err != nil {
		c.Variants[v.Struct] = new(*v)
		return
	}
	for _, use := range append([]*Variant{first}, first.Others...) {
		if use.Union.Tag == v.Union.Tag {
			use.Names = slices.Compact(slices.Sorted(slices.Values(slices.Concat(use.Names, v.Names))))
			return
		}
	}
	first.Others = append(first.Others, new(*v))
}

// IsShared reports whether other unions give v's struct other tags, so that it needs plans of its own in v's interface.
func (c *Catalog) IsShared(v *Variant) bool {
	outside := c.Variants[v.Struct]
	return len(outside.Others) > 0 || !slices.Equal(outside.Names, v.Names)
}

// ChoosingField returns the field that says which of its Names a value of v has, or nil. Its Hops and Offset lead to
// the string that it holds, through any pointers and Optionals.
func (c *Catalog) ChoosingField(v *Variant) *Field {
	fields := c.Struct(v.Struct).Fields
	i := c.TagField(v, fields)
	if i < 0 {
		return nil
	}
	f := &fields[i]
	held, pointers := heldValue(f.Type)
	if held.Kind() != reflect.String {
		return nil
	}
	for range pointers {
		f.Hops, f.Offset = append(slices.Clip(f.Hops), Hop{Offset: f.Offset}), 0
	}
	return f
}

// Broken returns why t cannot be used, if it is the interface or a variant of a union that cannot work.
func (c *Catalog) Broken(t reflect.Type) error {
	if u := c.Unions[t]; u != nil {
		return u.Err
	}
	if v := c.Variants[t]; v != nil {
		return v.Union.Err
	}
	return nil
}

// TagField returns the index of the field that holds the tag of v, or -1. That is the field of the tag's name or else,
// unless case matters, a string field whose Go name differs from it only in case.
func (c *Catalog) TagField(v *Variant, fields []Field) int {
	tag := v.Union.Tag
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == tag }); i >= 0 || c.Dialect.Has(options.CaseSensitive) {
		return i
	}
	return slices.IndexFunc(fields, func(f Field) bool {
		held, _ := heldValue(f.Type)
		return !f.Tagged && !f.CaseStrict && held.Kind() == reflect.String && strings.EqualFold(f.Name, tag)
	})
}

// A MemberName tells the names in an object that stand for one field, or for a union's tag.
type MemberName struct {
	Exact   string
	AnyCase bool
}

// Matches reports whether the given name is one of them.
func (t MemberName) Matches(name string) bool {
	return name == t.Exact || t.AnyCase && strings.EqualFold(name, t.Exact)
}

// TagName returns the name of the tag in an object of v. Case is ignored as for a field, unless another field
// has that name in another case.
func (c *Catalog) TagName(v *Variant) MemberName {
	name := MemberName{v.Union.Tag, !c.Dialect.Has(options.CaseSensitive)}
	fields := c.Struct(v.Struct).Fields
	own := c.TagField(v, fields)
	for i, f := range fields {
		if strings.EqualFold(f.Name, name.Exact) && (i != own || f.CaseStrict) {
			name.AnyCase = false
		}
	}
	return name
}

// IsTag reports whether some union would take a member with this name and this string as its tag.
// The empty string stands for null too.
func (c *Catalog) IsTag(name, value string) bool {
	for _, u := range c.Unions {
		selects := func(v *Variant) bool { return v.Name == value || v.Name == "" || value == "" }
		if (MemberName{u.Tag, !c.Dialect.Has(options.CaseSensitive)}).Matches(name) && slices.ContainsFunc(u.Variants, selects) {
			return true
		}
	}
	return false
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
