package cli

// help is what cobra shows of a verb.
type help struct {
	operands, short, long, examples string
	flagHelp                        map[string]string // for the flags that mean something else here
}

var mainHelp = help{
	long: `brisk looks into, filters, checks and edits JSON and JSON Lines files of any size.
Numbers, escapes and key order stay as they are written.

Flags may stand anywhere before --. No FILE, or -, is the standard input.
A file may hold one value or many, and may be gzip, zstd, bzip2 or UTF-16.
Exit status: 0 success, 1 invalid input, 2 wrong usage, 3 path not found.`,
	examples: `  brisk shape export.json.gz
  brisk lines .data.users export.json.gz --where '@.age > 30'
  brisk table .time,.status,user=.user.name app.log > app.csv
  tail -f app.log | brisk get -r .message --skip-bad`,
}

const pathHelp = `

A PATH is written .users.0.name or .users[0]["odd.key"]; . is the whole record,
and [] is each element or member, as in .users[].name. One that starts with /
is a JSON Pointer. One that starts with $. or $[ is JSONPath, which holds each
record in memory. Records that lack the PATH print nothing; if all of them do,
the exit status is 3. Of two members with one name, the last counts.`

const filterHelp = `

A FILTER is one of JSONPath. $ is the record, and so is @ unless the path leads
to elements; then @ is each of those:
'@.status >= 500 && @.level != "debug"', '@.error', 'search(@.message, "disk")'.`

var getHelp = help{
	operands: "PATH [FILE...]",
	short:    "Print the value at PATH of each record",
	long:     "Prints the value at PATH of each record, one a line." + pathHelp + filterHelp,
	examples: `  brisk get .meta.count export.json
  brisk get -r .user.name events.jsonl
  brisk get . --where '@.level == "error"' app.log
  brisk get '$.books[?@.price < 10].title' shop.json`,
	flagHelp: map[string]string{"compact": "accepted as in jq; values are always printed compactly"},
}

var linesHelp = help{
	operands: "{PATH | --join} [FILE...]",
	short:    "Turn the array at PATH into JSON Lines, or back with --join",
	long:     "Prints each element of the array at PATH on a line of its own." + pathHelp + filterHelp,
	examples: `  brisk lines . array.json > rows.jsonl
  brisk lines '.pages[].items' export.json --where '@.price < 10'
  brisk lines --join monday.jsonl tuesday.jsonl > both.json`,
	flagHelp: map[string]string{"where": "keep the elements for which this `FILTER` holds"},
}

var tableHelp = help{
	operands: "COLUMNS [FILE...]",
	short:    "Print CSV, with a row for each record",
	long: `Prints CSV with a header, and a row for each record or, with --from, for each
element of an array. With --json it prints an object for each row instead.

COLUMNS are paths with commas between them. NAME=PATH names a column.
An absent value or null gives an empty cell, and an array or object its JSON.
Text that a spreadsheet would take for a formula gets a ' in front.` + filterHelp,
	examples: `  brisk table .time,.level,user=.user.name app.log > app.csv
  brisk table .path,.status --where '@.status >= 500' --tsv app.log.zst
  brisk table .id,.email --from .data.users export.json
  brisk table .id,city=.address.city --json users.jsonl`,
}

var shapeHelp = help{
	operands: "[FILE...]",
	short:    "List each path with its types, count and an example",
	long: `Lists each path of the records with its types, its count and an example.
[] stands for each element of an array, and * for keys that are data.`,
	examples: `  brisk shape unknown.json
  brisk shape --go events.jsonl > record.go`,
}

var checkHelp = help{
	operands: "[FILE...]",
	short:    "Validate, and show where and why a file is wrong",
	long: `Validates, and reports FILE:LINE:COLUMN, the path, the cause and an excerpt on
the standard error: every bad line of JSON Lines, or a document's first fault.`,
	examples: `  brisk check --one --strict *.json
  brisk check --relaxed tsconfig.json
  brisk check --lines events.jsonl.gz 2>&1 | less`,
}

var fmtHelp = help{
	operands: "[FILE...]",
	short:    "Indent or compact",
	long:     "Indents each record. Only the blanks between tokens change." + filterHelp,
	examples: `  brisk fmt response.json | less
  brisk fmt -c pretty.json
  brisk fmt -w --indent 4 *.json
  brisk fmt --check *.json`,
}

const editHelp = `

All other text stays as it is: order, spellings, blanks and, with --relaxed,
comments. A PATH is written .users[0].name or /users/0/name, and [] is each
element or member, as in .users[].name. One that starts with $. or $[ is
JSONPath, which stands for all that it selects and holds each record in memory.`

var setHelp = help{
	operands: "PATH VALUE [FILE]",
	short:    "Replace or add the value at PATH of each record",
	long: `Replaces or adds the value at PATH of each record, and prints the result.
VALUE is JSON, or text with -r. One that starts with - needs -- before it.` + editHelp,
	examples: `  brisk set -w .server.port 8080 config.json
  brisk set -w -r .version 1.4.0 package.json
  brisk set -w --relaxed .compilerOptions.strict true tsconfig.json
  brisk set '.users[].email' null export.json > public.json`,
	flagHelp: map[string]string{"raw": "take VALUE as the text of a string"},
}

var deleteHelp = help{
	operands: "PATH[,PATH...] [FILE]",
	short:    "Remove the value at PATH of each record",
	long: `Removes the member or element at each PATH of each record, and prints the
result. Each PATH after the first starts with ., / or [.` + editHelp,
	examples: `  brisk delete -w .scripts.prepare package.json
  brisk delete .user.email,.ip app.log.gz > public.log
  brisk delete '$..password' export.json`,
}
