package stream

import (
	"io"

	"github.com/briskjson/json/internal/path"
)

// A Line is one line of JSON Lines, without its byte order mark and its line end.
type Line struct {
	Text   []byte
	Offset int64 // This is the offset of Text in the stream.
	Number int   // Lines count from 1, and blank ones count too.

	AfterMark bool // A byte order mark comes before Text, and takes the first column.
}

// maxExcerpt is the most that an error keeps of its line.
const maxExcerpt = 1 << 20

// Excerpt returns a copy of the line's text, or of as many whole characters as fit in maxExcerpt.
func (l Line) Excerpt() string {
	if len(l.Text) > maxExcerpt {
		return string(l.Text[:path.WholeCharacters(l.Text[:maxExcerpt])])
	}
	return string(l.Text)
}

// A LineDecoder turns lines into values and errors. Workers call it concurrently.
type LineDecoder interface {
	// Decode decodes a line that is not blank into v, which points to a zero value. Found is false if the line
	// has no value and is accepted for that. Exposed says that a user's function has seen an address in v.
	Decode(line Line, v any) (found, exposed bool, err error)
	// TooLong returns the error for a line that is beyond the limit. Its Text is only the start of the line.
	TooLong(line Line) error
}

// Lines decodes the lines of a stream into values of type T. It keeps its place from one loop to the next.
type Lines[T any] struct {
	decoder LineDecoder
	reader  lineReader
	run     lineRun         // These lines have been read, but neither decoded nor handed to the workers.
	workers *lineWorkers[T] // This is nil if the looping goroutine decodes alone.
	hasText bool            // The stream has had more than blanks and zero bytes.
	err     error           // Every later loop ends with this error.
}

const (
	serialRunSize    = 64 << 10
	runSizePerWorker = 1 << 20 // Workers are idle during a read, so reads are large.
	maxRunSize       = 8 << 20
)

// runSize returns how much is read at a time for so many workers, under a limit on the size of a value or 0.
func runSize(workers, limit int) int {
	if workers <= 1 {
		return serialRunSize
	}
	size := min(workers, maxRunSize/runSizePerWorker) * runSizePerWorker
	if limit > 0 {
		size = max(min(size, limit), serialRunSize)
	}
	return size
}

// NewLines returns the Lines of r, decoded by so many goroutines. Unless limit is 0, it holds no value of
// more bytes, and its buffer stays in proportion to that.
func NewLines[T any](r io.Reader, decoder LineDecoder, workers, limit int) *Lines[T] {
	l := &Lines[T]{decoder: decoder}
	if workers > 1 {
		l.workers = newLineWorkers[T](workers, decoder)
	}
	l.reader.reader, l.reader.targetSize, l.reader.limit = r, runSize(workers, limit), limit
	l.run.number = 1
	return l
}

// Each yields the value or the error of each further line, until yield returns false or the stream ends.
// It returns the error that has ended the stream, if any. No worker runs after it has returned.
func (l *Lines[T]) Each(yield func(T, error) bool) error {
	if l.workers != nil {
		defer func() { l.workers.Stop() }() // A loop inside yield may restart, and so replace them.
	}
	for l.err == nil && l.yieldRun(yield) {
		text, offset, err := l.reader.next()
		if !l.hasText {
			l.hasText, l.err = checkStart(text, offset)
		}
		switch {
		case l.err != nil:
		case err == io.EOF:
			l.restart()
			return nil
		case err == errTooLarge:
			l.run.number++
			text, _ = TrimLine(text)
			if !yield(*new(T), l.decoder.TooLong(Line{Text: text, Offset: offset, Number: l.run.number - 1})) {
				return nil
			}
		case err != nil:
			return err
		default:
			l.run.text, l.run.offset = text, offset
		}
	}
	return l.err
}

// yieldRun yields the lines that have been read, and reports whether yield wants more.
func (l *Lines[T]) yieldRun(yield func(T, error) bool) bool {
	if l.workers != nil {
		return l.workers.yieldRun(&l.run, yield)
	}
	var target Target[T]
	for len(l.run.text) > 0 {
		found, exposed, err := l.run.decodeNext(l.decoder, target.Pointer())
		if found && !yield(target.Take(exposed), err) {
			return false
		}
	}
	return true
}

// restart frees the memory of a stream that has ended. Whatever its reader delivers later, for example after
// a Seek, is a new stream.
func (l *Lines[T]) restart() {
	l.reader = lineReader{window: window{reader: l.reader.reader, targetSize: l.reader.targetSize}, limit: l.reader.limit}
	l.run, l.hasText = lineRun{number: 1}, false
	if l.workers != nil {
		l.workers.Stop()
		l.workers = newLineWorkers[T](l.workers.Workers(), l.decoder)
	}
}
