package fault

// A Hint is the likely cause of a syntax error.
type Hint uint8

// The hints, whose meanings are their texts below.
const (
	NoHint Hint = iota
	HintComment
	HintTrailingComma
	HintSingleQuotes
	HintCurlyQuotes
	HintNoBreakSpace
	HintLineEnd
	HintNotFinite
	HintBareWord
	HintMarkup
	HintUnquotedName
	HintLeadingZero
	HintMissingSeparator
	HintUTF32
	HintUTF16
	HintGzip
	HintByteOrderMark
	HintOpenString
	HintControlCharacter
	HintBackslash
	HintUnicodeEscape
	HintSecondValue
	HintEmpty
	HintCutShort
)

var hintTexts = [...]string{
	HintComment:          "JSON has no comments",
	HintTrailingComma:    "JSON allows no trailing comma",
	HintSingleQuotes:     "strings need double quotes, not single quotes",
	HintCurlyQuotes:      "strings need straight double quotes, not curly quotes",
	HintNoBreakSpace:     "a no-break space is no blank in JSON",
	HintLineEnd:          "VT, FF, U+0085, U+2028 and U+2029 end a line for some readers, and may stand neither in a // comment nor between tokens",
	HintNotFinite:        "JSON has no NaN or Infinity",
	HintBareWord:         "the only bare words in JSON are true, false and null",
	HintMarkup:           "this looks like HTML or XML",
	HintUnquotedName:     "names need double quotes",
	HintLeadingZero:      "a number may not have leading zeros",
	HintMissingSeparator: "a comma or a colon may be missing",
	HintUTF32:            "the input may be UTF-32; JSON is UTF-8",
	HintUTF16:            "the input is UTF-16; JSON is UTF-8",
	HintGzip:             "the input is compressed with gzip",
	HintByteOrderMark:    "JSON allows no byte order mark",
	HintOpenString:       `a string is not closed, or has a line break that should be \n`,
	HintControlCharacter: "a control character in a string needs an escape",
	HintBackslash:        `a backslash in a string is written \\`,
	HintUnicodeEscape:    `\u needs four hexadecimal digits`,
	HintSecondValue:      "something follows the value; a Decoder reads several",
	HintEmpty:            "the input is empty",
	HintCutShort:         "the input ends before the value does",
}

// String returns the hint in plain words, and "" for NoHint.
func (h Hint) String() string { return hintTexts[h] }
