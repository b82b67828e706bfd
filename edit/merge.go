package edit

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
)

// Merge returns data with a merge patch applied. See [Doc.Merge].
func Merge(data, patch []byte) ([]byte, error) { return edited(data, patch, (*Doc).Merge) }

// Merge applies a merge patch (RFC 7396): objects are merged member by member, null deletes a member, and any
// other value replaces what was there. The limits are those of [Doc.Patch].
func (d *Doc) Merge(patch []byte) error {
	return d.withPatch(patch, func(p patchText) error { return d.merge(d.rootPlace(), p, p.root, 0) })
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

func (d *Doc) mergeMember(object *container, name string, p patchText, v json.Value, level int) error {
	found := d.members(object, name)
	if err := d.checkRepeated(object, found); err != nil {
		return err
	}
	if v.Kind() == json.KindNull {
		d.removeAll(object, found)
		return nil
	}
	if len(found) > 0 {
		at := d.child(object, found[len(found)-1])
		if err := d.eraseMerged(object, found[:len(found)-1], v); err != nil {
			return err
		}
		return d.merge(at, p, v, level)
	}
	c, err := d.mergedContent(p, v, level)
	if err != nil {
		return err
	}
	at, err := d.insert(object, object.len(), name, c)
	if err != nil || v.Kind() != json.KindObject {
		return err
	}
	return d.merge(at, p, v, level)
}

// eraseMerged removes the old values from hidden members: all that the part v of a patch would replace or delete there.
func (d *Doc) eraseMerged(object *container, hidden []int, v json.Value) error {
	replaced := len(hidden) // So many go whole. One that is no object takes those with it that it hides.
	for v.Kind() == json.KindObject && replaced > 0 && d.child(object, hidden[replaced-1]).entry.value.first() == '{' {
		replaced--
		for name, member := range v.Members() {
			inner := d.open(d.child(object, hidden[replaced]))
			found := d.members(inner, layout.String(name))
			if err := d.checkRepeated(inner, found); err != nil {
				return err
			}
			if err := d.eraseMerged(inner, found, member); err != nil {
				return err
			}
		}
	}
	d.removeAll(object, hidden[:replaced])
	return nil
}

// mergedContent returns what v puts where there is no object. An object starts empty, since its nulls are left out.
func (d *Doc) mergedContent(p patchText, v json.Value, level int) (*content, error) {
	if v.Kind() == json.KindObject {
		return emptyContainer(false), d.deepen(level + 1)
	}
	return d.contentIn(p, v, level)
}
