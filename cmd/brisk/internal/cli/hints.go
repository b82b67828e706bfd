package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/internal/path"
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
	case path.IsJSONPath(where), has(`^/`):
		return ""
	case has(`select\s*\(`):
		return "select(...) is jq's syntax; to keep some records use --where, as in: brisk get . --where '@.level == \"error\"'"
	case has(`\|`):
		return "the pipe | is jq's syntax; join the steps into one PATH, as in .user.name or .items[].id"
	case has(`,`):
		return "the comma (,) is jq's syntax; only table and delete take several paths, each with its dot and no blank, as in: brisk table .time,.level"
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
	if path.IsJSONPath(where) || strings.HasPrefix(where, "/") {
		return ""
	}
	return strings.TrimRight(regexp.MustCompile(`select\s*\(|[|,]|\?($|[.\[])`).FindString(withoutQuotedNames(where)), ".[")
}

// hintAtPath returns advice on a path that no record has.
func hintAtPath(where string) string {
	return cmp.Or(foreignSyntax(where), "'brisk shape' lists the paths")
}

// tellOfFilter tells of the likely mistakes in a filter, once the job is done.
func (j *job) tellOfFilter() {
	c := j.command
	switch keptNothing := j.passed == 0; {
	case j.test == nil:
		return
	case keptNothing && strings.HasPrefix(c.where, "$[?"):
		c.notef("--where has kept nothing; it takes the filter alone, without $[? and ]")
		return
	case keptNothing && j.hadArray && j.plan.tested == 0 && strings.Contains(c.where, "@."):
		c.notef("--where has kept nothing; a record is an array here, and 'brisk lines . --where' tests its elements")
	}
	var missing []string
	for i, sought := range j.plan.filter.Sought {
		if j.test.Seen[i].IsAlwaysMissing() && !slices.Contains(missing, sought) {
			missing = append(missing, sought)
		}
	}
	if len(missing) > 0 {
		c.notef("--where has found no %s in anything that it has tested; 'brisk shape' lists the paths", strings.Join(missing, " and no "))
	}
}

// foreignPatterns has what other dialects of regular expressions allow and I-Regexp (RFC 9485) does not.
// Each is sought in a string as it is written, where a backslash may be single or doubled.
var foreignPatterns = [...]struct{ syntax, advice string }{
	{`\(\?[a-zA-Z]*i`, "for (?i) give each letter in both cases, as in [Dd]isk"},
	{`\\[dD]`, `for \d write [0-9], and for \D [^0-9]`},
	{`\\[wW]`, `for \w write [A-Za-z0-9_], and for \W [^A-Za-z0-9_]`},
	{`\\[sS]`, `for \s write [ \t\r\n], and for \S [^ \t\r\n]`},
	{`\\b`, `for \b write (^|[^A-Za-z0-9_]) before a word, and ($|[^A-Za-z0-9_]) after it`},
	{`\(\?(:|P?<\w)`, "a group is written in plain parentheses"},
	{`\(\?<?[=!]`, "in place of looking ahead or behind, join two calls by && or && !"},
	{`[*+?}][?+]`, "leave out the ? or + after a quantifier"},
	{`\[:\w+:\]`, `for a class such as [:alpha:] write [A-Za-z] or \\p{L}`},
}

func patternAdvice(text string) (advice []string) {
	for _, p := range foreignPatterns {
		if regexp.MustCompile(p.syntax).MatchString(text) {
			advice = append(advice, p.advice)
		}
	}
	return advice
}

// refusePatterns returns the error for literal patterns that are no I-Regexp, and so would match nothing.
func refusePatterns(patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}
	advice := patternAdvice(patterns[0])
	if advice == nil {
		advice = []string{`a pattern is a string with characters, ., [a-z], \\p{L}, groups, |, *, +, ? and {n,m}, in which [(] is a plain (`}
	}
	return usagef("the pattern %s is no I-Regexp (RFC 9485); %s", patterns[0], strings.Join(advice, "; "))
}

// adviceOnQuery is for a query or a filter that cannot be parsed, as one with "\d" in a string cannot.
func adviceOnQuery(text, otherwise string) string {
	_, arguments, _ := strings.Cut(strings.ReplaceAll(text, "match(", "search("), "search(")
	if !strings.Contains(arguments, `\`) {
		return otherwise
	}
	return strings.Join(append(patternAdvice(arguments), `a backslash in a string is written \\`), "; ")
}

func badPath(where string, err error) error {
	if advice := foreignSyntax(where); advice != "" {
		return usagef("%s; %s", input.WithoutPackage(err), advice)
	}
	return usageError(input.WithoutPackage(err))
}

func badJSONPath(where string, err error) error {
	return usagef("%s; %s", input.WithoutPackage(err), adviceOnQuery(where, "a PATH that starts with $. or $[ is JSONPath, and the member $ is written .$"))
}

func badFilter(text string, err error) error {
	return usagef("--where has a bad filter %s; %s", strings.TrimPrefix(input.WithoutPackage(err), "bad path "),
		adviceOnQuery(text, `@ is what it tests, as in '@.status >= 500 && @.level == "error"'`))
}
