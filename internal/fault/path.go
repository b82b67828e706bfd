package fault

import "github.com/briskjson/json/internal/path"

// Path returns the member names and element indexes that lead to the token at data[offset].
func Path(data []byte, offset int) []string { return path.StepsAt(data, offset) }

// PathText is Path in the syntax of lookups.
func PathText(data []byte, offset int) string { return path.Format(Path(data, offset)) }
