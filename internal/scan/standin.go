package scan

import "strings"

// StandIn returns a short text after which the grammar expects what v does. The standard library can
// then be asked for its words about the next bytes, with none of the earlier ones at hand but for
// before, the last few that v has accepted.
func (v *Validator) StandIn(before []byte) string {
	opener, toValue, toComma := "", "", ""
	switch {
	case v.kinds == noLevels:
	case v.kinds&1 != 0:
		opener, toValue, toComma = "{", `{"":`, `{"":0,`
	default:
		opener, toValue, toComma = "[", "[0,", "[0,"
	}
	if v.inName && inString <= v.state && v.state <= inHex {
		toValue = opener
	}
	switch v.state {
	case afterOpener:
		return opener
	case afterComma:
		return toComma
	case beforeColon:
		return `{""`
	case inHex:
		digits := "0000" + string(before[max(len(before)-4, 0):])
		return toValue + `"\u` + digits[len(digits)-4+int(v.step):]
	case inLiteral:
		start := strings.LastIndexByte(literals[:v.step], 0) + 1
		return toValue + map[int]string{trueStep: "t", falseStep: "f", nullStep: "n"}[start] + literals[start:v.step]
	}
	return toValue + partialValues[v.state]
}

var partialValues = [...]string{
	afterValue: `""`, inString: `"`, inEscape: `"\`, afterMinus: "-", afterZero: "0", inInteger: "1",
	afterPoint: "1.", inFraction: "1.1", afterE: "1e", afterSign: "1e+", inExponent: "1e1",
}

// TooDeep reports whether c, which v has refused, would have been right but for the limit on nesting.
func (v *Validator) TooDeep(c byte) bool {
	inArray := v.kinds&1 == 0
	return c|0x20 == '{' && (v.state == beforeValue || inArray && (v.state == afterOpener || v.state == afterComma))
}
