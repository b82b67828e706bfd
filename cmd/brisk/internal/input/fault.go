package input

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
)

// ErrTooLarge is wrapped by the error for a record beyond Options.MaxSize.
var ErrTooLarge = errors.New("a value is larger than --max-size")

// A Fault is a place where the input is wrong.
type Fault struct {
	Line, Column  int64  // from 1; a column counts characters
	Path          string // empty at the top level
	Cause         string
	Before, After string // some of the line on both sides of the place, as it is in the input
	Lines         int    // of the bad record if the file is JSON Lines, or else 0
}

func (f *Fault) Error() string { return fmt.Sprintf("%d:%d: %s", f.Line, f.Column, f.Cause) }

// WithoutPackage returns the text of an error of the library without the name that it starts with.
func WithoutPackage(err error) string { return strings.TrimPrefix(err.Error(), "json: ") }

// excerptBytes is the most that a Fault has on each side; more than a message shows.
const excerptBytes = 256

// describe returns the fault at offset, which is no further than pos.
func (r *Reader) describe(offset int64, cause string) *Fault {
	offset = max(offset, r.lines.Offset())
	f := &Fault{Cause: cause}
	if r.inValue {
		r.trackPathTo(offset)
		f.Path = shortPath(r.path.Steps(nil))
	}
	f.Line, f.Column = r.locate(offset)
	before := r.text(max(offset-excerptBytes, r.base), offset)
	f.Before = string(before[bytes.LastIndexByte(before, '\n')+1:])
	f.After = string(r.restOfLine(offset))
	return f
}

// A Fault's path has at most this many steps, and this many bytes of each name.
const mostSteps, longestName = 24, 200

// shortPath formats steps, and leaves out the middle ones if there are too many.
func shortPath(steps []string) string {
	if len(steps) > mostSteps {
		return path.Format(steps[:mostSteps/2]) + " … " + path.Format(steps[len(steps)-mostSteps/2:])
	}
	return path.Format(steps)
}

func (r *Reader) restOfLine(offset int64) []byte {
	rest, _ := r.lineAt(offset, offset+excerptBytes)
	return bytes.TrimRight(rest[:min(len(rest), excerptBytes)], "\r\n")
}

// describeCut returns the fault of a record that is cut short before end.
func (r *Reader) describeCut(end int64) *Fault {
	cause := "the line ends before the value does"
	if r.options.Lines {
		cause += "; --lines demands one value on each"
	}
	return r.describe(r.backOverBlanks(end), cause)
}

func (r *Reader) backOverBlanks(offset int64) int64 {
	return r.base + int64(len(bytes.TrimRight(r.text(r.base, offset), blanks)))
}

// describeStop returns the fault at pos.
func (r *Reader) describeStop() *Fault {
	switch {
	case r.stop == atEnd:
		return r.describe(r.backOverBlanks(r.pos), "the input ends before the value does")
	case r.stop == atSurplus:
		return r.describe(r.pos, r.surplusCause())
	case r.stop == atDuplicate:
		return r.describeDuplicate()
	case r.stop == atLineEnd:
		return r.describeCut(r.record.second)
	case r.isSeparator(r.text(r.pos, r.end)[0]):
		return r.describe(r.backOverBlanks(r.pos), "the next record starts before the value has ended")
	}
	r.restOfLine(r.pos) // a cause may take more than a byte to recognize
	return r.describe(r.pos, r.cause(r.text(r.pos, min(r.pos+excerptBytes, r.end))))
}

// cause says what is wrong with the start of rest.
func (r *Reader) cause(rest []byte) string {
	c, size := utf8.DecodeRune(rest)
	switch {
	case c == utf8.RuneError && size == 1:
		return fmt.Sprintf("invalid UTF-8 (byte 0x%02X); if the file is Windows-1252 or Latin-1, convert it with 'iconv -f cp1252 -t utf-8'", rest[0])
	case c == 0:
		return "unexpected zero byte; the file is damaged, or is UTF-32 or UTF-16 without a byte order mark, " +
			"which a command such as 'iconv -f utf-16le -t utf-8' converts"
	case r.stop == atSyntax && r.validator.TooDeep(rest[0]):
		return fmt.Sprintf("the nesting is deeper than %d levels", options.StandardDepth)
	case bytes.HasPrefix(rest, []byte("```")):
		return "a Markdown code fence is not JSON; remove it"
	case r.options.Relaxed && c == '/':
		return "unexpected '/'; a comment may not be closed"
	}
	state := r.standIn()
	unexpected := "unexpected " + quoteStart(rest)
	switch hint := fault.HintAfter(state, rest); {
	case c == '#' && hint == fault.HintComment:
		return hint.String() + ", and --relaxed accepts only // and /* */"
	case hint == fault.HintComment, hint == fault.HintTrailingComma:
		return hint.String() + "; --relaxed accepts comments and trailing commas"
	case hint == fault.HintMissingSeparator:
		return unexpected + expectation(state)
	case hint != fault.NoHint:
		return hint.String()
	case state == "" && r.record.values > 0 && c == ',':
		return "a comma after a whole value; a list needs [ and ] around it, and JSON Lines has no commas between lines"
	case r.stop == atGlue, state == "" && r.record.values > 0:
		return unexpected + " after a whole value"
	case c == ']' && state == "", c == '}' && state == "":
		return unexpected + "; nothing is open here"
	}
	return unexpected + expectation(state)
}

// standIn returns a short text that leaves the grammar as it is at pos.
func (r *Reader) standIn() string {
	before := r.text(r.base, r.pos)
	if r.stop == atGlue {
		return string(before[len(before)-1:])
	}
	state := r.validator.StandIn(before)
	if rest, ok := strings.CutSuffix(state, `""`); ok && bytes.HasSuffix(before, []byte("0")) {
		return rest + "0" // for the hint at leading zeros
	}
	return state
}

// expectation says what could have followed the text of standIn.
func expectation(state string) string {
	switch last := lastOf([]byte(state)); {
	case state == `{""`:
		return "; a colon is missing after the name"
	case state == "{", state == `{"":0,`:
		return "; expected a name in double quotes"
	case state == "", leadsOn(last):
		return "; expected a value"
	case strings.HasSuffix(state, "1e"), strings.IndexByte("-+.", last) >= 0:
		return "; expected a digit"
	case unicode.IsLetter(rune(last)):
		return "; the only bare words in JSON are true, false and null"
	case state[0] == '{':
		return "; a comma or '}' is missing"
	}
	return "; a comma or ']' is missing"
}

// quoteStart names the character or the word that rest starts with.
func quoteStart(rest []byte) string {
	c, _ := utf8.DecodeRune(rest)
	word := rest[:len(rest)-len(bytes.TrimLeftFunc(rest, unicode.IsLetter))]
	switch {
	case c == '\n', c == '\r':
		return "end of the line"
	case len(word) > 1:
		return fmt.Sprintf("'%.20s'", word)
	case !unicode.IsPrint(c):
		return fmt.Sprintf("character %U", c)
	}
	return fmt.Sprintf("'%c'", c)
}
