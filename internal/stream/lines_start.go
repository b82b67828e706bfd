package stream

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/briskjson/json/internal/fault"
)

// A stream that is packed or in another encoding has no good line. Its start shows that, and ends the loop,
// since a caller who skips bad lines would otherwise take it for an empty one.

var errUTF16 = errors.New("json: the input is UTF-16 or UTF-32; JSON Lines is UTF-8")

// checkStart looks at the lines at an offset, before which the stream has only blanks and zero bytes. It reports
// whether they have anything else, and returns the error for a stream that is not UTF-8 text.
func checkStart(lines []byte, offset int64) (hasText bool, err error) {
	if packing, isPacked := fault.PackingOf(lines); isPacked && offset == 0 {
		return true, fmt.Errorf("json: the input is packed with %s; unpack it first", packing.Name)
	}
	for line := range bytes.Lines(lines) {
		if len(bytes.TrimLeft(line, "\x00 \t\r\n")) == 0 {
			continue
		}
		if isWide(bytes.TrimSuffix(line, lineFeed)) {
			return true, errUTF16
		}
		return true, nil
	}
	return false, nil
}

// isWide reports whether a line is UTF-16 or UTF-32. Zero bytes at its start are not enough for that,
// since a log may start with some and be good from its second line on.
func isWide(line []byte) bool {
	if rest, ok := bytes.CutPrefix(line, []byte("\x00\x00")); ok && fault.IsUTF16(rest) {
		line = rest // UTF-32 with its high bytes first goes on like UTF-16.
	}
	if !fault.IsUTF16(line) {
		return false
	}
	hasMark := line[0] != 0 && line[1] != 0
	return hasMark || line[len(line)-1] == 0 || bytes.IndexByte(line[2:], 0) >= 0
}
