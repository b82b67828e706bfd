package edit

import (
	"bytes"
	"math"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/walk"
)

// A content is a value on its way into the document, where its text may depend on the place.
type content struct {
	value     value
	treatment treatment

	// These describe a value that comes from the document.
	margin string // It was indented by this.
	moves  bool   // It has left its place, though its size still counts, and it has no new place yet.
}

// A treatment says how a content's text changes.
type treatment uint8

const (
	laidOut  treatment = iota // It gets the blanks of its new place.
	verbatim                  // It stays as it is.
	shifted                   // Its lines get the margin of its new place.
	filled                    // It is an empty container, whose children follow one by one.
)

// encode returns the content for a caller's value, which shares no memory with that.
func (d *Doc) encode(v any) (*content, error) {
	if p, ok := v.(*json.RawMessage); ok && p != nil {
		v = *p
	}
	var c content
	var data []byte
	var err error
	if raw, ok := v.(json.RawMessage); ok && raw != nil {
		data, c.treatment = bytes.Clone(raw), verbatim
	} else if data, err = d.api.Marshal(v); err != nil {
		return nil, err
	}
	c.value, err = d.checkNew(data)
	return &c, err
}

// emptyContainer returns the content for an array or object that is about to get children.
func emptyContainer(isArray bool) *content {
	brackets := layout.Bytes("{}")
	if isArray {
		brackets = layout.Bytes("[]")
	}
	return &content{value: newValue(brackets, brackets), treatment: filled}
}

// styleFor returns the style for c behind the gap g in parent. The model, if there is one, is the child
// that c replaces or stands next to.
func (d *Doc) styleFor(c *content, parent *container, g *spacing.Gap, model *entry) spacing.Style {
	s, opener := parent.style.Behind(g), c.value.first()
	d.spend(len(s.Margin()))
	if model == nil || !scan.IsOpener(opener) || c.treatment == verbatim || c.treatment == shifted {
		return s
	}
	like := d.open(place{parent, model})
	if like != nil && like.len() > 0 && (like.opener == opener || like.style.HasLines()) {
		return like.style
	}
	return s
}

// write returns the value that c becomes in the given style, and counts its size.
func (d *Doc) write(c *content, s spacing.Style) (value, error) {
	if c.moves {
		c.moves = false
		if c.margin == s.Margin() || !d.mayShiftMoved() {
			return c.value, d.checkLimits()
		}
		size := c.value.size()
		d.grow(-size)
		d.call.shifted += size
	}
	c.value = d.closed(c.value) // An open container can have only one place.
	v := c.value
	switch {
	case !scan.IsOpener(v.first()):
	case c.treatment == filled:
		v.open = &container{opener: v.first(), tail: d.gaps.share(spacing.Gap{}), style: s}
	case c.treatment == laidOut:
		v = d.valueOf(s.LayOut(v.plain(), d.room()))
		d.spend(max(c.value.size(), v.size()))
	case c.treatment == shifted && c.margin != s.Margin():
		d.spend(v.size())
		v = d.valueOf(spacing.Shift(v.bytes(), c.margin, s.Margin(), d.room()))
	}
	d.grow(v.size())
	return v, d.checkLimits()
}

// closed returns v, or if that is open a value that has its text in one piece.
func (d *Doc) closed(v value) value {
	if v.open == nil {
		return v
	}
	text := v.bytes()
	d.spend(len(text))
	return d.valueOf(text)
}

// unlimited reads text that a Doc has checked or made, whatever the Doc's own limits are.
var unlimited = json.New(json.Config{MaxDepth: math.MaxInt})

// index returns v as a part of a Document.
func (d *Doc) index(v value) (json.Value, error) {
	return rootOf(unlimited.Parse(d.closed(v).plain()))
}

// valueOf returns the value of a text that was made from checked parts.
func (d *Doc) valueOf(text []byte) value {
	plain := text
	if d.rules.Has(options.Relaxed) {
		plain = rules.Relax(text)
	}
	return value{source: &walk.Source{Text: text, Plain: plain}, end: len(text)}
}
