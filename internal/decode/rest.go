package decode

import (
	"bytes"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// One field may collect the members that no other takes: a json.Rest (rest_ordered.go) or, under options.LooseTags,
// a map or a RawMessage tagged "embed".

// rests is what a call knows about such fields that had members already.
type rests struct {
	restsMet      map[layout.Pointer]bool // see meetsFirst
	membersMerged int                     // by mergingRest
}

// compileRest adds the field f for the other members to the plan of a struct.
func (c *compiler) compileRest(p *plan, f *types.Field) {
	o := p.object
	o.rest, o.restIsOrdered = &field{Field: f, offset: f.Offset}, types.IsRest(f.Type)
	if o.restIsOrdered {
		o.rest.plan = c.inline(rawType, roleValue)
		p.wrap(mergingRest(o.rest))
		return
	}
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t != rawType {
		o.rest.plan = c.inline(t.Elem(), roleValue)
	}
}

// decodeRest adds the member whose name is at index name, and whose value is at i.
func (d *decoder) decodeRest(p *plan, name, i int, dst layout.Pointer) int {
	f := p.object.rest
	if dst = d.reach(p, f, i, dst); dst == nil {
		return d.skip(i)
	}
	if p.object.restIsOrdered {
		return d.appendToRest(layout.At[types.Rest](dst), f.plan, name, i)
	}
	rest := reflect.NewAt(f.Type, dst).Elem()
	if rest.Kind() == reflect.Pointer {
		if rest.IsNil() {
			rest.Set(reflect.New(f.Type.Elem()))
		}
		rest = rest.Elem()
	}
	t := rest.Type()
	if t == rawType {
		raw := rest.Addr().UnsafePointer()
		if d.origin.Resumed && d.meetsFirst(raw) { // It holds the members that the text is about to give again.
			rest.SetZero()
		}
		return d.appendMember(layout.At[[]byte](raw), name, i)
	}
	if rest.IsNil() {
		rest.Set(reflect.MakeMap(t))
	}
	content, _ := d.readString(name)
	key, elem := reflect.ValueOf(content).Convert(t.Key()), reflect.New(t.Elem())
	if old := rest.MapIndex(key); old.IsValid() {
		elem.Elem().Set(old)
	}
	end := f.plan.decode(d, f.plan, i, elem.UnsafePointer())
	rest.SetMapIndex(key, elem.Elem())
	return end
}

// meetsFirst reports whether the call has not yet been asked about the field at the given address.
func (d *decoder) meetsFirst(field layout.Pointer) bool {
	if d.restsMet[field] {
		return false
	}
	if d.restsMet == nil {
		d.restsMet = map[layout.Pointer]bool{}
	}
	d.restsMet[field] = true
	return true
}

// appendMember adds a member to the text of an object.
func (d *decoder) appendMember(raw *[]byte, name, i int) int {
	const blanks = " \t\r\n"
	nameEnd, end := text.End(d.data, name+1), d.skip(i)
	if end < 0 {
		return stop
	}
	members, closed := bytes.CutSuffix(bytes.TrimRight(*raw, blanks), []byte("}"))
	switch {
	case len(*raw) == 0:
		members = append(*raw, '{')
	case !closed:
		*raw = members
		if d.note(fault.Fault{Code: fault.RestNotObject, Offset: name, End: nameEnd, Type: rawType}) < 0 {
			return stop
		}
		return end
	default:
		members = bytes.TrimRight(members, blanks)
		if n := len(members); n == 0 || members[n-1] != ',' && members[n-1] != '{' {
			members = append(members, ',')
		}
	}
	members = append(append(members, d.data[name:nameEnd]...), ':')
	*raw = append(append(members, d.data[i:end]...), '}')
	return end
}
