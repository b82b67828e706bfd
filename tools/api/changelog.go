package main

import (
	"regexp"
	"slices"
	"strings"
)

// A changelog is the entries since the last release.
type changelog []string

var entryStart = regexp.MustCompile(`(?m)^(- |#)`)

func unreleased(text string) changelog {
	_, section, _ := strings.Cut(text, "\n## Unreleased")
	section, _, _ = strings.Cut(section, "\n## ")
	return entryStart.Split(section, -1)
}

var codeSpan = regexp.MustCompile("`[^`]*`")

// hasUpgradeFor reports whether one entry has both the name, as code, and an upgrade step.
func (c changelog) hasUpgradeFor(name string) bool {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
	return slices.ContainsFunc(c, func(entry string) bool {
		return strings.Contains(entry, "Upgrade:") && slices.ContainsFunc(codeSpan.FindAllString(entry, -1), word.MatchString)
	})
}

// brokenName returns the name that a message of apidiff is about: Read, for "(*Box[T]).Read: removed".
func brokenName(message string) string {
	subject, _, _ := strings.Cut(message, ": ")
	subject, _, _ = strings.Cut(subject, ", method set of")
	return subject[strings.LastIndexAny(subject, ". ")+1:]
}
