package edit

import (
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// Merge returns data with a merge patch applied. See [Doc.Merge].
func Merge(data, patch []byte) ([]byte, error) { return edited(data, patch, (*Doc).Merge) }

// Merge applies a merge patch (RFC 7396): objects are merged member by member, null deletes a member, and any
// other value replaces what was there. The limits are those of [Doc.Patch].
func (d *Doc) Merge(patch []byte) error {
	p, err := d.readPatch(patch)
	if err != nil {
		return err
	}
	d.startPatch(p)
	return d.finish(d.merge(d.rootPlace(), p, p.root, 0))
}

// merge applies the part v of a patch to the value at a place, which lies inside so many containers.
func (d *Doc) merge(at place, p patchText, v json.Value, level int) error {
	if v.Kind() != json.KindObject || at.entry.value.first() != '{' {
		c, err := d.mergedContent(p, v, level)
		if err == nil {
			err = d.replace(at, c)
		}
		if err != nil {
			return err
		}
	}
	for name, member := range v.Members() {
		if err := d.mergeMember(d.open(at), layout.String(name), p, member, level+1); err != nil {
			return err
		}
	}
	return nil
}

func (d *Doc) mergeMember(object *container, name string, p patchText, v json.Value, level int) (err error) {
	found := d.members(object, name)
	switch {
	case v.Kind() == json.KindNull:
		d.removeAll(object, found, nil)
		found = nil
	case len(found) == 0:
		var c *content
		if c, err = d.mergedContent(p, v, level); err == nil {
			err = d.insert(object, object.len(), name, c)
		}
		if v.Kind() == json.KindObject {
			found = []int{object.len() - 1}
		}
	}
	for i := 0; err == nil && i < len(found); i++ {
		err = d.merge(d.child(object, found[i]), p, v, level)
	}
	if err != nil {
		return err
	}
	return d.checkLimits()
}

// mergedContent returns what v puts where there is no object. An object starts empty, since its nulls are left out.
func (d *Doc) mergedContent(p patchText, v json.Value, level int) (*content, error) {
	if v.Kind() == json.KindObject {
		return emptyContainer(false), d.deepen(level + 1)
	}
	return d.contentIn(p, v, level)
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
	old := membersOf(a)
	for name, member := range membersOf(b).all() {
		if err := d.diffMember(name, old.take(name), member); err != nil {
			return err
		}
	}
	for name := range old.all() {
		d.appendName(name)
		d.out = append(d.out, "null"...)
	}
	d.out = append(d.out, '}')
	return nil
}

// diffMember appends a member to the patch, unless its value stays the same.
func (d *differ) diffMember(name string, a, b json.Value) error {
	bothObjects := a.Kind() == json.KindObject && b.Kind() == json.KindObject
	if !bothObjects && equal(a, b) {
		return nil
	}
	if d.names = append(d.names, name); b.Kind() == json.KindNull {
		return fmt.Errorf("json: no merge patch can set the member at %.200q to null", path.Format(d.names))
	}
	start := len(d.out)
	d.appendName(name)
	valueStart := len(d.out)
	err := d.diff(a, b)
	if d.names = d.names[:len(d.names)-1]; bothObjects && len(d.out)-valueStart == len("{}") {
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
