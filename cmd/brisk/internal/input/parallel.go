package input

import (
	"bytes"
	"io"
	"runtime"
	"sync"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Once a file has shown itself to be JSON Lines, goroutines take turns to read a piece of it, and each works on
// the lines that lie wholly in its piece. A line that is one valid value gives the same result wherever it stands,
// provided that a record starts with it, and only the Reader knows that. So the Reader still goes through all of
// the text in order. Where it is between two records and a run of such lines starts, it delivers their result and
// jumps to their end. All else it reads itself: bad lines, values that span lines or pieces, and whatever a Worker
// has declined. So faults, messages and their order have one implementation.

// A Worker does the work on records ahead of the Reader, for one goroutine.
type Worker interface {
	// Swap takes the memory for the output of the next lines, and returns the one that it has used so far.
	Swap(output []byte) []byte
	// Take checks that a line is one value, and does the work on it. If it is not, or the work should be left
	// to the Reader's caller for any other reason, Take returns false and keeps nothing of the line.
	Take(*Line) bool
	// EndRun returns a function that delivers the results of the lines that were taken since the last call.
	// That function is called by the Reader or not at all, and before the memory of that output is used again.
	EndRun() (deliver func() error)
}

// A Line is one that is not blank, and is valid UTF-8.
type Line struct {
	Text       []byte // has the line, and at least scan.Slack bytes behind it
	Start, End int    // of the line without the blanks around it
	From, Next int    // of the line with its line end, and with the blank lines before it
}

const (
	parallelFrom = 64 << 10 // a smaller file is done before the goroutines have started
	pieceSize    = 256 << 10
	leastPiece   = 64 << 10
	allPieces    = 6 << 20 // bounds the memory, however many cores there are
	mostWorkers  = 32
	mostDeclined = 64 // after so many lines in a row, the rest of a piece is not tried
)

// A piece is a part of the text, with the results of its lines.
type piece struct {
	buf    []byte
	size   int   // of the text in buf
	start  int64 // its offset
	err    error // that came with the text
	runs   []run
	output []byte        // the memory of the runs' results
	done   chan struct{} // gets a value when the runs are there
}

// A run is consecutive lines that a Worker has taken.
type run struct {
	start, end         int64
	lines, values      int64
	hadLine, hadObject bool // as in layout
	deliver            func() error
}

// A crew reads pieces and works on them. As an io.Reader it gives their text in order.
type crew struct {
	maxSize    int
	isSequence bool
	neverWaits bool

	free, ordered chan *piece
	quit          chan struct{}

	mutex  sync.Mutex // guards the next four fields, and the order of sending to ordered
	source io.Reader
	offset int64
	inLine bool // the text so far ends inside a line
	hasEnd bool

	current *piece // the Reader's, as are the next two fields
	read    int    // how much of its text has been read or jumped over
	nextRun int
}

// startCrew hands the rest of the source to goroutines.
func (r *Reader) startCrew() {
	workers := min(runtime.GOMAXPROCS(0), mostWorkers)
	pieces := 2*workers + 2
	size := max(min(allPieces/pieces, pieceSize), leastPiece)
	c := &crew{
		maxSize: r.options.MaxSize, isSequence: r.Form.IsSequence, neverWaits: r.options.NeverWaits,
		free: make(chan *piece, pieces), ordered: make(chan *piece, pieces), quit: make(chan struct{}),
		source: r.source, offset: r.base + int64(len(r.buf)), inLine: !bytes.HasSuffix(r.buf, []byte{'\n'}),
	}
	for range pieces {
		c.free <- &piece{buf: make([]byte, size+scan.Slack), done: make(chan struct{}, 1)}
	}
	c.current = <-c.free
	for range workers {
		// Each goroutine makes its own Worker, so that the memory that they write to shares no cache lines.
		go func() { c.work(r.newWorker(size)) }()
	}
	r.crew, r.source = c, c
}

func (c *crew) work(w Worker) {
	for {
		select {
		case <-c.quit:
			return
		case p := <-c.free:
			inLine, ok := c.fill(p)
			if !ok {
				return
			}
			w.Swap(p.output[:0])
			c.findRuns(p, inLine, w)
			p.output = w.Swap(nil)
			p.done <- struct{}{}
		}
	}
}

// fill reads the next piece, unless the text has ended, and reports whether it starts inside a line.
func (c *crew) fill(p *piece) (inLine, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.hasEnd {
		return false, false
	}
	room := p.buf[:len(p.buf)-scan.Slack]
	for p.size, p.err = 0, nil; p.err == nil && (p.size == 0 || c.neverWaits && p.size < len(room)); {
		var n int
		n, p.err = c.source.Read(room[p.size:])
		p.size += n
	}
	p.start, inLine = c.offset, c.inLine
	c.offset, c.inLine, c.hasEnd = c.offset+int64(p.size), !bytes.HasSuffix(room[:p.size], []byte{'\n'}), p.err != nil
	c.ordered <- p
	return inLine, true
}

// findRuns offers the whole lines of p to w.
func (c *crew) findRuns(p *piece, inLine bool, w Worker) {
	p.runs = p.runs[:0]
	lines := p.buf[:bytes.LastIndexByte(p.buf[:p.size], '\n')+1]
	line := &Line{Text: p.buf}
	if inLine {
		line.From = bytes.IndexByte(lines, '\n') + 1
	}
	isUTF8 := text.IsUTF8(lines[line.From:])
	var open run
	endRun := func() {
		if open.values > 0 {
			open.deliver = w.EndRun()
			p.runs = append(p.runs, open)
		}
		open = run{}
	}
	for at, lineEnds, declined := line.From, int64(1), 0; at < len(lines) && declined < mostDeclined; at = line.Next {
		line.Next = at + bytes.IndexByte(lines[at:], '\n') + 1
		if c.isSequence && lines[at] == recordSeparator {
			at++
		}
		if line.Start = scan.FewBlanks(lines[:line.Next], at); line.Start == line.Next {
			lineEnds++
			continue
		}
		line.End = scan.BlanksBefore(lines, line.Next)
		if line.Next-at <= c.maxSize && (isUTF8 || text.IsUTF8(lines[at:line.End])) && w.Take(line) {
			if open.values == 0 {
				open.start = p.start + int64(line.From)
			}
			open.end, open.lines, open.values = p.start+int64(line.Next), open.lines+lineEnds, open.values+1
			open.hadLine = open.hadLine || line.Start == at && isOpener(lines[at])
			open.hadObject = open.hadObject || lines[line.Start] == '{'
			declined = 0
		} else {
			endRun()
			declined++
		}
		line.From, lineEnds = line.Next, 1
	}
	endRun()
}

// Read implements io.Reader. While a run lies ahead it gives little, since the run need not be copied.
func (c *crew) Read(to []byte) (int, error) {
	if c.read == c.current.size && c.current.err == nil {
		c.free <- c.current
		c.current, c.read, c.nextRun = <-c.ordered, 0, 0
		<-c.current.done
	}
	p := c.current
	if c.read == p.size {
		return 0, p.err
	}
	if c.nextRun < len(p.runs) {
		to = to[:min(len(to), 1<<10)]
	}
	n := copy(to, p.buf[c.read:p.size])
	c.read += n
	return n, nil
}

// runAt returns the run that starts at offset, if there is one. Offsets must not go back from call to call.
func (c *crew) runAt(offset int64) *run {
	for runs := c.current.runs; c.nextRun < len(runs) && runs[c.nextRun].start <= offset; c.nextRun++ {
		if runs[c.nextRun].start == offset {
			return &runs[c.nextRun]
		}
	}
	return nil
}

// Share lets Each and Check have records done by Workers, on all cores. Each does not yield those records.
// It has no effect with Relaxed, where a line's meaning depends on the lines before it, or with One.
func (r *Reader) Share(newWorker func(pieceSize int) Worker) {
	if !r.options.Relaxed && !r.options.One {
		r.newWorker = newWorker
	}
}

// Close ends the goroutines of r, except for one that is waiting for input.
func (r *Reader) Close() {
	if r.crew != nil {
		close(r.crew.quit)
	}
}

// needsCrew reports whether it is time to start one.
func (r *Reader) needsCrew() bool {
	return r.crew == nil && r.newWorker != nil && r.end >= parallelFrom && r.layout.linesInARow > 1 &&
		(r.recorder == nil || r.lineEnds.kind() != "\r")
}

// takeRun delivers the run that starts at pos and moves behind it, if there is one and a record starts there.
func (r *Reader) takeRun() bool {
	if r.crew == nil || r.pos != r.record.start || r.inValue {
		return false
	}
	taken := r.crew.runAt(r.pos)
	if taken == nil {
		return false
	}
	if taken.end > r.end {
		r.jump(taken.end, taken.lines)
		r.crew.read = int(taken.end - r.crew.current.start)
	}
	r.Values += taken.values
	r.layout.hadLine, r.layout.hadObject = r.layout.hadLine || taken.hadLine, r.layout.hadObject || taken.hadObject
	r.resume(taken.end)
	r.failure = taken.deliver()
	return true
}

// jump empties the window, and moves it from pos over so many line ends to the start of a line.
func (r *Reader) jump(offset, lineEnds int64) {
	line, _ := r.locate(r.pos)
	r.lines.Reset(offset)
	r.buf, r.base, r.end, r.linesBefore = r.buf[:0], offset, offset, line-1+lineEnds
}
