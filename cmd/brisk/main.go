// Command brisk looks into, filters, checks and edits JSON and JSON Lines files of any size.
// It streams, and keeps numbers, escapes and key order as they are written.
//
//	brisk get PATH [FILE...]        print the value at PATH of each record
//	brisk lines PATH [FILE...]      turn the array at PATH into JSON Lines, or back with --join
//	brisk table COLUMNS [FILE...]   print CSV, with a row for each record
//	brisk shape [FILE...]           list each path with its types, count and an example
//	brisk check [FILE...]           validate, and show where and why a file is wrong
//	brisk fmt [FILE...]             indent or compact
//	brisk set PATH VALUE [FILE]     replace or add the value at PATH of each record
//	brisk delete PATH,... [FILE]    remove the value at each PATH of each record
//
// "brisk VERB --help" has the flags and examples, and docs/cli.md is the manual.
package main

import (
	"os"

	"github.com/briskjson/json/cmd/brisk/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:])) }
