package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCommandLinesAreDividedAsByTheGoCommand(t *testing.T) {
	for line, want := range map[string]string{
		"build":                    "[] [] []",
		"build -o x -race ./a ./b": "[-o=x -race=true] [./a ./b] [-o x -race ./a ./b]",
		"build -C d --toolexec=w -gcflags -N -- ./a": "[-C=d -toolexec=w -gcflags=-N] [./a] [-- ./a]",
		"build -tags":                                 "[] [] [-tags]",
		"run -tags t . -C x y":                        "[-tags=t] [.] [-tags t . -C x y]",
		"run a.go b.go c d.go":                        "[] [a.go b.go] [a.go b.go c d.go]",
		"test -run X ./a ./b -race -toolexec w":       "[-run=X -race=true -toolexec=w] [./a ./b] [-run X ./a ./b -race]",
		"test ./a -own value -tags=t rest -race":      "[-tags=t] [./a] [./a -own value -tags=t rest -race]",
		"test -own ./a":                               "[] [] [-own ./a]",
		"test -test.count 1 ./a -args -toolexec=mine": "[-count=1] [./a] [-test.count 1 ./a -args -toolexec=mine]",
	} {
		words := strings.Fields(line)
		c := parseCommandLine(words[0], words[1:])
		if got := fmt.Sprint(c.flags, c.packages, c.passed); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}

func TestWordsSurviveJoining(t *testing.T) {
	words := []string{`C:\Program Files\tool`, `it's here`, `a'b"c`, "-plan=x"}
	text, err := joinWords(words...)
	if got, splitErr := splitWords(text); err != nil || splitErr != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v, %v", got, err, splitErr)
	}
	if _, err := splitWords(`a "b`); err == nil {
		t.Error("an open quote gives no error")
	}
}

func TestUsersGcflagsStayWithThePatchedPackages(t *testing.T) {
	for value, want := range map[string]string{
		"all=-N -l": "-N -l", "std=-N": "-N", "encoding/...=-d=a=b": "-d=a=b", "encoding/json/...=-N": "-N",
		"-N": "-earlier", "./...=-N": "-earlier", "encoding/json/v2=-N": "-earlier",
	} {
		flags := goFlags{{"gcflags", "all=-earlier"}, {"gcflags", value}, {"asmflags", "all=-other"}}
		if got := gcflagsOf(flags, "encoding/json"); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}
