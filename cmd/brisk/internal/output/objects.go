package output

import "github.com/briskjson/json/internal/text"

// Objects prints the rows of a table as JSON Lines.
type Objects struct {
	printer *Printer
	labels  [][]byte // the names of the columns, each with its quotes and its colon
	object  []byte
}

// NewObjects returns Objects that prints through p, and gives the members the names of the columns.
func NewObjects(p *Printer, names []string) *Objects {
	o := &Objects{printer: p}
	for _, name := range names {
		o.labels = append(o.labels, append(text.AppendQuoted(nil, name, false), ':'))
	}
	return o
}

// Row prints and commits an object of valid JSON values. It leaves out those that are nil.
func (o *Objects) Row(values [][]byte) error {
	o.object = append(o.object[:0], '{')
	for i, value := range values {
		if value == nil {
			continue
		}
		if len(o.object) > len("{") {
			o.object = append(o.object, ',')
		}
		o.object = append(append(o.object, o.labels[i]...), value...)
	}
	o.object = append(o.object, '}')
	return o.printer.Line(o.object)
}
