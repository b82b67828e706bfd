package fault

// A Hint is the likely cause of a syntax error, in plain words.
type Hint string

// The hints.
const (
	NoHint               Hint = ""
	HintComment          Hint = "JSON has no comments"
	HintTrailingComma    Hint = "JSON allows no trailing comma"
	HintSingleQuotes     Hint = "strings need double quotes, not single quotes"
	HintCurlyQuotes      Hint = "strings need straight double quotes, not curly quotes"
	HintNoBreakSpace     Hint = "a no-break space is no blank in JSON"
	HintLineEnd          Hint = "VT, FF, U+0085, U+2028 and U+2029 end a line for some readers, and may stand neither in a // comment nor between tokens"
	HintNotFinite        Hint = "JSON has no NaN or Infinity"
	HintBareWord         Hint = "the only bare words in JSON are true, false and null"
	HintMarkup           Hint = "this looks like HTML or XML"
	HintUnquotedName     Hint = "names need double quotes"
	HintLeadingZero      Hint = "a number may not have leading zeros"
	HintMissingSeparator Hint = "a comma or a colon may be missing"
	HintUTF32            Hint = "the input may be UTF-32; JSON is UTF-8"
	HintUTF16            Hint = "the input is UTF-16; JSON is UTF-8"
	HintGzip             Hint = "the input is compressed with gzip"
	HintByteOrderMark    Hint = "JSON allows no byte order mark"
	HintOpenString       Hint = `a string is not closed, or has a line break that should be \n`
	HintControlCharacter Hint = "a control character in a string needs an escape"
	HintBackslash        Hint = `a backslash in a string is written \\`
	HintUnicodeEscape    Hint = `\u needs four hexadecimal digits`
	HintSecondValue      Hint = "something follows the value; a Decoder reads several"
	HintEmpty            Hint = "the input is empty"
	HintCutShort         Hint = "the input ends before the value does"
)

func (h Hint) String() string { return string(h) }
