package stream

// An ArrayCursor leads a Decoder to each element of the array at a path, and then to the end of the value
// that holds the array. It remembers how far it has got, so that a loop that was left can be resumed.
type ArrayCursor struct {
	decoder  *Decoder
	path     string
	notArray func(first byte, offset int64) error

	stage      arrayStage
	outerDepth int   // The search began at this depth.
	place      place // The cursor last left the Decoder here.
	err        error // This error is returned in the stage searchFailed, or else at the end.
}

type arrayStage uint8

const (
	searchFinished arrayStage = iota
	beforeSearch
	insideArray
	afterArray
	searchFailed // The search stopped on its way. A new one would start from the wrong value.
)

// A place changes when a Decoder is reset or moves to another depth.
type place struct{ resets, depth int }

func (d *Decoder) place() place { return place{d.resets, d.Depth()} }

// NewArrayCursor returns a cursor for the array at path in the next value of d. If the value there is neither
// an array nor null, notArray makes the error from its first byte and the offset of that byte.
func NewArrayCursor(d *Decoder, path string, notArray func(first byte, offset int64) error) *ArrayCursor {
	return &ArrayCursor{decoder: d, path: path, notArray: notArray}
}

// StartOrResume is called at the start of each loop. The loop resumes the one before, unless that has come
// to its end or other calls have since taken the Decoder out of the array.
func (c *ArrayCursor) StartOrResume() {
	if c.stage == searchFinished || c.place != c.decoder.place() {
		c.stage, c.err = beforeSearch, nil
	}
}

// HasElement reports whether the Decoder stands before an element, which the caller then consumes.
func (c *ArrayCursor) HasElement() (bool, error) {
	d := c.decoder
	if c.stage == beforeSearch {
		c.outerDepth = d.Depth()
		err := c.search()
		if c.place = d.place(); err != nil {
			if c.stage, c.err = searchFailed, err; c.place.depth == c.outerDepth {
				c.stage = searchFinished
			}
			return false, err
		}
	}
	switch c.stage {
	case searchFinished:
		return false, nil
	case searchFailed:
		return false, c.err
	case insideArray:
		if more, err := d.HasValue(); more || err != nil {
			return more, err
		}
	}
	err := d.Leave(c.outerDepth)
	if c.stage, c.place = afterArray, d.place(); err != nil {
		return false, err
	}
	c.stage = searchFinished
	return false, c.err
}

// search enters the array, or passes the value that stands in its place.
func (c *ArrayCursor) search() error {
	d := c.decoder
	first, err := d.Find(c.path)
	switch {
	case err != nil:
		return err
	case first == '[':
		c.stage = insideArray
		_, err = d.readToken()
		return err
	case first != 'n':
		c.err = c.notArray(first, d.offset())
	}
	c.stage = afterArray
	return d.Skip()
}
