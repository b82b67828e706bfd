package encode

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"reflect"

	"github.com/briskjson/json/internal/layout"
)

// Rows writes values one by one, as an array or as lines. It keeps one state throughout.
// Given columns or a marshaler for cells, a map that is a row gets a plan of its own.
type Rows struct {
	settings *Settings
	w        io.Writer
	lines    bool
	columns  *columns // may be nil
	marshal  func(any) ([]byte, error)

	e       *state // nil before the first row, and after a failure
	b       []byte // whole rows that wait to be written
	plans   map[layout.TypeWord]*plan
	started bool // a row has been taken
	busy    bool
	closed  bool
	err     error // the first from w
}

var (
	errRowsClosed = errors.New("json: RowEncoder is closed")
	errRowsBusy   = errors.New("json: RowEncoder used during its own EncodeRow")
	errRowsZero   = errors.New("json: RowEncoder not made by NewRowEncoder")
)

// Init prepares r. Marshal may be nil.
func (r *Rows) Init(s *Settings, w io.Writer, lines bool, leading []string, marshal func(any) ([]byte, error)) {
	*r = Rows{settings: s, w: w, lines: lines, columns: newColumns(leading), marshal: marshal}
}

// obstacle returns the error that keeps r from writing, if any.
func (r *Rows) obstacle() error {
	switch {
	case r.settings == nil:
		return errRowsZero
	case r.busy:
		return errRowsBusy
	}
	return r.err
}

// Encode adds a row, or nothing if that fails.
func (r *Rows) Encode(row any) error {
	if err := r.obstacle(); err != nil {
		return err
	}
	if r.closed {
		return errRowsClosed
	}
	if err := r.add(row); err != nil || len(r.b) < r.settings.bufferSize() {
		return err
	}
	return r.Flush()
}

func (r *Rows) add(row any) (err error) {
	e := r.e
	if e == nil {
		if e = r.settings.newState(r.settings.EscapesHTML()); r.b == nil {
			r.b = e.buf
		}
		e.buf = nil
	}
	r.e, r.busy = nil, true // a failure or a panic leaves the state to the collector
	defer func() {
		if r.busy = false; e.err != nil {
			_ = recover()
			err = e.caught()
		}
	}()
	e.mapMemory().keys.makeRoom()
	if r.columns != nil {
		r.columns.keys.makeRoom()
	}
	e.site = 0
	b := reserve(r.b)
	switch {
	case r.lines:
	case r.started:
		b = put(b, ',')
	default:
		b = put(b, '[')
	}
	e.origin = len(b)
	if b = r.appendRow(e, b, row); r.lines {
		b = append(b, '\n')
	}
	r.e, r.b, r.started = e, b, true
	return nil
}

func (r *Rows) appendRow(e *state, b []byte, row any) []byte {
	depth := valueDepth
	if r.lines {
		depth = 0
	}
	if row == nil || r.columns == nil && r.marshal == nil {
		return e.appendDynamic(b, row, depth)
	}
	word, data := layout.Unpack(row)
	pl := r.plans[word]
	if pl == nil {
		if r.plans == nil {
			r.plans = make(map[layout.TypeWord]*plan)
		}
		pl = r.rowPlan(&r.settings.planRoot(reflect.TypeOf(row)).plan)
		r.plans[word] = pl
	}
	return e.appendHeld(b, pl, data, depth)
}

// rowPlan returns pl, or its variant for rows if it encodes a map or a pointer to one member by member.
func (r *Rows) rowPlan(pl *plan) *plan {
	row := *pl
	switch {
	case pl.op == opPointer && pl.elem.members != nil:
		row.elem = r.rowPlan(pl.elem)
	case pl.members != nil:
		cell := *pl.elem
		if cell.columns = r.columns; r.marshal != nil {
			cell.op, cell.encode = opCall, r.encodeCell
		}
		row.elem = &cell
	}
	return &row
}

func (r *Rows) encodeCell(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	var v any
	if pl.typ == reflect.TypeFor[any]() {
		v = *layout.At[any](p)
	} else {
		v = reflect.NewAt(pl.typ, p).Elem().Interface()
	}
	raw, err := r.marshal(v)
	if err == nil {
		if out, ok := e.appendChecked(b, raw, depth); ok {
			return out
		}
		err = rawError(raw)
	}
	e.fail(e.placed(b, e.offset(b), fmt.Sprintf("RowOptions.Marshal for %T", v), err))
	return b
}

// Flush writes the rows that wait.
func (r *Rows) Flush() error {
	if err := r.obstacle(); err != nil || len(r.b) == 0 {
		return err
	}
	r.err = writeAll(r.w, r.b)
	r.b = r.b[:0]
	return r.err
}

// Close ends the array, flushes, and gives the memory back.
func (r *Rows) Close() error {
	if err := r.obstacle(); err != nil || r.closed {
		return err
	}
	switch r.closed = true; {
	case r.lines:
	case r.started:
		r.b = append(r.b, "]\n"...)
	default:
		r.b = append(r.b, "[]\n"...)
	}
	err := r.Flush()
	if e := r.e; e != nil {
		e.origin = 0
		e.release(r.b)
	}
	r.e, r.b = nil, nil
	return err
}

// columns are the names that come first in a row.
type columns struct {
	ranks map[string]uint64
	keys  keyMemory // apart from those of the maps inside rows, whose order differs
}

func newColumns(names []string) *columns {
	if len(names) == 0 {
		return nil
	}
	c := &columns{ranks: make(map[string]uint64, len(names))}
	for _, name := range names {
		if _, again := c.ranks[name]; !again {
			c.ranks[name] = uint64(len(c.ranks))
		}
	}
	return c
}

// moveToFront reorders the indexes of names so that the columns lead. The others keep their order.
func (c *columns) moveToFront(order []uint64, names []string) {
	const indexBits = 32
	for k, i := range order {
		rank, listed := c.ranks[names[i]]
		if !listed {
			rank = uint64(len(c.ranks) + k)
		}
		order[k] = rank<<indexBits | i
	}
	sortWords(order, 2*bits.Len(uint(len(order))))
	for k := range order {
		order[k] &= 1<<indexBits - 1
	}
}
