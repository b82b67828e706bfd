package everywhere

import (
	"bytes"
	"encoding/json"
	"io"
)

// A verifyingDecoder reads its stream with brisk. For a trial it takes the next value's text from there, and gives
// that to a new Decoder of each engine.
type verifyingDecoder struct {
	stream
	usedToken bool // A comma or a colon may come before a value.
}

func (d *verifyingDecoder) Token(c choices) (json.Token, error) {
	d.usedToken = true
	return d.stream.Token(c)
}

func (d *verifyingDecoder) Decode(v any, c choices) error {
	start, isKnown := d.afterSeparator()
	if !isKnown || !isEmptyTarget(v) || !isDue() {
		return d.stream.Decode(v, c)
	}
	var value json.RawMessage
	if err := d.stream.Decode(&value, c); err != nil {
		return err
	}
	// In Go 1.26, the offset in an error counts the blanks before the value.
	text := append(bytes.Repeat([]byte(" "), max(int(d.InputOffset()-start)-len(value), 0)), value...)
	standard := func(text []byte, v any) error {
		dec := json.NewDecoder(bytes.NewReader(text))
		if c.UseNumber {
			dec.UseNumber()
		}
		if c.DisallowUnknownFields {
			dec.DisallowUnknownFields()
		}
		return dec.Decode(v)
	}
	brisk := func(text []byte, v any) error { return plainV1.NewDecoder(bytes.NewReader(text)).Decode(v, c) }
	return decodeTwice("encoding/json.Decoder.Decode", text, v, standard, brisk)
}

// afterSeparator returns the offset behind the comma or colon that comes next, or the current one if none does.
// It cannot tell if that has yet to be read.
func (d *verifyingDecoder) afterSeparator() (offset int64, isKnown bool) {
	if !d.usedToken {
		return d.InputOffset(), true
	}
	unread := d.Buffered().(io.ByteReader)
	for passed := int64(1); ; passed++ {
		switch c, err := unread.ReadByte(); {
		case err != nil:
			return 0, false
		case c == ',' || c == ':':
			return d.InputOffset() + passed, true
		case c > ' ':
			return d.InputOffset(), true
		}
	}
}
