package schema

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// structure returns the schema of a struct that no method reads.
func (b *builder) structure(at place) object {
	flat := b.Struct(at.typ)
	if flat.FormatTag != nil {
		return b.fail(flat.FormatTag.Err)
	}
	if flat.Err != nil {
		return b.fail(flat.Err)
	}
	return b.shared(partKey{typ: at.typ, variant: at.variant}, "object", at, func(takesNull bool) object {
		s := append(ofType(takesNull, "object"), b.members(at, flat.Fields)...)
		switch rest := flat.Rest; {
		case rest == nil && b.Has(options.DisallowUnknownFields), rest != nil && !isReachable(rest):
			return s.with("additionalProperties", "false")
		case rest != nil && !types.IsRest(rest.Type):
			return s.withSubschema("additionalProperties", b.otherMembers(rest.Type))
		}
		return s
	})
}

// otherMembers returns the schema of the values that a map or a RawMessage with the option "embed" takes.
func (b *builder) otherMembers(t reflect.Type) object {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[json.RawMessage]() {
		return nil
	}
	return b.value(b.elementAt(t.Elem()))
}

// members returns the keywords for the given fields of a struct, and for its tags if it is a variant.
func (b *builder) members(at place, fields []types.Field) (keywords object) {
	var properties object
	var required []string
	fields = slices.Clone(fields)
	for _, v := range b.variantsAt(at) {
		tag := types.Field{Type: reflect.TypeFor[string]()}
		if i := b.TagField(v, fields); i >= 0 {
			tag = fields[i]
			fields = slices.Delete(fields, i, i+1)
		}
		isNeeded := at.variant != nil && !v.TakesAnyTag()
		properties = append(properties, member{v.Union.Tag, b.tag(v, tag, at.variant != nil).String()})
		if isNeeded || b.isRequired(tag) {
			required = append(required, v.Union.Tag)
		}
	}
	for _, f := range fields {
		properties = append(properties, member{f.Name, b.field(f, b.nullRuleOf(f)).String()})
		if b.isRequired(f) {
			required = append(required, f.Name)
		}
	}
	keywords = object{{"properties", properties.String()}}
	if len(required) > 0 {
		keywords = keywords.with("required", array(quoteEach(required)...))
	}
	return keywords
}

func (b *builder) isRequired(f types.Field) bool { return f.Required && b.Has(options.Required) }

func (b *builder) nullRuleOf(f types.Field) nullRule {
	if b.isRequired(f) && !b.NullIsValue(f.Type) {
		return nullRefused
	}
	return nullAbsent
}

// isReachable reports whether the decoder may allocate the embedded structs on the way to f.
func isReachable(f *types.Field) bool {
	return !slices.ContainsFunc(f.Hops, func(h types.Hop) bool { return !h.Exported })
}

func (b *builder) field(f types.Field, null nullRule) object {
	if !isReachable(&f) {
		return ofType(false)
	}
	at := b.elementAt(f.Type)
	at.null, at.constraints, at.isQuoted = null, f.Constraints, f.Quoted && !f.Unexported
	at.hidesMethods = at.hidesMethods || f.Unexported
	s := b.value(at)
	if f.Doc != "" {
		s = append(object{{"description", quote(f.Doc)}}, s.without("description")...)
	}
	return s
}

// union returns the schema of an interface that is a union. The tag tells its alternatives apart.
func (b *builder) union(at place) object {
	return b.shared(partKey{typ: at.typ}, "object", at, func(takesNull bool) object {
		var alternatives []object
		for _, v := range b.Unions[at.typ].Variants {
			if v.Name == v.Names[0] { // The other names of its struct are in the same schema.
				variant := b.value(place{typ: v.Struct, variant: v, null: nullRefused})
				alternatives = append(alternatives, variant)
			}
		}
		if takesNull {
			alternatives = append(alternatives, ofType(true))
		}
		return append(ofType(takesNull, "object"), anyOf(alternatives...)...)
	})
}

// variantsAt returns a variant for each tag that the object at a place may have.
func (b *builder) variantsAt(at place) []*types.Variant {
	v := cmp.Or(at.variant, b.Variants[at.typ])
	if v == nil || at.isKey {
		return nil
	}
	return append([]*types.Variant{v}, v.Others...)
}

// withTags adds the tags to the schema of a variant that is not read member by member. It leaves other types alone.
func (b *builder) withTags(s object, at place) object {
	if b.variantsAt(at) == nil {
		return s
	}
	if len(s) == 0 {
		return b.members(at, nil)
	}
	return append(object{{"allOf", array(s.String())}}, b.members(at, nil)...)
}

// tag returns the schema of v's tag, which the field f receives. Null counts as no tag, which only selects
// the variant that takes any.
func (b *builder) tag(v *types.Variant, f types.Field, selects bool) object {
	null := b.nullRuleOf(f)
	if selects && !v.TakesAnyTag() {
		null = nullRefused
	}
	s, names := b.field(f, null), quoteEach(v.Names)
	switch {
	case v.TakesAnyTag():
		s = s.with("type", ofType(null != nullRefused, "string")[0].value)
		others := slices.DeleteFunc(v.Union.Names(), func(name string) bool { return slices.Contains(v.Names, name) })
		if selects && len(others) > 0 {
			s = s.with("not", object{{"enum", array(quoteEach(others)...)}}.String())
		}
		return s
	case null != nullRefused:
		names = append(names, "null")
	case len(names) == 1:
		return s.with("const", names[0])
	}
	return s.with("enum", array(names...))
}
