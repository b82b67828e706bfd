package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/jsonpath"
	"github.com/briskjson/json/query"
)

// A selector hands on what a PATH selects in a record, which is whole or else is read from d.
type selector func(whole []byte, d *stream.Decoder, use consumer) (found bool, err error)

// selectAll takes the PATH from the operands, and hands use what it selects in each record.
func (c *command) selectAll(use consumer) error {
	if len(c.operands) == 0 {
		return usagef("a PATH is missing; '.' is the whole record")
	}
	where := c.operands[0]
	if c.operands = c.operands[1:]; len(c.operands) == 0 && looksLikeFile(where) || c.isSwapped(where) {
		return usagef("%s is a file, but a PATH comes first; '.' is the whole record", where)
	}
	selectIn, err := compile(where)
	if err != nil {
		return err
	}
	var records, hits int64
	err = c.readAll(func(r *input.Reader) error {
		return c.eachRecord(r, func(whole []byte, d *stream.Decoder) error {
			found, err := selectIn(whole, d, use)
			if err != nil {
				return err
			}
			if records++; found {
				hits++
			}
			return c.printer.Commit()
		})
	})
	switch {
	case err != nil, records == 0 && c.status != success:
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

func compile(where string) (selector, error) {
	if strings.HasPrefix(where, "$") {
		compiled, err := jsonpath.Compile(where)
		if err != nil {
			return nil, usagef("%s (a PATH that starts with $ is JSONPath; a key that does is written .$key)", withoutPackage(err))
		}
		return jsonPathSelector(compiled), nil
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
	return func(whole []byte, d *stream.Decoder, use consumer) (found bool, err error) {
		if whole != nil && use.elements != nil {
			if err = query.Each(whole, where, use.elements); errors.Is(err, json.ErrNotFound) {
				return false, nil
			}
			if _, isNoArray := errors.AsType[*json.UnmarshalTypeError](err); !isNoArray { // else use.whole says why
				return true, err
			}
		}
		if whole != nil {
			if whole, err = query.Raw(whole, where); err == nil {
				return true, use.whole(whole)
			}
		} else if _, err = d.Find(where); err == nil {
			if err = use.tokens.next(d); err == nil {
				err = d.Leave(0)
			}
			return true, err
		}
		if errors.Is(err, json.ErrNotFound) {
			err = nil
		}
		return false, err
	}
}

func jsonPathSelector(compiled *jsonpath.Path) selector {
	var document json.Document
	return func(whole []byte, d *stream.Decoder, use consumer) (found bool, err error) {
		if whole == nil {
			window, end, err := d.NextValue()
			if err != nil {
				return false, err
			}
			whole = window[:end]
		}
		if err := document.Reset(whole); err != nil {
			return false, err
		}
		for value := range compiled.Select(document.Root()) {
			if found, err = true, use.whole(value.Raw()); err != nil {
				break
			}
		}
		return found, err
	}
}
