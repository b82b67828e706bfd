package scan

import (
	"math/bits"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// The machine is one function whose labels are its states, so that the program counter holds the state
// while it runs; only a stop stores it. It makes no calls, which keeps its variables in registers.
// Every state first checks for the end of the input, so it can stop and resume before any byte.

// A state says what the machine expects next. The kernel can start in the first four.
type state uint8

const (
	beforeValue state = iota
	afterOpener
	afterComma
	afterValue
	beforeColon
	inString
	inEscape
	inHex
	inLiteral
	afterMinus
	afterZero
	inInteger
	afterPoint
	inFraction
	afterE
	afterSign
	inExponent
)

// An event says why the machine stopped.
type event uint8

const (
	closed  event = iota // A value ended and kinds is empty.
	drained              // The input ended.
	paused               // It passed the pause and is in a state where the kernel can take over.
	full                 // The next byte opens a container, and kinds is at its ceiling.
	invalid              // The next byte is wrong.
)

// literals holds what follows the first letter of each literal, with a zero byte after each.
const (
	literals                      = "rue\x00alse\x00ull\x00"
	trueStep, falseStep, nullStep = 0, 4, 9
)

func (v *Validator) stop(s state, kinds uint64, i int, e event) (int, event) {
	v.state, v.kinds = s, kinds
	return i, e
}

// walk runs the machine from data[i], where 0 <= i <= len(data), and returns where and why it stopped.
//
//nolint:gocyclo,gocognit,cyclop,funlen // one label per state
func (v *Validator) walk(data []byte, i, pause int) (int, event) {
	var c byte
	kinds := v.kinds
	switch v.state {
	case beforeValue:
		goto beforeValue
	case afterOpener:
		goto afterOpener
	case afterComma:
		goto afterComma
	case afterValue:
		goto afterValue
	case beforeColon:
		goto beforeColon
	case inString:
		goto inString
	case inEscape:
		goto inEscape
	case inHex:
		goto inHex
	case inLiteral:
		goto inLiteral
	case afterMinus:
		goto afterMinus
	case afterZero:
		goto afterZero
	case inInteger:
		goto inInteger
	case afterPoint:
		goto afterPoint
	case inFraction:
		goto inFraction
	case afterE:
		goto afterE
	case afterSign:
		goto afterSign
	default:
		goto inExponent
	}

afterOpener:
	if i >= len(data) {
		return v.stop(afterOpener, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c == closer(kinds) {
		i, kinds = i+1, kinds>>1
		goto afterValue
	}
	if isBlank(c) {
		i = Spaces(data, i+1)
		goto afterOpener
	}

afterComma:
	if kinds&1 == 0 {
		goto beforeValue
	}
	if i >= len(data) {
		return v.stop(afterComma, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c == '"' {
		i, v.inName = i+1, true
		goto inString
	}
	if isBlank(c) {
		i = Spaces(data, i+1)
		goto afterComma
	}
	return v.stop(afterComma, kinds, i, invalid)

beforeColon:
	if i >= len(data) {
		return v.stop(beforeColon, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c != ':' {
		if !isBlank(c) {
			return v.stop(beforeColon, kinds, i, invalid)
		}
		i++
		goto beforeColon
	}
	i++
	if i < len(data) && layout.Byte(data, i) == ' ' {
		i++
	}

beforeValue:
	if i >= len(data) {
		return v.stop(beforeValue, kinds, i, drained)
	}
	switch c = layout.Byte(data, i); {
	case c == '"':
		i, v.inName = i+1, false
		goto inString
	case c-'1' < 9:
		i++
		goto inInteger
	case c|0x20 == '{':
		if kinds >= v.ceiling(v.maxDepth) {
			return v.stop(beforeValue, kinds, i, full)
		}
		if i, kinds = i+1, push(kinds, c); i >= pause {
			return v.stop(afterOpener, kinds, i, paused)
		}
		goto afterOpener
	case isBlank(c):
		i = Spaces(data, i+1)
		goto beforeValue
	case c == '0':
		i++
		goto afterZero
	case c == '-':
		i++
		goto afterMinus
	}
	if size := literalSize(data, i); size > 0 {
		i += size
		goto afterValue
	}
	switch c {
	case 't':
		v.step = trueStep
	case 'f':
		v.step = falseStep
	case 'n':
		v.step = nullStep
	default:
		return v.stop(beforeValue, kinds, i, invalid)
	}
	i++

inLiteral:
	for ; literals[v.step] != 0; i, v.step = i+1, v.step+1 {
		if i >= len(data) {
			return v.stop(inLiteral, kinds, i, drained)
		}
		if layout.Byte(data, i) != literals[v.step] {
			return v.stop(inLiteral, kinds, i, invalid)
		}
	}

afterValue:
	if kinds == noLevels {
		return v.stop(afterValue, kinds, i, closed)
	}
	if i >= len(data) {
		return v.stop(afterValue, kinds, i, drained)
	}
	switch c = layout.Byte(data, i); {
	case c == ',':
		i++
		if i >= pause {
			return v.stop(afterComma, kinds, i, paused)
		}
		goto afterComma
	case c == closer(kinds):
		i, kinds = i+1, kinds>>1
		goto afterValue
	case isBlank(c):
		i = Spaces(data, i+1)
		goto afterValue
	}
	return v.stop(afterValue, kinds, i, invalid)

inString:
	for len(data)-i >= 8 {
		if stops := text.Stops(layout.Load64(data, i)); stops != 0 {
			i += bits.TrailingZeros64(stops) >> 3
			break
		}
		i += 8
		if i >= pause {
			return v.stop(inString, kinds, i, paused)
		}
	}
	if i >= len(data) {
		return v.stop(inString, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c < ' ' {
		return v.stop(inString, kinds, i, invalid)
	}
	i++
	if c == '"' {
		if v.inName {
			goto beforeColon
		}
		goto afterValue
	}
	if c != '\\' {
		goto inString
	}

inEscape:
	if i >= len(data) {
		return v.stop(inEscape, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c == 'u' {
		v.step = 4
	} else if text.IsShortEscape(c) {
		v.step = 0
	} else {
		return v.stop(inEscape, kinds, i, invalid)
	}
	i++

inHex:
	for due := v.step; due > 0; i, due = i+1, due-1 {
		if i >= len(data) {
			v.step = due
			return v.stop(inHex, kinds, i, drained)
		}
		if !text.IsHex(layout.Byte(data, i)) {
			v.step = due
			return v.stop(inHex, kinds, i, invalid)
		}
	}
	if i >= pause {
		return v.stop(inString, kinds, i, paused)
	}
	goto inString

afterMinus:
	if i >= len(data) {
		return v.stop(afterMinus, kinds, i, drained)
	}
	if c = layout.Byte(data, i); !isDigit(c) {
		return v.stop(afterMinus, kinds, i, invalid)
	}
	i++
	if c != '0' {
		goto inInteger
	}

afterZero:
	if i >= len(data) {
		return v.stop(afterZero, kinds, i, drained)
	}
	goto afterInteger

inInteger:
	if i = skipDigits(data, i); i >= len(data) {
		return v.stop(inInteger, kinds, i, drained)
	}

afterInteger:
	if layout.Byte(data, i) != '.' {
		goto afterFraction
	}
	i++

afterPoint:
	if i >= len(data) {
		return v.stop(afterPoint, kinds, i, drained)
	}
	if !isDigit(layout.Byte(data, i)) {
		return v.stop(afterPoint, kinds, i, invalid)
	}

inFraction:
	for len(data)-i >= 8 && allDigits(layout.Load64(data, i)) {
		i += 8
	}
	if i = skipDigits(data, i); i >= len(data) {
		return v.stop(inFraction, kinds, i, drained)
	}

afterFraction:
	if layout.Byte(data, i)|0x20 != 'e' {
		goto afterValue
	}
	i++

afterE:
	if i >= len(data) {
		return v.stop(afterE, kinds, i, drained)
	}
	if c = layout.Byte(data, i); c == '+' || c == '-' {
		i++
	}

afterSign:
	if i >= len(data) {
		return v.stop(afterSign, kinds, i, drained)
	}
	if !isDigit(layout.Byte(data, i)) {
		return v.stop(afterSign, kinds, i, invalid)
	}

inExponent:
	if i = skipDigits(data, i); i >= len(data) {
		return v.stop(inExponent, kinds, i, drained)
	}
	goto afterValue
}

// literalSize returns the length of the literal at data[i]. It returns 0 if there is none, or if fewer
// than five bytes are left.
func literalSize(data []byte, i int) int {
	if len(data)-i > 4 {
		switch string(data[i : i+4]) {
		case "true", "null":
			return 4
		case "fals":
			if data[i+4] == 'e' {
				return 5
			}
		}
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func allDigits(word uint64) bool {
	return ((word-ones*'0')|(word+ones*(0x7F-'9')))&(ones*0x80) == 0
}

func skipDigits(data []byte, i int) int {
	for uint(i) < uint(len(data)) && isDigit(data[i]) {
		i++
	}
	return i
}
