package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A goFlag is one flag of the go command.
type goFlag struct {
	name, value string // A switch without a value has "true".
}

func (f goFlag) String() string { return "-" + f.name + "=" + f.value }

type goFlags []goFlag

// last returns the value that counts for a flag.
func (flags goFlags) last(name string) (value string, ok bool) {
	for _, f := range slices.Backward(flags) {
		if f.name == name {
			return f.value, true
		}
	}
	return "", false
}

// only returns the flags with the given names, as arguments.
func (flags goFlags) only(names ...string) (args []string) {
	for _, f := range flags {
		if slices.Contains(names, f.name) {
			args = append(args, f.String())
		}
	}
	return args
}

// These are the flags of go build, install, run and test. It takes both lists to tell where the packages are,
// since go test leaves any other flag to the tests.
var (
	flagsWithValue = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph debug-runtime-trace
		debug-trace exec gccgoflags gcflags installsuffix ldflags mod modfile o overlay p pgo pkgdir tags toolexec
		bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzzminimizetime fuzztime list
		memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace vet`)
	switches = strings.Fields(`a asan buildvcs cover json linkshared modcacherw msan n race trimpath v work x
		artifacts benchmem c failfast fullpath short`)
)

// takenFlags are those that this program acts on, and passes on in its own way.
var takenFlags = []string{"C", "gcflags", "toolexec"}

// A commandLine is the arguments of one verb.
type commandLine struct {
	flags    goFlags
	packages []string
	passed   []string // all arguments as they were given, but for takenFlags
}

// parseCommandLine divides args as the go command does. Whatever is wrong with them is left for that to say.
func parseCommandLine(verb string, args []string) (c commandLine) {
	// Only go test has flags behind its packages. An argument behind such a flag belongs to the tests.
	mayNamePackages, afterUnknown := true, false
	for len(args) > 0 {
		arg, used := args[0], 1
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		name = strings.TrimPrefix(name, "test.")
		isFlag, takesValue := strings.HasPrefix(arg, "-"), slices.Contains(flagsWithValue, name)
		switch {
		case verb != "test" && arg == "--":
			c.packages, used = packagesIn(verb, args[1:]), len(args)
		case verb != "test" && !isFlag:
			c.packages, used = packagesIn(verb, args), len(args)
		case !isFlag && mayNamePackages:
			c.packages = append(c.packages, arg)
		case !isFlag && afterUnknown:
			afterUnknown = false
		case !isFlag, arg == "--", name == "args":
			used = len(args)
		case !takesValue && !slices.Contains(switches, name):
			mayNamePackages, afterUnknown = false, !hasValue
		case takesValue && !hasValue && len(args) == 1:
		default:
			if !hasValue && takesValue {
				value, used = args[1], 2
			} else if !hasValue {
				value = "true"
			}
			c.flags = append(c.flags, goFlag{name, value})
			mayNamePackages, afterUnknown = mayNamePackages && len(c.packages) == 0, false
			if slices.Contains(takenFlags, name) {
				args = args[used:]
				continue
			}
		}
		c.passed, args = append(c.passed, args[:used]...), args[used:]
	}
	return c
}

// packagesIn returns the packages among the arguments behind the flags. For go run, the others are the program's.
func packagesIn(verb string, args []string) []string {
	if verb != "run" || len(args) == 0 {
		return args
	}
	files := slices.IndexFunc(args, func(arg string) bool { return !strings.HasSuffix(arg, ".go") })
	if files < 0 {
		return args
	}
	return args[:max(files, 1)]
}

const blanks = " \t\r\n"

// splitWords splits text as the go command does: at blanks, except in a word that stands in quotes. There are no escapes.
func splitWords(text string) (words []string, err error) {
	for {
		text = strings.TrimLeft(text, blanks)
		switch {
		case text == "":
			return words, nil
		case text[0] == '"' || text[0] == '\'':
			word, rest, isClosed := strings.Cut(text[1:], text[:1])
			if !isClosed {
				return nil, fmt.Errorf("a quote is not closed in %s", text)
			}
			words, text = append(words, word), rest
		default:
			end := strings.IndexAny(text+" ", blanks)
			words, text = append(words, text[:end]), text[end:]
		}
	}
}

// joinWords is the inverse of splitWords.
func joinWords(words ...string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case !strings.Contains(word, "'"):
			quoted[i] = "'" + word + "'"
		case !strings.Contains(word, `"`):
			quoted[i] = `"` + word + `"`
		case !strings.ContainsAny(word, blanks):
			quoted[i] = word
		default:
			return "", errors.New("the go command cannot take a word with blanks and both kinds of quote: " + word)
		}
	}
	return strings.Join(quoted, " "), nil
}
