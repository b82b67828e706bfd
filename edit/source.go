package edit

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// A source is checked text that never changes: the input, or a value that was put in.
type source struct {
	text  []byte
	plain []byte // This is text with blanks for its comments and trailing commas. Often it is text itself.

	skimmed int         // So many bytes have been passed to find the ends of containers.
	ends    map[int]int // This has the end of each container that is not small, by its start.
}

// smallSize is the number of bytes that may be read again for each change, to save the memory of an index.
const smallSize = 1024

// end returns the end of the value at plain[i]. Each level of a path skims all that is inside it, which is fastest
// for the usual few. Deep paths would make that quadratic, so after some passes the ends are looked up.
func (s *source) end(i int) int {
	const mostPasses = 8
	if !scan.IsOpener(s.plain[i]) {
		return scan.Value(s.plain, i, 0)
	}
	if s.ends == nil && s.skimmed/mostPasses > len(s.plain)+smallSize {
		s.ends = scan.ContainerEnds(s.plain, smallSize)
	}
	end, known := s.ends[i]
	if !known {
		end = scan.Skim(s.plain, i+1, 1, scan.AllCommas) + 1
		s.skimmed += end - i
	}
	return end
}

// label returns the text of a child before its value, which is empty for an element.
func (s *source) label(child span) string { return layout.String(s.text[child.label:child.value]) }

func (s *source) value(child span) value { return value{source: s, start: child.value, end: child.end} }
