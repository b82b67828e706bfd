package decode

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// UnmarshalPartial decodes as much of a document as has arrived, by decoding a closed copy. Up to the cut, that has
// the offsets of data.
func (s *Settings) UnmarshalPartial(data []byte, v any) (complete bool, err error) {
	prefix, status := s.ReadPrefix(data)
	choices := s.Choices()
	choices.Partial, choices.Resumed = status == scan.More, true
	if !choices.Partial {
		_, err = s.unmarshal(data, v, choices, 0, true)
		return status == scan.Done, err
	}
	t, dst := s.targetOf(v)
	if t == nil {
		return false, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if err := prefix.Refusal(); err != nil {
		return false, s.Listed(err, 0)
	}
	closed, cut := prefix.Close(false)
	if prefix.EndsInStringValue() && s.takesOpenString(place{t.plan, dst}, prefix, closed, cut) {
		closed, cut = prefix.Close(true)
	}
	if cut == 0 {
		return false, nil
	}
	d := s.newDecoder(closed, len(closed), true)
	d.origin.Choices, d.origin.Offset, d.cut = choices, 0, cut
	if end := d.decodeTarget(t, dst); end < 0 || d.faultCount > 0 {
		_, err = d.failure(t, end, dst)
	}
	d.cut = 0
	d.release()
	return false, err
}

// isPremature reports whether f is a fault of a value that has not arrived whole, and that the rest may mend.
// An open string reaches a parser only where a user's function has led to it, which takesOpenString cannot foresee.
func (d *decoder) isPremature(f *fault.Fault) bool {
	if d.cut == 0 || f.End <= d.cut {
		return false
	}
	switch f.Code {
	case fault.MethodFailed, fault.TextMethodFailed, fault.FromMethodFailed, fault.CodecFailed:
		return d.settings.Broken(f.Type) == nil
	case fault.BadTime, fault.BadBase64, fault.BadNumberText, fault.UnknownVariant,
		fault.BadQuotedNumber, fault.BadQuotedBool, fault.BadQuotedString, fault.BadQuotedLiteral:
		return d.data[f.Offset] == '"'
	}
	return false
}

// A place is a plan, and the memory that it will decode into. That is nil if it does not exist yet.
type place struct {
	*plan
	dst layout.Pointer
}

// takesOpenString reports whether the string that a prefix ends in may be decoded without its end. It follows
// the open containers from the target at. Closed is the text without that string, which ends at cut.
func (s *Settings) takesOpenString(at place, prefix *rules.Prefix, closed []byte, cut int) bool {
	d := s.newDecoder(closed, len(closed), true)
	d.cut = cut
	defer func() {
		d.cut = 0
		d.release()
	}()
	for i := range prefix.Depth() {
		level := prefix.Level(i)
		at = s.reader(at)
		if at.union != nil && level.IsObject {
			v, _ := d.variantOf(at.union, int(level.Offset))
			if v == nil {
				return false
			}
			at = place{plan: v.plan}
		}
		isTag := func(tag types.MemberName) bool { return tag.Matches(nameOf(level)) }
		if i == prefix.Depth()-1 && slices.ContainsFunc(at.tagNames, isTag) {
			return false
		}
		if at = at.child(level); at.plan == nil {
			return true
		}
	}
	at = s.reader(at)
	return !at.isTag && !at.parsesStrings
}

// reader returns the place that reads the value which pointers, Optionals and interfaces only pass on. It stops at a tag.
func (s *Settings) reader(at place) place {
	for range options.StandardDepth { // Interfaces may hold pointers to each other.
		switch {
		case at.isTag:
			return at
		case at.kind == kindPointer && at.dst != nil:
			at = place{at.elem, *layout.At[layout.Pointer](at.dst)}
		case at.kind == kindPointer, at.kind == kindOptional:
			at.plan = at.elem
		case at.typ.Kind() == reflect.Interface && at.union == nil && at.dst != nil:
			held, dst := s.targetOf(reflect.NewAt(at.typ, at.dst).Elem().Interface())
			if held == nil {
				return at
			}
			at = place{held.plan, dst}
		default:
			return at
		}
	}
	return at
}

// child returns the place of the current child of an open container. It has no plan if no plan reads that child.
func (at place) child(level path.Level) place {
	switch k := at.typ.Kind(); {
	case at.object != nil && level.IsObject:
		return at.member(nameOf(level))
	case at.dst == nil || at.elem == nil || level.IsObject:
	case k == reflect.Array && level.Index < int64(at.length):
		return place{at.elem, layout.Add(at.dst, uintptr(level.Index)*at.elem.size)}
	case k == reflect.Slice:
		if s := layout.At[layout.Slice](at.dst); level.Index < int64(s.Cap) {
			return place{at.elem, layout.Add(s.Data, uintptr(level.Index)*at.elem.size)}
		}
	}
	return place{plan: at.elem}
}

// member is child for a struct.
func (at place) member(name string) place {
	switch f := at.object.names.find(name); {
	case f != nil && at.dst != nil:
		return place{f.plan, types.Locate(at.dst, f.Hops, f.offset)}
	case f != nil:
		return place{plan: f.plan}
	case at.object.rest != nil:
		return place{plan: at.object.rest.plan}
	}
	return place{}
}

// nameOf returns the name of the current member of an open container.
func nameOf(level path.Level) string {
	name, _, _ := text.AppendUnquoted(nil, level.Name)
	return string(name)
}

// parsesStrings reports whether the plan for key takes a string only as a whole, such as a time, base64 or
// a number. Part of such a string is a fault or another value.
func parsesStrings(key planKey) bool {
	t := key.typ
	return key.role == roleQuoted || t == timeType || t == numberType || hasPureMethods(t) ||
		t != rawType && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}
