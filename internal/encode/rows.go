package encode

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"reflect"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
)

// Rows writes values one by one, as an array or as lines. It keeps one state throughout.
// Given columns or a marshaler for cells, a map that is a row gets a plan of its own.
type Rows struct {
	settings *Settings
	w        io.Writer
	lines    bool
	columns  *columns // may be nil
	labels   [][]byte // what goes before the value of each column in EncodeValues
	clash    error    // set if two columns have one name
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
	errRowsBusy   = errors.New("json: RowEncoder used while it encodes a row")
	errNoColumns  = errors.New("json: EncodeValues needs RowOptions.Columns")
	errRowsZero   = errors.New("json: RowEncoder not made by NewRowEncoder")
)

// Init prepares r. Marshal may be nil.
func (r *Rows) Init(s *Settings, w io.Writer, lines bool, leading []string, marshal func(any) ([]byte, error)) {
	*r = Rows{settings: s, w: w, lines: lines, columns: newColumns(leading), marshal: marshal}
	before, quoter := byte('{'), s.quoter(s.EscapesHTML())
	seen := make(map[string]bool, len(leading))
	for _, name := range leading {
		r.labels, before = append(r.labels, appendLabel(nil, before, name, &quoter)), ','
		written := string([]rune(name)) // Invalid UTF-8 is replaced.
		if seen[written] && r.clash == nil {
			r.clash = fmt.Errorf("%w %q in RowOptions.Columns: a reader would keep only one of the cells", fault.ErrDuplicateName, written)
		}
		seen[written] = true
	}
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
func (r *Rows) Encode(row any) error { return r.encode(row, nil) }

// EncodeValues adds the object that has these values in the columns, or nothing if that fails.
func (r *Rows) EncodeValues(values []any) error {
	switch err := r.obstacle(); {
	case err != nil:
		return err
	case len(r.labels) == 0:
		return errNoColumns
	case r.clash != nil:
		return r.clash
	case len(values) != len(r.labels):
		return fmt.Errorf("json: EncodeValues needs one value for each column: got %d, want %d", len(values), len(r.labels))
	}
	return r.encode(nil, values)
}

// encode adds the row that has the cells, or else row if there are none.
func (r *Rows) encode(row any, cells []any) error {
	if err := r.obstacle(); err != nil {
		return err
	}
	if r.closed {
		return errRowsClosed
	}
	if err := r.add(row, cells); err != nil || len(r.b) < r.settings.bufferSize() {
		return err
	}
	return r.Flush()
}

func (r *Rows) add(row any, cells []any) (err error) {
	e := r.e
	if e == nil {
		if e = r.settings.newState(r.settings.EscapesHTML()); r.b == nil {
			r.b = e.buf
		}
		e.buf = nil
	}
	r.e, r.busy = nil, true // a failure or a panic leaves the state to the collector
	defer func() {
		r.busy = false
		if e.err != nil {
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
	e.startText(b)
	depth := valueDepth
	if r.lines {
		depth = 0
	}
	if cells != nil {
		b = r.appendCells(e, b, cells, depth+1)
	} else {
		b = r.appendRow(e, b, row, depth)
	}
	if r.lines {
		b = append(b, '\n')
	}
	r.e, r.b, r.started = e, b, true
	return nil
}

// appendCells appends the object whose members, at depth, are the cells.
func (r *Rows) appendCells(e *state, b []byte, cells []any, depth int) []byte {
	for i, cell := range cells {
		b, e.site = append(b, r.labels[i]...), uint32(i)
		if r.marshal != nil {
			b = r.appendMarshaled(e, b, cell, depth)
		} else {
			b = e.appendDynamic(b, cell, depth)
		}
	}
	return append(b, '}')
}

func (r *Rows) appendRow(e *state, b []byte, row any, depth int) []byte {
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
		cell.columns = r.columns
		if r.marshal != nil {
			cell.op, cell.encode = opCall, r.encodeCell
		}
		row.elem = &cell
	}
	return &row
}

func (r *Rows) encodeCell(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if pl.typ == reflect.TypeFor[any]() {
		return r.appendMarshaled(e, b, *layout.At[any](p), depth)
	}
	return r.appendMarshaled(e, b, reflect.NewAt(pl.typ, p).Elem().Interface(), depth)
}

// appendMarshaled appends the cell v by the user's marshaler.
func (r *Rows) appendMarshaled(e *state, b []byte, v any, depth int) []byte {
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
	r.closed = true
	switch {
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
			c.ranks[strings.Clone(name)] = uint64(len(c.ranks))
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
