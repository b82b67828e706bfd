package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/internal/jsonpath"
)

// settings are what the flags say.
type settings struct {
	help, version    bool
	relaxed, skipBad bool
	maxSize          int
	hasMaxSize       bool
	color            string

	where  string
	filter *jsonpath.Filter // is compiled from where, and nil without it

	raw, join, goTypes      bool
	tsv, noHeader, verbatim bool
	asJSON                  bool
	from                    string
	demands                 input.Demands

	compact, write, checksFormat, hasIndent bool
	indent                                  string
}

var colorChoices = []string{"auto", "always", "never"}

func (s *settings) defineCommonFlags(f *pflag.FlagSet) {
	s.maxSize = 1 << 30
	f.BoolVarP(&s.help, "help", "h", false, "show the help, with examples")
	f.BoolVar(&s.version, "version", false, "show the version and the vector kernel")
	f.BoolVar(&s.relaxed, "relaxed", false, "accept comments, trailing commas and invalid UTF-8")
	f.BoolVar(&s.skipBad, "skip-bad", false, "pass over bad lines of JSON Lines, and count them")
	f.Func("max-size", "refuse to hold a value above this `SIZE` (default 1GiB)", func(text string) (err error) {
		s.maxSize, err = parseSize(text)
		s.hasMaxSize = true
		return err
	})
	f.Func("color", "`WHEN` to use colours: auto, always or never (default auto)", func(when string) error {
		s.color = when
		if !slices.Contains(colorChoices, when) {
			return usagef("--color needs auto, always or never, not %q", when)
		}
		return nil
	})
}

// defineVerbFlags defines those that only some verbs have.
func (s *settings) defineVerbFlags(f *pflag.FlagSet) {
	s.indent = "  "
	f.Func("where", "keep the records for which this `FILTER` holds", s.setFilter)
	f.BoolVarP(&s.raw, "raw", "r", false, "print strings without quotes and escapes")
	f.BoolVar(&s.join, "join", false, "do the reverse: print all records as one array")
	f.Func("from", "print a row for each element of the array at this `PATH`", func(where string) error {
		if where == "" {
			return usagef("--from needs the PATH of an array, such as .data.items, or . for the record")
		}
		s.from = where
		return nil
	})
	f.BoolVar(&s.asJSON, "json", false, "print JSON Lines of objects instead of CSV")
	f.BoolVar(&s.tsv, "tsv", false, "separate the cells by tabs")
	f.BoolVar(&s.noHeader, "no-header", false, "leave out the row of names")
	f.BoolVar(&s.verbatim, "verbatim", false, "put no ' before text that looks like a formula")
	f.BoolVar(&s.goTypes, "go", false, "print Go types that decode the records")
	f.BoolVar(&s.demands.One, "one", false, "demand exactly one value in each file")
	f.BoolVar(&s.demands.Lines, "lines", false, "demand one value on each line")
	f.BoolVar(&s.demands.Strict, "strict", false, "demand that no object has a name twice")
	f.BoolVarP(&s.compact, "compact", "c", false, "print each record on one line, without blanks")
	f.Func("indent", "indent by `N` spaces, or by a tab for \"tab\" (default 2)", s.setIndent)
	f.BoolVarP(&s.write, "write", "w", false, "replace the file, in one step and only on success")
	f.BoolVar(&s.checksFormat, "check", false, "only name the files that would change, with status 1")
}

func (s *settings) setFilter(text string) (err error) {
	if text == "" {
		return usagef("--where needs a filter such as '@.status >= 500'")
	}
	if s.filter != nil { // Taking only the last would silently keep too much.
		return usagef("--where is given twice; join the filters with && or ||")
	}
	s.where = text
	s.filter, err = jsonpath.CompileFilter(text)
	if err != nil {
		return badFilter(text, err)
	}
	return refusePatterns(s.filter.BadPatterns)
}

func (s *settings) setIndent(text string) error {
	const most = 16
	switch n, err := strconv.Atoi(text); {
	case text == "tab":
		s.indent = "\t"
	case err != nil || n < 0 || n > most:
		return usagef("--indent needs a number of spaces from 0 to %d, or tab, not %q", most, text)
	default:
		s.indent = strings.Repeat(" ", n)
	}
	s.hasIndent = true
	return nil
}

// parseSize reads a size such as 4096, 64M, 1.5GiB or 500MB.
func parseSize(text string) (int, error) {
	unit := strings.TrimLeft(text, "0123456789.")
	size, err := strconv.ParseFloat(text[:len(text)-len(unit)], 64)
	unit = strings.ToLower(strings.TrimSpace(unit))
	for i, prefix := range []string{"k", "m", "g", "t"} {
		switch unit {
		case prefix, prefix + "ib":
			size, unit = size*math.Pow(1024, float64(i+1)), ""
		case prefix + "b":
			size, unit = size*math.Pow(1000, float64(i+1)), ""
		}
	}
	if err != nil || size < 1 || unit != "" && unit != "b" {
		return 0, usagef("--max-size needs a size such as 4096, 64MiB or 2GB, not %q", text)
	}
	if size >= math.MaxInt/2 {
		return math.MaxInt / 2, nil
	}
	return int(size), nil
}

// formatSize writes a size exactly, in the largest unit that does.
func formatSize(size int) string {
	for _, unit := range [...]struct {
		name string
		size int
	}{{"GiB", 1 << 30}, {"GB", 1e9}, {"MiB", 1 << 20}, {"MB", 1e6}, {"KiB", 1 << 10}, {"kB", 1e3}} {
		if size%unit.size == 0 {
			return fmt.Sprintf("%d %s", size/unit.size, unit.name)
		}
	}
	return count(int64(size), "byte")
}
