package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/v2bridge"
)

// A call of json/v2 with the options of encoding/json has the plans of the drop-in. Its Unmarshalers are called from
// there: a value is offered to each function for its type, and its plan goes on if they all decline.

var anyType = reflect.TypeFor[any]()

// wrapFuncs has the values of p's type offered to the call's functions, if any takes them or what they hold.
func (c *compiler) wrapFuncs(p *plan, r role) {
	if c.Delegate == nil || c.Has(options.DelegateToV2) || c.Delegate.Takes(p.typ) {
		return
	}
	if takers := c.Delegate.Takers(anyType); takers != nil && p.typ.Kind() == reflect.Interface && p.typ.NumMethod() == 0 {
		p.decode, p.exposed = decodeOfferingAny(takers), true
	}
	takers := c.Delegate.Takers(p.typ)
	if takers == nil {
		return
	}
	p.exposed, p.address = true, layout.WordOf(reflect.PointerTo(p.typ))
	p.wrap(func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			if !d.mayCall(p) {
				return stop
			}
			coder := d.coder()
			coder.Seat(d.placeOf(i, r == roleQuoted))
			switch end, err := coder.Offer(takers, layout.ValueAt(p.address, dst)); {
			case err != nil:
				return d.coderFailed(i, err)
			case end > 0:
				coder.Pass(i, end)
				return end
			}
			return inner(d, p, i, dst)
		}
	})
}

// decodeOfferingAny returns decodeAny for calls with a function for any, which gets every member and element.
func decodeOfferingAny(takers []int) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) (end int) {
		place := layout.At[any](dst)
		if *place != nil {
			if end, done := d.decodeHeld(p, i, dst, *place); done {
				return end
			}
		}
		if !scan.IsOpener(scan.Peek(d.data, i)) {
			*place, end = d.readAny(i)
			return end
		}
		if !d.mayCall(p) {
			return stop
		}
		o := offering{decoder: d, coder: d.coder(), takers: takers, cell: new(any)}
		o.target = reflect.ValueOf(o.cell).Elem()
		o.coder.Seat(d.placeOf(i, false))
		*place, end = o.readContainer(i)
		o.coder.Pass(i, end)
		return end
	}
}

// An offering builds an untyped value from checked input. It moves the coder along itself, which costs much less
// than to seat it for each value.
type offering struct {
	*decoder
	coder  v2bridge.Decoder
	takers []int
	cell   *any          // where the functions store each value
	target reflect.Value // of cell
}

// readContainer returns the array or the object at i, before which the coder stands.
func (o *offering) readContainer(i int) (v any, end int) {
	isObject := o.data[i] == '{'
	i, more := o.open(i, scan.CloserOf(o.data[i]))
	base := len(o.members)
	o.coder.Open(isObject)
	for n := 0; more; n++ {
		var m member
		start := i
		if isObject {
			m.name, i = o.readString(i)
			i = o.colon(i)
		}
		o.coder.MoveToChild(n, start, i)
		m.value, i = o.readChild(i)
		if len(o.members) == cap(o.members) {
			o.members = grown(&o.scratch, o.members)
		}
		o.members = append(o.members, m)
		if isObject {
			i, more = o.advance(start, i, '}')
		} else {
			i, more = o.advance(start, i, ']')
		}
	}
	if i > 0 {
		o.coder.Close()
	}
	children := o.members[base:]
	if isObject {
		v = objectOf(children)
	} else {
		v = arrayOf(children)
	}
	clear(children)
	o.members = o.members[:base]
	return v, i
}

// readChild returns what the functions make of the value at i, or else its usual form.
func (o *offering) readChild(i int) (v any, end int) {
	*o.cell = nil
	end, err := o.coder.Offer(o.takers, o.target)
	switch v = *o.cell; {
	case err != nil:
		o.coder.Seat(v2bridge.InputPlace{Index: i, Object: -1}) // The function may have left it anywhere.
		return v, o.coderFailed(i, err)
	case end > 0:
		return v, end
	case v != nil && reflect.TypeOf(v).Kind() == reflect.Pointer: // A function has chosen the type to decode into.
		held := new(v)
		t, dst := o.settings.targetOf(held)
		if end = decodeOfferingAny(o.takers)(o.decoder, t.plan, i, dst); end > 0 {
			o.coder.Seat(v2bridge.InputPlace{Index: end, Object: -1})
		}
		return *held, end
	case scan.IsOpener(o.data[i]):
		return o.readContainer(i)
	}
	return o.readAny(i)
}

func objectOf(members []member) map[string]any {
	object := make(map[string]any, len(members))
	for k := range members {
		object[members[k].name] = members[k].value
	}
	if isOversized(len(object), len(members)) {
		return refitted(object)
	}
	return object
}

func arrayOf(elements []member) any {
	if len(elements) == 0 {
		return emptyArray
	}
	array := make([]any, len(elements))
	for k := range elements {
		array[k] = elements[k].value
	}
	return array
}

// coderFailed records the error that the value at i has got from a function or a method that takes a coder.
func (d *decoder) coderFailed(i int, err error) (end int) {
	return d.noteOrAbort(fault.Fault{Code: fault.FromMethodFailed, Offset: i, End: d.skip(i), Cause: err})
}
