package input

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
)

// ErrTooLarge is wrapped by the error for a record beyond Options.MaxSize.
var ErrTooLarge = errors.New("a value is larger than --max-size")

// A Detail is the Err of the *json.PositionError that a Reader gives for wrong input.
type Detail struct {
	Cause         string
	Before, After string // some of the line on both sides of the place, as it is in the input
	Lines         int    // of the bad record if the file is JSON Lines, or else 0
}

func (d *Detail) Error() string { return d.Cause }

// DetailOf returns the Detail of a fault that a Reader has given.
func DetailOf(fault *json.PositionError) *Detail { return fault.Err.(*Detail) }

// WithoutPackage returns the text of an error of the library without the name that it starts with.
func WithoutPackage(err error) string { return strings.TrimPrefix(err.Error(), "json: ") }

// excerptBytes is the most that a Detail has on each side; more than a message shows.
const excerptBytes = 256

// describe returns the fault at offset, which is no further than pos.
func (r *Reader) describe(offset int64, cause string) *json.PositionError {
	offset = max(offset, r.lines.Offset())
	f := &json.PositionError{Offset: offset}
	if r.inValue {
		r.trackPathTo(offset)
		f.Path = shortPath(r.path.Steps(nil))
	}
	line, column := r.locate(offset)
	before := r.text(max(offset-excerptBytes, r.base), offset)
	detail := &Detail{Cause: cause, Before: string(before[bytes.LastIndexByte(before, '\n')+1:])}
	detail.After = string(r.restOfLine(offset))
	f.Line, f.Column, f.Err = int(line), int(column), detail
	return f
}

// A fault's path has at most this many steps, and this many bytes of each name.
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
func (r *Reader) describeCut(end int64) *json.PositionError {
	cause := "the line ends before the value does"
	if r.options.Lines {
		cause += "; --lines demands one value on each"
	}
	return r.describe(r.backOverBlanks(end), cause)
}

func (r *Reader) backOverBlanks(offset int64) int64 {
	return r.base + int64(scan.BlanksBefore(r.buf, int(offset-r.base)))
}

// describeStop returns the fault at pos.
func (r *Reader) describeStop() *json.PositionError {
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
	before := r.text(max(r.value, r.pos-excerptBytes, r.base), r.pos)
	expects, unexpected := r.validator.Expects(), "unexpected "+quoteStart(rest)
	isAtTop := expects == scan.ExpectsValue && r.validator.Depth() == 0
	switch hint := fault.HintBetween(before, rest, expects == scan.ExpectsQuote, fault.NoHint); {
	case c == '#' && hint == fault.HintComment:
		return hint.String() + ", and --relaxed accepts only // and /* */"
	case hint == fault.HintComment, hint == fault.HintTrailingComma:
		return hint.String() + "; --relaxed accepts comments and trailing commas"
	case hint != fault.NoHint && hint != fault.HintMissingSeparator:
		return hint.String()
	case isAtTop && r.record.values > 0 && c == ',':
		return "a comma after a whole value; a list needs [ and ] around it, and JSON Lines has no commas between lines"
	case r.stop == atGlue, isAtTop && r.record.values > 0:
		return unexpected + " after a whole value"
	case isAtTop && isCloser(rest[0]):
		return unexpected + "; nothing is open here"
	case expects == scan.ExpectsComma:
		return fmt.Sprintf("%s; a comma or '%c' is missing", unexpected, r.validator.Closer())
	}
	return unexpected + "; " + expectations[expects]
}

var expectations = map[scan.Expectation]string{
	scan.ExpectsValue:  "expected a value",
	scan.ExpectsName:   "expected a name in double quotes",
	scan.ExpectsColon:  "a colon is missing after the name",
	scan.ExpectsDigit:  "expected a digit",
	scan.ExpectsLetter: fault.HintBareWord.String(),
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
