package edit

import (
	"bytes"
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// Equal reports whether two documents hold the same value. Blanks, escapes, the order of members and the spelling
// of numbers do not count: 1.0 equals 1e0. Numbers are never rounded, so 9007199254740993 differs from
// 9007199254740992. Of a repeated name the last member counts, as in decoding. Invalid JSON is an error.
func Equal(a, b []byte) (bool, error) {
	x, y, err := parseBoth(a, b)
	return err == nil && equal(x, y), err
}

func parseBoth(a, b []byte) (x, y json.Value, err error) {
	if x, err = rootOf(json.Parse(a)); err == nil {
		y, err = rootOf(json.Parse(b))
	}
	return x, y, err
}

func equal(a, b json.Value) bool {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return false
	case kind == json.KindObject:
		return equalObjects(a, b)
	case kind == json.KindArray:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equal(a.Index(i), b.Index(i))
		}
		return same
	case bytes.Equal(a.Raw(), b.Raw()):
		return true
	case kind == json.KindNumber:
		return number.NewDecimal(a.Raw()).Compare(number.NewDecimal(b.Raw())) == 0
	case kind == json.KindString:
		x, _ := a.TextBytes()
		y, _ := b.TextBytes()
		return bytes.Equal(x, y)
	}
	return false
}

func equalObjects(a, b json.Value) bool {
	x, y := membersOf(a), membersOf(b)
	same := len(x) == len(y)
	for name, member := range x {
		same = same && equal(member, y[name])
	}
	return same
}

// MergeDiff returns the compact merge patch that turns from into a document that is [Equal] to to.
//
// A merge patch cannot make a member null, since null deletes it. Where that would be needed, the error names the member.
func MergeDiff(from, to []byte) ([]byte, error) {
	a, b, err := parseBoth(from, to)
	if err != nil {
		return nil, err
	}
	var d differ
	if err := d.diff(a, b); err != nil {
		return nil, err
	}
	return d.out, nil
}

type differ struct {
	out   []byte
	names []string // These lead to the values at hand.
}

// diff appends the patch from a, which may be missing, to b.
func (d *differ) diff(a, b json.Value) error {
	if b.Kind() != json.KindObject {
		d.out = format.AppendCompact(d.out, b.Raw(), format.EscapeNothing)
		return nil
	}
	d.out = append(d.out, '{')
	old, wanted := membersOf(a), membersOf(b)
	for name := range b.Members() {
		if err := d.diffMember(layout.String(name), old.take(name), wanted.take(name)); err != nil {
			return err
		}
	}
	for name := range a.Members() {
		if old.take(name).Kind() != json.KindMissing {
			d.appendName(layout.String(name))
			d.out = append(d.out, "null"...)
		}
	}
	d.out = append(d.out, '}')
	return nil
}

// diffMember appends a member to the patch, unless its value stays the same. For a name that comes again, both are missing.
func (d *differ) diffMember(name string, a, b json.Value) error {
	bothObjects := a.Kind() == json.KindObject && b.Kind() == json.KindObject
	if !bothObjects && equal(a, b) {
		return nil
	}
	d.names = append(d.names, name)
	if b.Kind() == json.KindNull {
		return fmt.Errorf("json: no merge patch can set the member at %.200q to null", path.Format(d.names))
	}
	start := len(d.out)
	d.appendName(name)
	valueStart := len(d.out)
	err := d.diff(a, b)
	d.names = d.names[:len(d.names)-1]
	if bothObjects && len(d.out)-valueStart == len("{}") {
		d.out = d.out[:start]
	}
	return err
}

func (d *differ) appendName(name string) {
	if d.out[len(d.out)-1] != '{' {
		d.out = append(d.out, ',')
	}
	d.out = append(text.AppendQuoted(d.out, name, false), ':')
}

// members is the last member of each name in an object.
type members map[string]json.Value

// membersOf finds none in a value that is no object.
func membersOf(v json.Value) (m members) {
	if v.Kind() == json.KindObject {
		m = make(members, v.Len())
	}
	for name, member := range v.Members() {
		m[layout.String(name)] = member
	}
	return m
}

// take removes a member and returns its value, which is missing if there is none.
func (m members) take(name []byte) json.Value {
	v := m[string(name)]
	delete(m, layout.String(name))
	return v
}
