package rules

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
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
			if i = blankLine(data, i); i == len(data) {
				return i
			}
			b.state = betweenTokens
			if data[i] != '\n' && data[i] != '\r' {
				// Readers disagree on whether what follows is a comment. The character stays, so the grammar refuses it.
				b.hasRefused = true
				return i
			}
		case afterStar:
			if c == '/' {
				b.state, b.slash = betweenTokens, -1
				break
			}
			fallthrough
		default:
			b.state = inBlockComment
			if i = blankUpToStar(data, i); i == len(data) {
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

// blankLine writes spaces from data[i] up to the next character that ends a line for any reader, and returns
// the index of that or len(data).
func blankLine(data []byte, i int) int {
	for i < len(data) {
		if len(data)-i >= 8 && text.Special(layout.Load64(data, i)) == 0 {
			layout.Store64(data, i, spaces)
			i += 8
			continue
		}
		for end := min(i+8, len(data)); i < end; i++ {
			switch data[i] {
			case '\n', '\r':
				return i
			case '\v', '\f', "\u0085"[0], "\u2028"[0]:
				if fault.StartsWithLineEnd(data[i:]) {
					return i
				}
			}
			data[i] = ' '
		}
	}
	return i
}

// blankUpToStar writes spaces from data[i] up to the next line feed or star, and returns the index of that or len(data).
func blankUpToStar(data []byte, i int) int {
	for ; len(data)-i >= 8; i += 8 {
		if word := layout.Load64(data, i); scan.Holds(word, '\n') || scan.Holds(word, '*') {
			break
		}
		layout.Store64(data, i, spaces)
	}
	for ; i < len(data) && data[i] != '\n' && data[i] != '*'; i++ {
		data[i] = ' '
	}
	return i
}
