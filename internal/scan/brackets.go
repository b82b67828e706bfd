package scan

import "github.com/briskjson/json/internal/text"

// NextBracket returns the index of the first bracket outside strings from data[i] on, or len(data).
// The text is valid, and i lies outside its strings.
func NextBracket(data []byte, i int) int {
	for i < len(data) {
		switch c := data[i]; {
		case c == '"':
			i = text.End(data, i+1)
		case c|0x20 == '{', c|0x20 == '}':
			return i
		default:
			i++
		}
	}
	return i
}

// ContainerEnds maps the start of each container of at least leastSize bytes in valid text to the index after it.
// It serves callers that would otherwise skim nested containers once for each level.
func ContainerEnds(data []byte, leastSize int) map[int]int {
	ends := map[int]int{}
	var starts []int
	for i := NextBracket(data, 0); i < len(data); i = NextBracket(data, i+1) {
		if IsOpener(data[i]) {
			starts = append(starts, i)
			continue
		}
		start := starts[len(starts)-1]
		if starts = starts[:len(starts)-1]; i+1-start >= leastSize {
			ends[start] = i + 1
		}
	}
	return ends
}
