package pick

import (
	"github.com/briskjson/json/internal/stream"
)

// From picks from the next value of d, which it reads to its end. The Values are copies, and live until the next call.
func (p *Picker) From(d *stream.Decoder) error {
	p.start()
	p.held = p.held[:0]
	return p.inStream([]*node{&p.root}, d)
}

// inStream picks from the next value of d, which all of the nodes select.
func (p *Picker) inStream(nodes []*node, d *stream.Decoder) error {
	switch {
	case len(nodes) == 0:
		return d.Skip()
	case len(nodes) == 1 && len(nodes[0].paths) == 0:
		return p.childrenInStream(nodes[0], d)
	}
	window, end, err := d.NextValue()
	if err != nil {
		return err
	}
	p.held = append(p.held, window[:end]...)
	for _, n := range nodes {
		p.inText(n, p.held[len(p.held)-end:])
	}
	return nil
}

func (p *Picker) childrenInStream(n *node, d *stream.Decoder) error {
	depth := d.Depth()
	opener, err := d.Open()
	if opener == 0 {
		return err
	}
	var claimants []*node
	for index := 0; p.missing > 0; index++ {
		if more, err := d.HasValue(); err != nil {
			return err
		} else if !more {
			break
		}
		var name []byte
		if opener == '{' {
			if name, err = d.ShortName(n.longestName); err != nil {
				return err
			}
		}
		claimants = claimants[:0]
		for _, child := range n.children {
			if (name != nil || opener == '[') && p.claims(child, name, index) {
				claimants = append(claimants, child)
			}
		}
		if err := p.inStream(claimants, d); err != nil {
			return err
		}
	}
	return d.Leave(depth)
}
