package encode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
)

// No loop keeps track of where it is. The path of an error is read off the text that has been written.

// offset returns the length of the whole output, whose last part is b.
func (e *state) offset(b []byte) int64 {
	if e.sink != nil {
		return e.sink.passed + int64(len(b))
	}
	return int64(len(b))
}

// placed wraps err with the path of the unfinished value that started after b, whose offset was start then.
func (e *state) placed(b []byte, start int64, source string, err error) error {
	e.mustLocate()
	t := path.Tracker{NoLines: true}
	switch {
	case e.sink == nil:
		t.Reset(int64(e.origin))
		t.Feed(b[e.origin:])
	case e.sink.hasLostTrack(): // The path stays empty.
	case e.offset(b) == start: // nothing has been passed on since
		e.sink.tracker.Feed(b)
		fallthrough
	default:
		t = e.sink.tracker
	}
	return &fault.Placed{Offset: e.trueOffset(start), InOutput: true, Path: path.Format(t.StepsOfValue(start)), Source: source, Err: err}
}
