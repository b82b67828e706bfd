package input

import (
	"bytes"
	"io"
	"runtime"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/workers"
)

const (
	parallelFrom = 64 << 10 // a smaller file is done before the goroutines have started
	pieceSize    = 256 << 10
	leastPiece   = 64 << 10
	roundSize    = 2 << 20 // of one piece for each worker; it bounds the memory, however many cores there are
	mostWorkers  = 32
)

// A crew reads pieces ahead, and has a pool find their runs. As an io.Reader it gives their text in order.
type crew struct {
	assignment // for the pieces that are read next
	pool       *workers.Pool[piece]

	source    io.Reader
	pipe      *pipe // reads the source, if that may wait
	pieceSize int
	submitted int // pieces

	// Without a pipe, these belong to the piece whose turn it is.
	turns  workers.Turns
	offset int64
	inLine bool // the text so far ends inside a line
	hasEnd bool

	current *piece
	read    int // how much of its text has been read or jumped over
	nextRun int
}

// directCrew tells the crew what to do with the text ahead, and starts it when there is first something to do.
func (r *Reader) directCrew() {
	work := r.assign()
	if r.crew != nil {
		r.crew.assignment = work
		return
	}
	if work.task == nil || r.end < parallelFrom {
		return
	}
	r.stopRecording()
	finders := make([]*finder, min(runtime.GOMAXPROCS(0), mostWorkers))
	c := &crew{
		assignment: work, source: r.source, pieceSize: max(min(roundSize/len(finders), pieceSize), leastPiece),
		offset: r.base + int64(len(r.buf)), inLine: !bytes.HasSuffix(r.buf, []byte{'\n'}), current: new(piece),
	}
	c.pool = workers.New(len(finders), func(worker int, p *piece) {
		if finders[worker] == nil { // Each goroutine makes its own, so that they share no cache lines.
			finders[worker] = &finder{maxSize: r.options.MaxSize, isSequence: r.Form.IsSequence}
		}
		if c.pipe == nil {
			c.fetch(p)
		}
		finders[worker].find(p)
	})
	if !r.options.NeverWaits {
		c.pipe = startPipe(r.source, c.pieceSize, 2*len(finders))
	}
	r.crew, r.source = c, c
}

// Close ends the goroutines of r, except for one that is waiting for input.
func (r *Reader) Close() {
	if r.crew == nil {
		return
	}
	r.crew.pool.Stop()
	if r.crew.pipe != nil {
		close(r.crew.pipe.free)
	}
}

// Read implements io.Reader. While a run lies ahead it gives little, since the run need not be copied.
func (c *crew) Read(to []byte) (int, error) {
	if c.read == c.current.size && c.current.err == nil {
		if c.pool.Pending() > 0 {
			c.pool.Finish()
		}
		c.submit()
		c.current, c.read, c.nextRun = c.pool.Oldest(), 0, 0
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

// submit gives the pool all the pieces that it takes. It waits for input only while the pool has none.
func (c *crew) submit() {
	for !c.pool.IsFull() && (c.pipe == nil || !c.hasEnd && (len(c.pipe.filled) > 0 || c.pool.Pending() == 0)) {
		p := c.pool.Next()
		p.assignment, p.number = c.assignment, c.submitted
		c.submitted++
		if c.pipe != nil {
			c.pipe.free <- p.chunk
			p.chunk = <-c.pipe.filled
			c.place(p)
		}
		c.pool.Submit()
	}
}

// fetch reads p on its worker, in whose cache the text then lies. A piece behind the end of the text stays empty.
func (c *crew) fetch(p *piece) {
	c.turns.Await(p.number)
	defer c.turns.End(p.number, func() bool { return true })
	if c.hasEnd {
		p.size = 0
		return
	}
	p.fill(c.source, c.pieceSize, c.pieceSize)
	c.place(p)
}

// place notes that p has the next text.
func (c *crew) place(p *piece) {
	p.start, p.inLine = c.offset, c.inLine
	c.offset, c.inLine, c.hasEnd = c.offset+int64(p.size), !bytes.HasSuffix(p.buf[:p.size], []byte{'\n'}), p.err != nil
}

// readUpTo passes over the current piece up to an offset, and returns its text before that.
func (c *crew) readUpTo(offset int64) []byte {
	c.read = int(offset - c.current.start)
	return c.current.buf[:c.read]
}

// runFrom returns the first run of the current piece that starts at offset or later, if there is one.
// Offsets must not go back from call to call.
func (c *crew) runFrom(offset int64) *run {
	for runs := c.current.runs; c.nextRun < len(runs); c.nextRun++ {
		if runs[c.nextRun].start >= offset {
			return &runs[c.nextRun]
		}
	}
	return nil
}

// A chunk is text that has been read.
type chunk struct {
	buf  []byte // has scan.Slack bytes behind the text
	size int    // of the text
	err  error  // that came with it
}

// fill reads until it has the least of the bytes that it takes, or an error.
func (c *chunk) fill(source io.Reader, least, most int) {
	if c.buf == nil {
		c.buf = make([]byte, most+scan.Slack)
	}
	for c.size, c.err = 0, nil; c.err == nil && c.size < least; {
		var n int
		n, c.err = source.Read(c.buf[c.size:most])
		c.size += n
	}
}

// A pipe reads on a goroutine of its own, so that results are delivered while the input pauses.
type pipe struct{ free, filled chan chunk }

// startPipe reads up to so many chunks ahead, until the text ends or free is closed.
func startPipe(source io.Reader, size, chunks int) *pipe {
	p := &pipe{make(chan chunk, chunks+1), make(chan chunk, chunks+1)}
	for range chunks {
		p.free <- chunk{}
	}
	go func() {
		for c := range p.free {
			c.fill(source, 1, size)
			p.filled <- c
			if c.err != nil {
				return
			}
		}
	}()
	return p
}
