package cli

import (
	"regexp"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/input"
)

// This file tells those who write the syntax of another tool what to write here. Names may hold any of
// these characters, so a path that is only read is suspected only once it has failed.

// foreignSyntax returns advice on a path that has failed, or nothing if it looks like a mere path.
func foreignSyntax(where string) string {
	bare := withoutQuotedNames(where)
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(bare) }
	switch {
	case has(`^\$\.{0,2}\[\s*\?`):
		return "a JSONPath filter tests the children of a record; to test each record, as in JSON Lines, " +
			"use --where, as in: brisk get . --where '@.level == \"error\"'"
	case has(`^[$/]`):
		return ""
	case has(`select\s*\(`):
		return "select(...) is jq's syntax; to keep some records use --where, as in: brisk get . --where '@.level == \"error\"'"
	case has(`\|`):
		return "the pipe | is jq's syntax; join the steps into one PATH, as in .user.name or .items[].id"
	case has(`,`):
		return "the comma (,) is jq's syntax; for several values of each record use table, as in: brisk table .time,.level"
	case has(`(^|\.)\*($|[.\[])|\[\*\]`):
		each := regexp.MustCompile(`\.?\[\*\]|(^|\.)\*`).ReplaceAllString(where, "[]")
		return "* is no wildcard in a PATH; write [] for each element or member, as in " + each + ", or JSONPath, as in '$.items[*].id'"
	case has(`\?($|[.\[])`):
		return "the ? is jq's syntax; leave it out, since a record that lacks the PATH is passed over anyway"
	case has(`\[-?\d*:|\[-\d|\.\.`):
		return "slices, negative indexes and .. need JSONPath, as in '$.items[-1]', '$.items[0:2]' or '$..id'"
	}
	return ""
}

func withoutQuotedNames(where string) string {
	return regexp.MustCompile(quotedName).ReplaceAllString(where, "[0]")
}

// operatorIn returns the first of jq's operators in a path that is neither JSONPath nor a JSON Pointer.
func operatorIn(where string) string {
	if strings.HasPrefix(where, "$") || strings.HasPrefix(where, "/") {
		return ""
	}
	return strings.TrimRight(regexp.MustCompile(`select\s*\(|[|,]|\?($|[.\[])`).FindString(withoutQuotedNames(where)), ".[")
}

// hintAtPath returns advice on a path that no record has.
func hintAtPath(where string) string {
	if advice := foreignSyntax(where); advice != "" {
		return advice
	}
	return "'brisk shape' lists the paths"
}

// hintAtFilter tells of a likely mistake in a filter that has kept none of the records.
func (c *command) hintAtFilter(j *job) {
	switch {
	case strings.HasPrefix(c.where, "$[?"):
		c.notef("--where has kept nothing; it takes the filter alone, without $[? and ]")
	case j.hadArray && strings.Contains(c.where, "@."):
		c.notef("--where has kept nothing; a record is an array here, and 'brisk lines . --where' tests its elements")
	}
}

func badPath(where string, err error) error {
	if advice := foreignSyntax(where); advice != "" {
		return usagef("%s; %s", input.WithoutPackage(err), advice)
	}
	return usageError(input.WithoutPackage(err))
}

func badJSONPath(err error) error {
	return usagef("%s (a PATH that starts with $ is JSONPath; a key that does is written .$key)", input.WithoutPackage(err))
}

func badFilter(err error) error {
	return usagef(`--where has a bad filter %s; @ is the record, as in '@.status >= 500 && @.level == "error"'`,
		strings.TrimPrefix(input.WithoutPackage(err), "bad path "))
}
