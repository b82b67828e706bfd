package edit

import (
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/walk"
)

// A JSONPath may select every value of a document, and an entry for each would take a hundred times the text.
// It reads all of the document anyway. So its changes are made in a copy of the text, which becomes the new root.

// RFC 9535 keeps repeated results, and a short query can have more than could ever be listed.
const (
	leastResults   = 1 << 24
	resultsPerByte = 16
)

var errResults = fmt.Errorf("%w: the JSONPath selects the same values too many times", json.ErrLimit)

// selectAll returns what a write by a JSONPath acts on.
func (d *Doc) selectAll(query string) (*walk.Selection, error) {
	compiled, err := jsonpath.Compile(query)
	if err != nil {
		return nil, err
	}
	root := d.closed(d.root.value)
	indexed, err := d.index(root)
	if err != nil {
		return nil, err
	}
	s, allowed := walk.NewSelection(root.source, root.start, root.end), leastResults+resultsPerByte*int64(d.size)
	for v := range compiled.SelectWithDuplicates(indexed) {
		s.Add(int(v.Offset()))
		allowed--
		if allowed < 0 {
			return nil, errResults
		}
	}
	return s, nil
}

func (d *Doc) setSelected(query string, v any) error {
	s, err := d.selectAll(query)
	if err != nil {
		return err
	}
	if s.HasRoot() {
		return d.Set("", v)
	}
	c, err := d.encode(v)
	if err != nil {
		return err
	}
	text, levels, err := s.Rewrite(c.value.bytes(), c.treatment == verbatim, d.top.style.Behind(d.root.gap))
	if levels > 0 {
		err = d.deepen(levels + c.value.height())
	}
	return d.setRootText(text, err)
}

func (d *Doc) deleteSelected(query string) error {
	s, err := d.selectAll(query)
	if err != nil {
		return err
	}
	if s.HasRoot() {
		return badPath(query, wholeValueStays)
	}
	text, _, err := s.Rewrite(nil, false, d.top.style)
	return d.setRootText(text, err)
}

// setRootText makes text the root, unless it is nil or err is not. It returns err.
func (d *Doc) setRootText(text []byte, err error) error {
	if text != nil && err == nil {
		d.root.value, d.size = d.valueOf(text), len(d.head)+len(text)+len(d.foot)
	}
	return err
}
