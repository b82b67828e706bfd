package kernel

// MaxSpans is the most room that Tokens, Names and Lex can be given.
const MaxSpans = 1024

// Spans are the offsets at which tokens start, and those after their last bytes.
type Spans struct {
	Starts, Ends [MaxSpans + BlockSize]uint16 // The routines store whole vectors.
}

// Within returns how many of the count tokens that a routine has written lie in the bytes that it has read.
// It also ends the last one there, since the unchecked bytes after a value's last bracket can seem to belong to it.
func (s *Spans) Within(read, count int) int {
	for count > 0 && int(s.Starts[count-1]) >= read {
		count--
	}
	if count > 0 && int(s.Ends[count-1]) > read {
		s.Ends[count-1] = uint16(read)
	}
	return count
}
