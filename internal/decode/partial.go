package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// UnmarshalPartial decodes as much of a document as has arrived, by decoding a closed copy. Up to the cut, that has
// the offsets of data.
func (s *Settings) UnmarshalPartial(data []byte, v any) (complete bool, err error) {
	prefix, status := s.ReadPrefix(data)
	if status != scan.More {
		return status == scan.Done, s.Unmarshal(data, v)
	}
	t, dst := s.targetOf(v)
	if t == nil {
		return false, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if err := prefix.Refusal(); err != nil {
		return false, s.Listed(err, 0)
	}
	closed, cut := prefix.Close(false)
	if prefix.EndsInStringValue() && s.takesOpenString(t.plan, prefix, closed, cut) {
		closed, cut = prefix.Close(true)
	}
	if cut == 0 {
		return false, nil
	}
	d := s.newDecoder(closed, len(closed), true)
	d.origin.Choices, d.origin.Offset = s.Choices(), 0
	d.origin.Partial, d.cut = true, cut
	if end := d.decodeTarget(t, dst); end < 0 || d.faultCount > 0 {
		_, err = d.failure(t, end, dst)
	}
	d.cut = 0
	d.release()
	return false, err
}

// isPremature reports whether f is the error of a user's function for a value that has not arrived whole.
func (d *decoder) isPremature(f *fault.Fault) bool {
	switch f.Code {
	case fault.MethodFailed, fault.TextMethodFailed, fault.FromMethodFailed, fault.CodecFailed:
		return d.cut > 0 && f.End > d.cut && d.settings.Broken(f.Type) == nil
	}
	return false
}

// takesOpenString reports whether the string that a prefix ends in may be decoded without its end. It follows
// the open containers from the target's plan p. Closed is the text without that string, which ends at cut.
func (s *Settings) takesOpenString(p *plan, prefix *rules.Prefix, closed []byte, cut int) bool {
	d := s.newDecoder(closed, len(closed), true)
	d.cut = cut
	defer func() {
		d.cut = 0
		d.release()
	}()
	for i := range prefix.Depth() {
		level := prefix.Level(i)
		if p = p.behindHolders(); p.union != nil && level.IsObject {
			v, _ := d.variantOf(p.union, int(level.Offset))
			if v == nil {
				return false
			}
			p = v.plan.behindHolders()
		}
		if p = p.child(level); p == nil {
			return true
		}
	}
	p = p.behindHolders()
	return !p.isTag && (p.exposed || !p.parsesStrings)
}

// behindHolders returns the plan that reads the value which p only passes on. It stops at a tag.
func (p *plan) behindHolders() *plan {
	for (p.kind == kindPointer || p.kind == kindHolder) && !p.isTag {
		p = p.elem
	}
	return p
}

// child returns the plan for the current child of an open container, or nil if p does not read that by a plan.
func (p *plan) child(level path.Level) *plan {
	switch {
	case p.object == nil:
		return p.elem
	case !level.IsObject:
		return nil
	}
	name, _, _ := text.AppendUnquoted(nil, level.Name)
	if f := p.object.names.find(string(name)); f != nil {
		return f.plan
	}
	if p.object.rest != nil {
		return p.object.rest.plan
	}
	return nil
}

// parsesStrings reports whether the plan for key takes a string only as a whole, such as a time, base64 or
// a number. Part of such a string is a fault or another value.
func parsesStrings(key planKey) bool {
	t := key.typ
	return key.role == roleQuoted || t == timeType || t == numberType || hasPureMethods(t) ||
		t != rawType && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}
