package cli

// helpText returns the help of v, or of the whole command if v is nil.
func (v *verb) helpText() string {
	if v == nil {
		return mainHelp + commonHelp
	}
	return v.help + commonHelp
}

const mainHelp = `brisk looks into, checks and reformats JSON and JSON Lines files of any size.
Numbers, escapes and key order stay as they are written.

Usage:
  brisk get PATH [FILE...]     print the value at PATH of each record
  brisk lines PATH [FILE...]   turn the array at PATH into JSON Lines
  brisk lines --join [FILE...] turn JSON Lines into an array
  brisk shape [FILE...]        list each path with its types, count and example
  brisk check [FILE...]        validate, and show where and why a file is wrong
  brisk fmt [FILE...]          indent or compact
  brisk VERB --help            show a verb's flags and examples
  brisk --version              show the version and the vector kernel

Examples:
  brisk shape export.json.gz
  brisk lines .data.users export.json.gz | jq 'select(.age > 30)'
  tail -f app.log | brisk get -r .message --skip-bad
`

const commonHelp = `
Flags of every verb:
  --relaxed        accept comments, trailing commas and invalid UTF-8
  --skip-bad       pass over bad lines of JSON Lines, and count them
  --max-size SIZE  refuse to hold a larger value in memory (default 1GiB)

Flags may stand anywhere before --. No FILE, or -, is the standard input.
A file may hold one value or many, and may be gzip or UTF-16.
Exit status: 0 success, 1 invalid input, 2 wrong usage, 3 path not found.
`

const pathHelp = `
A PATH is written .users.0.name or .users[0]["odd.key"]; . is the whole record.
One that starts with / is a JSON Pointer. One that starts with $ is JSONPath,
which holds each record in memory. Records that lack the PATH print nothing;
if all of them do, the exit status is 3.
`

const getHelp = `Usage: brisk get [-r] PATH [FILE...]

Prints the value at PATH of each record, one a line.
` + pathHelp + `
Examples:
  brisk get .meta.count export.json
  brisk get -r .user.name events.jsonl
  brisk get '$.books[?@.price < 10].title' shop.json

Flags:
  -r, --raw        print strings without quotes and escapes
`

const linesHelp = `Usage: brisk lines PATH [FILE...]
       brisk lines --join [FILE...]

Prints each element of the array at PATH on a line of its own.
` + pathHelp + `
Examples:
  brisk lines . array.json > rows.jsonl
  brisk lines .data.users export.json | brisk get .email
  brisk lines --join monday.jsonl tuesday.jsonl > both.json

Flags:
  --join           do the reverse: print all records as one array
`

const shapeHelp = `Usage: brisk shape [--go] [FILE...]

Lists each path of the records with its types, its count and an example.
[] stands for each element of an array, and * for keys that are data.

Examples:
  brisk shape unknown.json
  brisk shape --go events.jsonl > record.go

Flags:
  --go             print Go types that decode the records
`

const checkHelp = `Usage: brisk check [FILE...]

Validates, and reports FILE:LINE:COLUMN, the path, the cause and an excerpt on
the standard error: every bad line of JSON Lines, or a document's first fault.

Examples:
  brisk check *.json
  brisk check --relaxed tsconfig.json
  brisk check events.jsonl.gz 2>&1 | less
`

const fmtHelp = `Usage: brisk fmt [-c] [-w] [FILE...]

Indents each record by two spaces. Only the blanks between tokens change.

Examples:
  brisk fmt response.json | less
  brisk fmt -c pretty.json
  brisk fmt -w *.json

Flags:
  -c, --compact    print each record on one line, without blanks
  -w, --write      replace each file that changes, in one step and only on success
`
