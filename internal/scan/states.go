package scan

// This file names the states of the grammar for those who resume a check or explain where it has failed.

// A Point lies between two tokens, directly inside a container or after a whole value.
type Point struct {
	closer byte // This ends the container, and is 0 outside one.
	state  state
}

// AfterOpener returns the point at the start of a container that closer ends.
func AfterOpener(closer byte) Point { return Point{closer, afterOpener} }

// AfterComma returns the point behind a comma of such a container.
func AfterComma(closer byte) Point { return Point{closer, afterComma} }

// AfterValue returns the point behind a child of such a container or, if closer is 0, behind the whole value.
func AfterValue(closer byte) Point { return Point{closer, afterValue} }

// Resume is Reset for text that goes on from a point. The point's container counts as one of maxDepth levels.
func (v *Validator) Resume(at Point, maxDepth int) {
	v.Reset(maxDepth)
	if at.closer != 0 {
		v.kinds = push(noLevels, at.closer)
	}
	v.state = at.state
}

// IsAt reports whether v has come to a point in its innermost container.
func (v *Validator) IsAt(at Point) bool {
	own := Point{v.Closer(), v.state}
	if own == (Point{']', beforeValue}) { // The machine passes from a comma of an array straight to that state.
		own.state = afterComma
	}
	return !v.failed && own == at
}

// An Expectation is what the grammar wants next.
type Expectation uint8

// The expectations. After an opening bracket, the closing one would do as well.
const (
	ExpectsValue   Expectation = iota
	ExpectsName                // This is that of a member.
	ExpectsColon               // This follows a name.
	ExpectsComma               // The closing bracket would do as well.
	ExpectsDigit               // A number is not complete.
	ExpectsLetter              // A literal is not complete.
	ExpectsQuote               // A string is open.
	ExpectsNothing             // The whole value is complete.
)

// Expects returns what v wants after the bytes that it has accepted.
func (v *Validator) Expects() Expectation {
	switch v.state {
	case beforeValue:
		return ExpectsValue
	case afterOpener, afterComma:
		if v.Closer() == '}' {
			return ExpectsName
		}
		return ExpectsValue
	case beforeColon:
		return ExpectsColon
	case inString, inEscape, inHex:
		return ExpectsQuote
	case inLiteral:
		return ExpectsLetter
	case afterMinus, afterPoint, afterE, afterSign:
		return ExpectsDigit
	}
	if v.Closer() == 0 {
		return ExpectsNothing
	}
	return ExpectsComma
}
