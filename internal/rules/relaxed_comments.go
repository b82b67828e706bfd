package rules

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// finishComment blanks the rest of the comment that the state is in, from data[i] on.
// It returns the index after the comment, or the end of the piece. Line feeds stay, so that lines keep their numbers.
func (b *blanker) finishComment(data []byte, i int) int {
	for ; i < len(data) && b.state != betweenTokens; i++ {
		switch c := data[i]; b.state {
		case afterSlash:
			switch c {
			case '/':
				b.state, b.slash = inLineComment, -1
			case '*':
				b.state = inBlockComment
			default:
				b.state = betweenTokens
				b.keepUndecided(data)
				return i
			}
		case inLineComment:
			if i = blankUpTo(data, i, '\r'); i == len(data) {
				return i
			}
			b.state = betweenTokens
		case afterStar:
			if c == '/' {
				b.state, b.slash = betweenTokens, -1
				break
			}
			fallthrough
		default:
			b.state = inBlockComment
			if i = blankUpTo(data, i, '*'); i == len(data) {
				return i
			}
			if data[i] == '*' {
				b.state = afterStar
			} else {
				b.noteHiddenLine(i + 1)
			}
		}
		if data[i] != '\n' {
			data[i] = ' '
		}
	}
	return i
}

// noteHiddenLine reports the end of a line, before the index next, if it lies inside a /* comment.
func (b *blanker) noteHiddenLine(next int) {
	if b.onHiddenLine != nil && (b.state == inBlockComment || b.state == afterStar) {
		b.onHiddenLine(next)
	}
}

// blankUpTo writes spaces from data[i] up to the next line feed or stop, and returns the index of that or len(data).
func blankUpTo(data []byte, i int, stop byte) int {
	for ; len(data)-i >= 8; i += 8 {
		if word := layout.Load64(data, i); scan.Holds(word, '\n') || scan.Holds(word, stop) {
			break
		}
		layout.Store64(data, i, spaces)
	}
	for ; i < len(data) && data[i] != '\n' && data[i] != stop; i++ {
		data[i] = ' '
	}
	return i
}
