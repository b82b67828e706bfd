package walk

import (
	"cmp"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/text"
)

// Find moves d to the value at a path inside its next value. Of a repeated name it takes the first.
// If there is no such value, it consumes the whole value that it searched.
func Find(d *stream.Decoder, where string) error {
	var room [8]path.Step
	steps, err := path.Parse(room[:0], where)
	if err != nil {
		return err
	}
	depth := d.Depth()
	for i := range steps {
		found := false
		opener, err := d.Open()
		if err == nil && opener != 0 {
			found, err = seek(d, &steps[i], opener)
		}
		if err != nil {
			return err
		}
		if !found {
			return cmp.Or(d.Leave(depth), path.NotFound(where, steps[i]))
		}
	}
	_, err = d.PeekValue()
	return err
}

// seek moves d to the value of the next child that step selects in the open container, or else to its closing bracket.
// An index counts from where d stands.
func seek(d *stream.Decoder, step *path.Step, opener byte) (found bool, err error) {
	for index := 0; ; index++ {
		if more, err := d.HasValue(); !more {
			return false, err
		}
		var name []byte
		if opener == '{' {
			name, err = d.ShortName(len(step.Name))
		}
		if err != nil {
			return false, err
		}
		if step.IsEach() || (name != nil || opener == '[') && step.Selects(name, index) {
			return true, nil
		}
		if err := d.Skip(); err != nil {
			return false, err
		}
	}
}

// From is Check for the next value of d, which it reads to its end, and for paths without []. It holds only the values
// at the paths, and those that two different steps select. The Values live until the next call.
func (p *Picker) From(d *stream.Decoder) error { return p.visitStream(d, 0, 1) }

// visitStream reads a value that the siblings nodes[first:end] have selected.
func (p *Picker) visitStream(d *stream.Decoder, first, end int) error {
	if first == end {
		return d.Skip()
	}
	n := &p.nodes[first]
	if end == first+1 && !n.isEnd {
		for _, i := range n.paths { // An earlier member of the same name may have set them.
			p.Values[i] = nil
		}
		return p.visitStreamChildren(d, n)
	}
	window, size, err := d.NextValue()
	if err != nil {
		return err
	}
	n.held = append(n.held[:0], window[:size]...)
	for k := first; k < end; k++ {
		p.checkFrom(k, n.held, 0)
	}
	return nil
}

func (p *Picker) visitStreamChildren(d *stream.Decoder, n *node) error {
	if n.first == n.end {
		return d.Skip()
	}
	next, longestName := n.first, len(p.nodes[n.end-1].step.Name)
	return d.EachChild(longestName, func(quoted []byte, index int) error {
		var first, end int
		if quoted != nil {
			name, _ := text.Content(quoted, len(quoted))
			first, end = p.withName(n.first, n.end, name)
		} else if index != stream.NoIndex {
			first, end = p.withIndex(next, n.end, index)
			next = end
		}
		return p.visitStream(d, first, end)
	})
}
