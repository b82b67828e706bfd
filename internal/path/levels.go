package path

// A Level is an array or an object that is open where a Tracker stands.
type Level struct {
	Offset   int64 // of its opening bracket
	Index    int64 // of its current child
	IsObject bool
	// Name is that of the current member as it is written after the opening quote, or nil before its end.
	// It is valid until the Tracker is fed again.
	Name []byte
}

// Depth returns the number of open levels.
func (t *Tracker) Depth() int { return len(t.containers.open) }

// LevelOffset returns Level(i).Offset.
func (t *Tracker) LevelOffset(i int) int64 { return t.containers.open[i].offset }

// Level returns one of the open levels. The outermost is 0.
func (t *Tracker) Level(i int) Level {
	c := &t.containers
	open := &c.open[i]
	level := Level{Offset: open.offset, Index: open.index, IsObject: open.isObject}
	if open.hasName {
		level.Name = c.nameAt(i)
	}
	return level
}

// InString reports whether the text that has been fed ends in a string, and whether that is a name.
func (t *Tracker) InString() (inString, isName bool) {
	return t.containers.inString, t.containers.inName
}

// ExpectsName reports whether a string that comes next is a name.
func (t *Tracker) ExpectsName() bool { return t.containers.expectsName() }

// Pass stands for feeding one whole value of the given size. It counts no lines.
func (t *Tracker) Pass(size int) { t.offset += int64(size) }

// PassElements stands for feeding so many elements of the innermost array, each with the comma after it,
// which have the given size together. It counts no lines.
func (t *Tracker) PassElements(count, size int64) {
	t.containers.innermost().index += count
	t.offset += size
}

// TakeBack forgets the member that has just ended, and goes back to the given offset: that of the comma before it
// or, for a first member, that of its name. It counts no lines.
func (t *Tracker) TakeBack(offset int64) {
	c := &t.containers
	t.offset = offset
	if c.innermost().index > 0 {
		c.innermost().index--
	} else {
		c.innermost().hasName, c.names = false, c.names[:c.innermost().nameStart]
	}
}

// Footprint returns a measure of the memory that t keeps, in bytes.
func (t *Tracker) Footprint() int { return 32*cap(t.containers.open) + cap(t.containers.names) }
