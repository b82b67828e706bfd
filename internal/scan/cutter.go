package scan

// A Cutter divides the elements of an array into pieces for workers, by skimming. In valid text each cut is a comma
// of that array, whatever its strings hold. Invalid text shows itself to whoever checks the pieces: the first bad
// one is not Count values that end at End. The zero Cutter is ready for use.
type Cutter struct {
	guess int // So many elements are skimmed in one go.
}

// A Piece is consecutive elements of an array.
type Piece struct {
	Start int // The first element starts here, perhaps after blanks.
	End   int // This is the index of the comma or the closing bracket after the last one.
	Count int
}

// Cut returns the piece that starts at data[start], where an element is due. It has about size bytes and at most
// mostElements, but an element of more than twice that size is a piece of its own. It takes only elements that
// end in data, so its Count is 0 if the first does not.
func (c *Cutter) Cut(data []byte, start, size, mostElements int) Piece {
	p := Piece{Start: start, End: start}
	window := data[:start+min(len(data)-start, 2*size)]
	for i := start; i-start < size && p.Count < mostElements; {
		n := min(max(c.guess, 1), mostElements-p.Count)
		end := Skim(window, i, 1, n)
		isComma := Peek(window, end) == ','
		switch {
		case !isComma && n > 1: // It is unknown how many elements were passed.
			c.guess = n / 8
			continue
		case end == len(window) && p.Count > 0:
			return p
		case end == len(window):
			if end = Skim(data, i, 1, 1); end == len(data) {
				return p
			}
		}
		p.End, p.Count = end, p.Count+n
		if !isComma {
			break
		}
		i = end + 1
		c.guess = min(4*n, int(int64(p.Count)*int64(size)/int64(i-start))/2+1)
	}
	return p
}
