package decode

// Many slices have the same length each time, most often one. Such a slice is allocated at that length and
// decoded in place, which spares gathering its elements in scratch memory and moving them out.

// A lengthHistory is what a pooled decoder remembers of the slices of one element type.
type lengthHistory struct {
	last    uint16
	repeats uint8 // how often in a row it has come again, up to enoughRepeats
}

const (
	enoughRepeats = 3
	// maxUsualSize bounds the bytes that a wrong guess can waste.
	maxUsualSize = 4 << 10
)

// usualLength returns the length that the slices of p's elements have had lately, or 0 if it has varied.
func (s *scratch) usualLength(p *plan) int {
	if id := p.elems.id; id < len(s.lengths) && s.lengths[id].repeats == enoughRepeats {
		return int(s.lengths[id].last)
	}
	return 0
}

// noteLength records that a slice of p's elements has had n of them.
func (s *scratch) noteLength(p *plan, n int) {
	id := p.elems.id
	for id >= len(s.lengths) {
		s.lengths = append(s.lengths, lengthHistory{})
	}
	switch h := &s.lengths[id]; {
	case n == int(h.last):
		h.repeats = min(h.repeats+1, enoughRepeats)
	case n <= maxUsualSize && p.elems.size(n) <= maxUsualSize:
		*h = lengthHistory{last: uint16(n)}
	default:
		*h = lengthHistory{}
	}
}
