package stream

import (
	"io"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A follower serves the settings that need more than a Decoder's grammar: it applies the strict rules, and keeps
// the open containers and the line, from which an error gets its place. It takes a batch from the kernel's lists, and
// leaves out the values that are decoded, since the decoding loops apply those rules themselves. Only what is
// skipped, and the few tokens outside batches, does it read as text.
type follower struct {
	checker      *rules.Checker // This is nil unless a strict rule is on.
	paths, lines path.Tracker
	batchText    []byte    // This is a copy of the batch's text, since the caller may change a token in place.
	recorder     *Recorder // This is nil unless columns are counted in a text whose comments have been blanked.

	// A string that is skipped may leave the window before it is refused. This is where the last such string started.
	stringLine, stringColumn int64

	refusal      *fault.Placed
	refusalPlace path.Place
}

const (
	// maxFollowedName is the most that a path shows of a name, so that skipping takes bounded memory.
	maxFollowedName = 1 << 10
	// maxFollowedDepth is where paths are given up if nothing limits the depth, to keep a level's cost at one bit.
	maxFollowedDepth = 1000
)

// startFollowing prepares for a new stream, and returns the reader that stands for its source.
func (d *Decoder) startFollowing(source io.Reader) io.Reader {
	r := d.rules
	if !r.IsStrict() && r.Errors == options.ErrorsStandard {
		return source
	}
	if d.follower == nil {
		d.follower = new(follower)
		if r.IsStrict() {
			d.follower.checker = new(rules.Checker)
		}
	}
	f := d.follower
	f.refusal = nil
	if f.checker != nil {
		f.checker.Reset(r, 0)
	}
	f.paths.Reset(0)
	f.lines.Reset(0)
	f.paths.NoLines, f.paths.NoPath, f.paths.MaxName = true, false, maxFollowedName
	f.lines.NoLines, f.lines.NoPath = r.Errors == options.ErrorsStandard, true
	if f.lines.NoLines || !r.Has(options.Relaxed) {
		return source
	}
	if f.recorder == nil {
		f.recorder = new(Recorder)
	}
	f.recorder.Reset(source)
	return f.recorder
}

// original returns the window's text as the source has delivered it.
func (f *follower) original(w *window) []byte {
	if f.recorder == nil {
		return w.buf
	}
	return f.recorder.From(w.base)[:len(w.buf)]
}

func (f *follower) countLinesTo(w *window, offset int64) {
	f.lines.FeedTo(f.original(w), w.base, offset)
}

// check applies the strict rules to the window up to offset, and returns what they refuse.
func (f *follower) check(w *window, offset int64) *fault.Placed {
	if f.checker == nil || f.checker.Offset() >= offset {
		return nil
	}
	return f.checker.Feed(w.buf[f.checker.Offset()-w.base : offset-w.base])
}

// catchUp reads all that the window has consumed. The calls of the Decoder have checked their tokens by then,
// so that what is left for the strict rules is blanks and separators.
func (f *follower) catchUp(w *window) {
	if f.refusal != nil {
		return
	}
	if f.checker != nil {
		f.check(w, w.offset()) //nolint:errcheck // blanks and separators break no rule
		if start, isOpen := f.checker.OpenString(); isOpen && f.lines.Offset() <= start && start < w.offset() {
			f.countLinesTo(w, start)
			f.stringLine, f.stringColumn = f.lines.Position()
		}
	}
	f.paths.FeedTo(w.buf, w.base, w.offset())
	f.countLinesTo(w, w.offset())
}

// checkBatch applies the strict rules to a new batch before any of it is handed out, and reports whether it keeps them.
// If not, it drops the batch, so that the tokens are read one by one up to the error. Either way the checker is then
// ahead of the window.
func (f *follower) checkBatch(w *window, b *batch) bool {
	f.catchUp(w)
	if f.checker != nil && !f.checker.FeedTokens(w.unread(), w.offset(), b.spans.Starts[:b.count], b.spans.Ends[:b.count]) {
		b.count, b.retryAt = 0, w.offset()+int64(len(b.text))
		return false
	}
	f.batchText = append(f.batchText[:0], b.text...)
	return true
}

// passBatch moves the path and the line past the tokens of a batch that have been handed out since its last call.
func (f *follower) passBatch(w *window, b *batch) {
	base := w.base + int64(b.start)
	f.paths.FeedTokens(f.batchText, base, b.spans.Starts[b.applied:b.next], b.spans.Ends[b.applied:b.next])
	if f.recorder == nil {
		f.lines.FeedTo(f.batchText, base, f.paths.Offset())
	}
}

// follow ends a call that has read tokens, and whose error is err. If the text that the grammar has accepted
// breaks a strict rule, that error comes first.
func (d *Decoder) follow(err error) error {
	if d.follower == nil {
		return err
	}
	if refusal := d.checkTo(max(d.offset(), d.accepted)); refusal != nil {
		return refusal
	}
	if d.depth > maxFollowedDepth && !d.usedOwnCall && !options.Toolchain.Has(options.AllOrNothingStream) {
		d.follower.paths = path.Tracker{NoPath: true, NoLines: true}
		d.follower.paths.Reset(d.offset())
	}
	if err == nil {
		d.follower.catchUp(&d.window) // The caller may change a token in place.
	}
	return err
}

// followToken is follow for a call that returns a token.
func (d *Decoder) followToken(token []byte, err error) ([]byte, error) {
	if err = d.follow(err); err != nil {
		return nil, err
	}
	return token, nil
}

// checkTo applies any strict rules up to offset. After a refusal, every later call returns it.
func (d *Decoder) checkTo(offset int64) error {
	f := d.follower
	if f == nil {
		return nil
	}
	if f.refusal == nil {
		f.refusal = f.check(&d.window, offset)
		if f.refusal == nil {
			return nil
		}
		d.placeRefusal()
	}
	return d.fail(f.refusal)
}

// placeRefusal gives the refusal its path, and leaves the Decoder before the string at fault.
func (d *Decoder) placeRefusal() {
	f, start := d.follower, d.follower.refusal.Offset
	f.paths.FeedTo(d.buf, d.base, start)
	f.countLinesTo(&d.window, start)
	f.refusalPlace.Line, f.refusalPlace.Column = f.lines.Position()
	if f.lines.Offset() > start {
		f.refusalPlace.Line, f.refusalPlace.Column = f.stringLine, f.stringColumn
	}
	d.pos = int(f.paths.Offset() - d.base)
	// The path of a name includes that name, whose end Skip may not have read yet.
	for f.checker.InName() && len(d.unread()) <= maxFollowedName && text.End(d.buf, d.pos+int(max(start+1-d.offset(), 0))) < 0 && d.fill() == nil {
	}
	f.refusalPlace.Steps = f.paths.Steps(d.unread())
	f.refusal.Path = path.Format(f.refusalPlace.Steps)
}

// followValue is follow for a call that has consumed window[:end] to have it decoded.
func (d *Decoder) followValue(window []byte, end int, err error) error {
	if err != nil || d.phase == afterName {
		return d.follow(err)
	}
	f, start := d.follower, d.offset()-int64(end-scan.Blanks(window, 0))
	f.paths.FeedTo(d.buf, d.base, start)
	if err := d.checkTo(start); err != nil || f.checker == nil || f.checker.Offset() == start {
		return err
	}
	return d.checkTo(d.offset()) // The checker has entered this value with a batch, or in a call that met an error of the reader.
}

// canPassValue reports whether f needs the value behind an offset for nothing but counting its lines.
func (f *follower) canPassValue(offset int64) bool {
	return f.recorder == nil && (f.checker == nil || f.checker.Offset() <= offset)
}

// passValue ends what followValue has begun.
func (f *follower) passValue(end int64) {
	if f.refusal == nil {
		f.paths.Pass(int(end - f.paths.Offset()))
		if f.checker != nil {
			f.checker.PassTo(max(end, f.checker.Offset()))
		}
	}
}

// RefuseValue is for a value from Value or NextValue in which decoding has found a strict rule broken.
// It returns the error, and so does every later call.
func (d *Decoder) RefuseValue() error { return d.checkTo(d.offset()) }

// Faults returns err as a list if it is about the input, and nil if it is the reader's or the caller's.
// It is for a Decoder whose errors are placed.
func (d *Decoder) Faults(err error) *fault.List {
	// A reader that is fed by another Decoder can fail with the same errors as this one.
	if _, isPlaced := err.(*fault.Placed); (isPlaced || err == io.ErrUnexpectedEOF) && err == d.readErr {
		return nil
	}
	if err == io.ErrUnexpectedEOF {
		err = d.rules.Placed(err, d.base+int64(len(d.buf)), fault.HintCutShort)
	}
	list, _ := d.rules.Listed(err, 0).(*fault.List)
	return list
}

// Locator returns a function that finds the places of the faults of the last call, by ascending offsets.
// It is valid until Done or the next call.
func (d *Decoder) Locator() func(offset int64) path.Place {
	f := d.follower
	if f.refusal != nil {
		return func(int64) path.Place { return f.refusalPlace }
	}
	f.countLinesTo(&d.window, f.paths.Offset())
	return (&path.Locator{Text: d.buf, Original: f.original(&d.window), Base: d.base, Paths: f.paths.Clone(), Lines: f.lines.Clone()}).Place
}
