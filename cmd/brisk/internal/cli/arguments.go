package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// options are what the command line says.
type options struct {
	verb     *verb
	operands []string

	help, version    bool
	relaxed, skipBad bool
	maxSize          int
	raw, join        bool
	goTypes          bool
	compact, write   bool
}

// A flag is a switch. The only flag with a value is --max-size.
type flag struct {
	short, long string
	verb        string // that has it; empty for all
	target      *bool
}

func (o *options) flags() []flag {
	return []flag{
		{"-h", "--help", "", &o.help},
		{"", "--version", "", &o.version},
		{"", "--relaxed", "", &o.relaxed},
		{"", "--skip-bad", "", &o.skipBad},
		{"-r", "--raw", "get", &o.raw},
		{"", "--join", "lines", &o.join},
		{"", "--go", "shape", &o.goTypes},
		{"-c", "--compact", "fmt", &o.compact},
		{"-w", "--write", "fmt", &o.write},
	}
}

// A usageError is a fault of the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// parse reads the command line, where flags may stand anywhere before "--".
func (o *options) parse(args []string) error {
	o.maxSize = 1 << 30
	var switches []string
	var sizeErr error
	for i := 0; i < len(args); i++ {
		switch name, size, hasValue := strings.Cut(args[i], "="); {
		case args[i] == "--":
			o.operands, i = append(o.operands, args[i+1:]...), len(args)
		case name == "--max-size":
			if !hasValue && i+1 < len(args) {
				i++
				size = args[i]
			}
			o.maxSize, sizeErr = parseSize(size)
		case len(args[i]) > 1 && args[i][0] == '-':
			switches = append(switches, args[i])
		default:
			o.operands = append(o.operands, args[i])
		}
	}
	if err := o.takeVerb(); err != nil {
		return err
	}
	for _, name := range switches {
		if err := o.set(name); err != nil {
			return err
		}
	}
	return sizeErr
}

func (o *options) takeVerb() error {
	if len(o.operands) > 0 && o.operands[0] == "help" {
		o.help, o.operands = true, o.operands[1:]
	}
	if len(o.operands) == 0 {
		return nil
	}
	all := verbs()
	i := slices.IndexFunc(all, func(v *verb) bool { return v.name == o.operands[0] })
	if i < 0 {
		return usagef("unknown verb %q; there are get, lines, shape, check and fmt", o.operands[0])
	}
	o.verb, o.operands = all[i], o.operands[1:]
	return nil
}

// set turns on a flag, or several short ones as in -cw.
func (o *options) set(name string) error {
	for _, f := range o.flags() {
		switch {
		case name == f.short, name == f.long:
			if f.verb != "" && (o.verb == nil || o.verb.name != f.verb) {
				return usagef("%s is a flag of 'brisk %s'", name, f.verb)
			}
			*f.target = true
			return nil
		case "-"+name == f.long:
			return usagef("unknown flag %s; it is written %s", name, f.long)
		}
	}
	if len(name) <= 2 || strings.Trim(name[1:], "hrcw") != "" {
		return usagef("unknown flag %s", name)
	}
	for _, letter := range name[1:] {
		if err := o.set("-" + string(letter)); err != nil {
			return err
		}
	}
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
