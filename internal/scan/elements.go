package scan

// An ElementList has the bounds of an array's first elements, so that a loop over a short array need not skim it
// after it has been checked.
type ElementList struct {
	Bounds [12]struct{ Start, End int }
	Count  int
	Rest   int // The other elements start here, behind a comma. It is 0 if there are none.
}

// Check is Value for the array at data[i], which also fills in l. Invariant: maxDepth > 0.
func (l *ElementList) Check(data []byte, i, maxDepth int) int {
	l.Count, l.Rest = 0, 0
	i = FewBlanks(data, i+1)
	if Peek(data, i) == ']' {
		return i + 1
	}
	var v Validator
	for n := range len(l.Bounds) {
		end, e := 0, paused
		if len(data)-i <= maxPadded { // Here the machine alone is fastest, and choosing costs half as much as a small element.
			v.maxDepth, v.kinds, v.state = maxDepth-1, noLevels, beforeValue
			end, e = v.walk(data, i, never)
		}
		if e != closed {
			end = Value(data, i, maxDepth-1)
		}
		l.Bounds[n].Start, l.Bounds[n].End, l.Count = i, end, n+1
		i = FewBlanks(data, end)
		switch Peek(data, i) {
		case ',':
			i = FewBlanks(data, i+1)
		case ']':
			return i + 1
		default:
			return -1
		}
	}
	l.Rest = i
	return RestOfArray(data, i, maxDepth)
}

// RestOfArray is Value for an array that has been checked up to data[i], which follows one of its commas.
// The array itself counts as one of the maxDepth levels.
func RestOfArray(data []byte, i, maxDepth int) int {
	var v Validator
	v.maxDepth, v.kinds, v.state = maxDepth, push(noLevels, '['), afterComma
	i, e := v.run(data, i)
	if e == full {
		return deepValue(v, data, i)
	}
	return v.valueEnd(i, e)
}
