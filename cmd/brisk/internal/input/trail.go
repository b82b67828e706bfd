package input

import (
	"strconv"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A trail follows the path through the valid text of one value, which arrives in pieces.
type trail struct {
	offset            int64 // of the next piece
	levels            []level
	inString, escaped bool
	inName            bool
}

// A level is an open container.
type level struct {
	isObject bool
	index    int
	named    bool   // the current member's name is whole
	name     []byte // its first bytes, as written
}

const (
	longestName = 200
	// mostLeaps bounds the leaps in one piece, each of which may look at all the rest of it.
	mostLeaps = 24
)

func (t *trail) reset(offset int64) { *t = trail{offset: offset, levels: t.levels[:0]} }

func (t *trail) follow(piece []byte) {
	t.offset += int64(len(piece))
	for i, leaps := 0, 0; i < len(piece); i++ {
		c := piece[i]
		if t.inString {
			t.followString(c)
			continue
		}
		switch {
		case isOpener(c):
			t.levels = append(t.levels, level{isObject: c == '{'})
		case len(t.levels) == 0:
			t.inString = c == '"'
			continue
		case isCloser(c):
			t.levels = t.levels[:len(t.levels)-1]
			continue
		case c == ',':
			t.top().next(1)
		case c == '"':
			t.inString, t.inName = true, t.top().isObject && !t.top().named
			continue
		default:
			continue
		}
		if leaps < mostLeaps {
			leaps++
			i = t.leap(piece, i)
		}
	}
}

func (t *trail) top() *level { return &t.levels[len(t.levels)-1] }

func (l *level) next(children int) { l.index, l.named, l.name = l.index+children, false, l.name[:0] }

// leap passes the whole children after the opener or comma at piece[i]. It returns the index before
// the closing bracket, or else that of the last comma.
func (t *trail) leap(piece []byte, i int) int {
	for stride := 256; stride > 0; {
		end := scan.Skim(piece, i+1, 1, stride)
		switch {
		case end == len(piece):
			stride /= 16
		case piece[end] == ',':
			t.top().next(stride)
			i = end
		default:
			return end - 1
		}
	}
	return i
}

func (t *trail) followString(c byte) {
	if c == '"' && !t.escaped {
		if t.inName {
			t.top().named = true
		}
		t.inString, t.inName = false, false
		return
	}
	if t.escaped = c == '\\' && !t.escaped; t.inName && len(t.top().name) < longestName {
		t.top().name = append(t.top().name, c)
	}
}

// path returns the path in the syntax of lookups.
func (t *trail) path() string {
	var steps []string
	for _, l := range t.levels {
		switch {
		case !l.isObject:
			steps = append(steps, strconv.Itoa(l.index))
		case l.named && len(l.name) == longestName:
			steps = append(steps, string(l.name)+"…")
		case l.named:
			name, _, _ := text.AppendUnquoted(nil, []byte(string(l.name)+`"`))
			steps = append(steps, string(name))
		}
	}
	const mostSteps = 24
	if len(steps) > mostSteps {
		return path.Format(steps[:mostSteps/2]) + " … " + path.Format(steps[len(steps)-mostSteps/2:])
	}
	return path.Format(steps)
}
