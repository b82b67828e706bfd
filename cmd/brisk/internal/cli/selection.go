package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/jsonpath"
)

// A selector hands on what a PATH selects in the next record of d, and reads the rest of that record.
type selector func(d *stream.Decoder, use consumer) (found bool, err error)

// selectAll takes the PATH from the operands, and hands use what it selects in each record.
func (c *command) selectAll(use consumer) error {
	if len(c.operands) == 0 {
		return usagef("a PATH is missing; '.' is the whole record")
	}
	where := c.operands[0]
	if c.operands = c.operands[1:]; len(c.operands) == 0 && looksLikeFile(where) || c.isSwapped(where) {
		return usagef("%s is a file, but a PATH comes first; '.' is the whole record", where)
	}
	selectNext, err := c.compile(where)
	if err != nil {
		return err
	}
	var records, hits int64
	err = c.decodeAll(func(d *stream.Decoder) error {
		for {
			if more, err := d.HasValue(); !more {
				return err
			}
			found, err := selectNext(d, use)
			if err == nil {
				err = c.printer.Commit()
			}
			if err != nil {
				return err
			}
			if records++; found {
				hits++
			}
		}
	})
	switch {
	case err != nil:
		return err
	case records == 0:
		return notFoundError(where + " is not found: the input is empty")
	case hits == 0:
		return notFoundError(fmt.Sprintf("%s is not found in %s; 'brisk shape' lists the paths", where, count(records, "record")))
	case hits < records && where[0] != '$': // a filter is meant to leave some out
		c.notef("%s is missing from %d of %d records", where, records-hits, records)
	}
	return nil
}

// looksLikeFile reports whether an operand was meant as a file, so that waiting for input would puzzle.
func looksLikeFile(name string) bool {
	isJSON := slices.Contains([]string{".json", ".jsonl", ".ndjson", ".gz"}, filepath.Ext(name))
	return isFile(name) && (isJSON && filepath.Ext(name) != name || terminal.Inspect(os.Stdin).IsTerminal)
}

// isSwapped reports whether the operands are FILE PATH.
func (c *command) isSwapped(where string) bool {
	if len(c.operands) != 1 || c.operands[0] == standardInput {
		return false
	}
	info, err := os.Stat(c.operands[0])
	return isFile(where) && (err != nil || info.IsDir())
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func (c *command) compile(where string) (selector, error) {
	if strings.HasPrefix(where, "$") {
		query, err := jsonpath.Compile(where)
		if err != nil {
			return nil, usagef("%s (a PATH that starts with $ is JSONPath; a key that does is written .$key)", withoutPackage(err))
		}
		return c.querySelector(query), nil
	}
	_, err := path.Parse(nil, where)
	switch {
	case err == nil:
		return pathSelector(where), nil
	case strings.Contains(where, "[]"), strings.Contains(where, "[*]"):
		return nil, usagef("%s; for each element, use 'brisk lines .items | brisk get .id' or JSONPath, '$.items[*].id'", withoutPackage(err))
	}
	return nil, usageError(withoutPackage(err))
}

func withoutPackage(err error) string { return strings.TrimPrefix(err.Error(), "json: ") }

func pathSelector(where string) selector {
	return func(d *stream.Decoder, use consumer) (bool, error) {
		_, err := d.Find(where)
		if err != nil && errors.Is(err, json.ErrNotFound) {
			return false, nil
		}
		if err == nil {
			err = use.next(d)
		}
		if err == nil {
			err = d.Leave(0)
		}
		return true, err
	}
}

func (c *command) querySelector(query *jsonpath.Path) selector {
	var document json.Document
	var text bytes.Reader
	selected := c.newDecoder(&text)
	return func(d *stream.Decoder, use consumer) (found bool, err error) {
		window, end, err := d.NextValue()
		if err == nil {
			err = document.Reset(window[:end])
		}
		if err != nil {
			return false, err
		}
		for value := range query.Select(document.Root()) {
			text.Reset(value.Raw())
			selected.Reset(&text)
			if found, err = true, use.next(selected); err != nil {
				break
			}
		}
		return found, err
	}
}
