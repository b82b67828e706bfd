package fault

import (
	"strconv"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// Path returns the member names and element indexes that lead to the token at data[offset].
// A name counts as part of its member, and a bracket as part of its container. The text before
// offset is taken to be valid.
func Path(data []byte, offset int) []string {
	type level struct {
		isObject bool
		index    int
		name     int // where the current member's name starts, or 0 before it
	}
	var levels []level
	for i := 0; i <= offset && i < len(data); i++ {
		top := len(levels) - 1
		switch c := data[i]; {
		case c == '"':
			end := text.End(data, i+1)
			if end < 0 {
				i = len(data)
				break
			}
			if top >= 0 && levels[top].isObject && levels[top].name == 0 {
				levels[top].name = i
			}
			i = end - 1
		case i == offset:
		case c == '{', c == '[':
			levels = append(levels, level{isObject: c == '{'})
		case top < 0:
		case c == '}', c == ']':
			levels = levels[:top]
		case c == ',':
			levels[top].index++
			levels[top].name = 0
		}
	}
	var steps []string
	for _, l := range levels {
		if !l.isObject {
			steps = append(steps, strconv.Itoa(l.index))
		} else if l.name > 0 {
			name, _, _ := text.AppendUnquoted(nil, data[l.name+1:])
			steps = append(steps, string(name))
		}
	}
	return steps
}

// PathText is Path in the syntax of lookups.
func PathText(data []byte, offset int) string { return path.Format(Path(data, offset)) }
