package fault

// HintAfter names the likely cause of a syntax error in input of which only rest is at hand, from its
// first wrong byte on, or returns "". As for SyntaxAfter, standIn leaves the grammar in the same state.
func HintAfter(standIn string, rest []byte) string {
	const notTheStart = "  " // the hints at an encoding go by the first two bytes
	return HintAt(append([]byte(notTheStart+standIn), rest...), len(notTheStart)+len(standIn), "")
}
