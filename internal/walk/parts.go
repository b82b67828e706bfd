package walk

import (
	"io"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
)

// A Text is JSON as it is written, and the same with blanks for its comments and trailing commas.
type Text struct{ Written, Plain []byte }

func plainText(text string) Text { return Text{[]byte(text), []byte(text)} }

func (t Text) size() int { return len(t.Plain) }

func (t Text) slice(start, end int) Text { return Text{t.Written[start:end], t.Plain[start:end]} }

// Append appends to t as the built-in function does.
func (t Text) Append(more Text) Text {
	return Text{append(t.Written, more.Written...), append(t.Plain, more.Plain...)}
}

// asGap parses t, and keeps no reference to it.
func (t Text) asGap() spacing.Gap { return spacing.ParseGap(string(t.Written)) }

// Parts is one value that arrives in parts, and the limits for holding it.
type Parts struct {
	// Next returns the next part, which lives until the next call, or io.EOF after the last.
	// It has checked the text, and gives an error in place of any that is invalid.
	Next func() (Text, error)
	// Small is the size up to which a value is held. Largest bounds a name with the gap before it.
	Small, Largest int
}

// A window is the text of some Parts that has been read and not used.
// What its methods return of that text lives until the next call that reads.
type window struct {
	Parts
	ahead, memory Text
	err           error // This says why no more will come.
	validator     scan.Validator
}

// leastSmall makes a literal small, so that a large value is never null.
const leastSmall = len("false")

func (w *window) reset(parts Parts) {
	w.Parts, w.ahead, w.err = parts, Text{}, nil
	w.Small = max(w.Small, leastSmall)
}

// fill reads until more than size bytes lie ahead, or the value has ended.
func (w *window) fill(size int) error {
	if w.ahead.size() <= size && w.err == nil {
		w.memory = w.memory.slice(0, 0).Append(w.ahead)
		for w.memory.size() <= 2*size && w.err == nil { // The surplus pays for the move.
			var part Text
			part, w.err = w.Next()
			w.memory = w.memory.Append(part)
		}
		w.ahead = w.memory
	}
	if w.err == io.EOF {
		return nil
	}
	return w.err
}

func (w *window) take(size int) (taken Text) {
	taken, w.ahead = w.ahead.slice(0, size), w.ahead.slice(size, w.ahead.size())
	return taken
}

// takeSmall takes the next value if it is small. Otherwise the result is empty.
func (w *window) takeSmall() (Text, error) {
	if err := w.fill(w.Small); err != nil {
		return Text{}, err
	}
	end := scan.Value(w.ahead.Plain[:min(w.Small+1, w.ahead.size())], 0, options.StandardDepth)
	if end < 0 || end > w.Small {
		return Text{}, nil
	}
	return w.take(end), nil
}

// takeLarge takes the next value in parts, and hands them to use.
func (w *window) takeLarge(use func(written []byte) error) error {
	w.validator.Reset(options.StandardDepth)
	for {
		if err := w.fill(0); err != nil || w.ahead.size() == 0 {
			return err
		}
		size, status := w.validator.Scan(w.ahead.Plain)
		if err := use(w.take(size).Written); err != nil || status != scan.More {
			return err
		}
	}
}

// A head is the text before a child's value, or before the bracket that ends a container.
type head struct {
	gap, label Text
	name       []byte // This has its quotes, and is nil for an element.
	isTail     bool
}

// takeHead takes the next head in a container with that opener.
func (w *window) takeHead(opener byte) (head, error) {
	for size := 0; ; size = w.ahead.size() {
		if err := w.fill(size); err != nil {
			return head{}, err
		}
		plain := w.ahead.Plain
		label := scan.FewBlanks(plain, 0)
		if scan.Peek(plain, label) == ',' {
			label = scan.FewBlanks(plain, label+1)
		}
		nameEnd, value, isTail := label, label, scan.Peek(plain, label) == scan.CloserOf(opener)
		if opener == '{' && !isTail {
			nameEnd, value = scan.Name(plain, label)
		}
		switch isWhole := 0 <= value && value < len(plain); {
		case isWhole && value <= w.Largest:
			h := head{gap: w.take(label), label: w.take(value - label), isTail: isTail}
			if nameEnd > label {
				h.name = plain[label:nameEnd]
			}
			return h, nil
		case len(plain) > w.Largest:
			return head{}, fault.ErrLimit
		case w.err != nil:
			return head{}, io.ErrUnexpectedEOF
		}
	}
}
