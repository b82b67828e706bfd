package input

import (
	"bytes"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A piece is a part of the text, with the results of its values.
type piece struct {
	assignment
	number int
	chunk
	start  int64 // the offset of its text
	inLine bool  // it starts inside a line
	runs   []run
	output []byte // the memory of the runs' results
}

// A run is consecutive values that a Worker has taken: whole lines, or elements that each have a comma after them.
type run struct {
	start, end         int64
	values             int64
	lineEnds, columns  int64 // the columns are those after the last line end
	hadLine, hadObject bool  // as in layout
	deliver            func() error
}

// mostDeclined is how many values may fail before the rest of a piece is not tried.
const mostDeclined = 64

// A finder finds the runs in pieces, for one goroutine.
type finder struct {
	maxSize    int
	isSequence bool

	made   assignment // that worker is for
	worker Worker
	value  Value
}

func (f *finder) find(p *piece) {
	p.runs = p.runs[:0]
	if p.task == nil || p.size == 0 {
		return
	}
	if f.made != p.assignment {
		f.made, f.worker = p.assignment, p.task.NewWorker(p.levels, len(p.buf))
	}
	f.worker.Swap(p.output[:0])
	if p.depth == 0 {
		f.findLines(p)
	} else {
		f.findElements(p)
	}
	p.output = f.worker.Swap(nil)
}

// findLines offers the whole lines of p to the worker.
func (f *finder) findLines(p *piece) {
	lines := p.buf[:bytes.LastIndexByte(p.buf[:p.size], '\n')+1]
	f.value = Value{Text: p.buf}
	line, w := &f.value, f.worker
	if p.inLine {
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
		if f.isSequence && lines[at] == recordSeparator {
			at++
		}
		line.Start = scan.FewBlanks(lines[:line.Next], at)
		if line.Start == line.Next {
			lineEnds++
			continue
		}
		line.End = scan.BlanksBefore(lines, line.Next)
		if line.Next-at <= f.maxSize && (isUTF8 || text.IsUTF8(lines[at:line.End])) &&
			w.Check(p.buf[:line.End+scan.Slack], line.Start) == line.End && w.Take(line) {
			if open.values == 0 {
				open.start = p.start + int64(line.From)
			}
			open.end, open.lineEnds, open.values = p.start+int64(line.Next), open.lineEnds+lineEnds, open.values+1
			open.hadLine = open.hadLine || line.Start == at && scan.IsOpener(lines[at])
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

// findElements takes each comma of p for one between elements, and goes on from there as long as that works.
// A wrong guess soon meets a colon, a closing bracket or no JSON at all, and a right one lasts to the piece's end.
func (f *finder) findElements(p *piece) {
	all := p.buf[:p.size]
	for from, costly := 0, 0; costly < mostDeclined; {
		comma := bytes.IndexByte(all[from:], ',')
		if comma < 0 {
			return
		}
		start := from + comma + 1
		end, count, isCostly := f.takeElements(all, start, options.StandardDepth-p.depth)
		if count > 0 {
			f.endElements(p, start, end, count)
		}
		if isCostly {
			costly++
		}
		from = max(end, f.value.End)
	}
}

// takeElements offers the worker the elements from all[start] on, and returns the end and the count of those taken.
// The one that stops it stays in f.value. That is costly if much work may have been done in vain.
func (f *finder) takeElements(all []byte, start, maxDepth int) (end int, count int64, isCostly bool) {
	f.value = Value{Text: all}
	for element := &f.value; ; count++ {
		element.Start = scan.Blanks(all, start)
		element.End = f.worker.Check(all, element.Start)
		comma, size := scan.Blanks(all, element.End), element.End-element.Start
		switch {
		case scan.Peek(all, comma) != ',':
			return start, count, element.End < 0 && scan.IsOpener(scan.Peek(all, element.Start))
		case size > f.maxSize, size/len("[]") > maxDepth && scan.Value(all, element.Start, maxDepth) < 0, !f.worker.Take(element):
			return start, count, true
		}
		start = comma + 1
	}
}

// endElements adds the run of the elements that have just been taken, unless their text is not UTF-8.
func (f *finder) endElements(p *piece, start, end int, count int64) {
	deliver := f.worker.EndRun()
	if !text.IsUTF8(p.buf[start:end]) {
		return
	}
	place := path.Tracker{NoPath: true, KnownUTF8: true}
	place.Feed(p.buf[start:end])
	line, column := place.Position()
	p.runs = append(p.runs, run{
		start: p.start + int64(start), end: p.start + int64(end), values: count, lineEnds: line - 1, columns: column - 1, deliver: deliver,
	})
}
