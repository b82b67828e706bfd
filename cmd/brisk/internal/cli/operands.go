package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/briskjson/json/cmd/brisk/internal/terminal"
)

// takePath removes the first operand, which is called what. The example goes into messages.
func (c *command) takePath(what, example string) (string, error) {
	if len(c.operands) == 0 {
		return "", usagef("%s is missing; %s", what, example)
	}
	where := c.operands[0]
	c.operands = c.operands[1:]
	if len(c.operands) == 0 && looksLikeFile(where) || c.isSwapped(where) {
		return "", usagef("%s is a file, but %s comes first; %s", where, what, example)
	}
	return where, nil
}

// looksLikeFile reports whether an operand was meant as a file, so that waiting for input would puzzle.
func looksLikeFile(name string) bool {
	isJSON := slices.Contains([]string{".json", ".jsonl", ".ndjson", ".gz", ".zst", ".bz2"}, filepath.Ext(name))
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
