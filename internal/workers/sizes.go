package workers

// LeastInput is the size of the text from which an array in it is worth several workers. Only tests change it,
// to reach those paths with small input, and the other sizes follow it.
var LeastInput = 1 << 20

// LeastArray returns the size from which an array in such a text pays for starting goroutines.
func LeastArray() int { return LeastInput / 4 }

// PieceSize returns how much of an array's text is handed out at a time: little enough to stay in a core's cache,
// and enough that handing it out costs next to nothing.
func PieceSize() int { return max(LeastInput/16, 1) }
