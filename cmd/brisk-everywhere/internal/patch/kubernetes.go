package patch

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ForkModule is the package that programs import, and ForkPath the one behind it that decodes.
const (
	ForkModule = "sigs.k8s.io/json"
	ForkPath   = ForkModule + "/internal/golang/encoding/json"
)

// A forkVersion is what sets a known version of the fork apart. Package internal/kubernetes has the meanings.
type forkVersion struct{ bareFieldPath bool }

// forkVersions has the versions whose rules the engine matches, by forkHash. To add one, read how its decoding
// differs from the last, and run the tests of integration/kubernetes with it.
var forkVersions = map[string]forkVersion{
	"9f59d20ca83e69becb123331ab10438d": {bareFieldPath: true}, // v0.0.0-20221116044647-bc3834ca7abd
	"d1f1df7ccc231d8192d9c14c0ac86fff": {bareFieldPath: true}, // v0.0.0-20241010143419-9aa6b5e7a4b3 and v0.0.0-20241014173422-cfa47c3a1cc8
	"359d295b3e765ccc04d4a38def9a6910": {},                    // v0.0.0-20250730193827-2d320260d730 and v0.0.0-20260909141634-11ed52e25bc5
}

// forkHash returns the hash of ForkModule's file and those of ForkPath, which are in the order of their names.
// It returns "" if one is missing.
func forkHash(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	hash, front := sha256.New(), filepath.Join(filepath.Dir(paths[0]), "../../../../json.go")
	for _, path := range append([]string{front}, paths...) {
		text, err := os.ReadFile(path)
		if err != nil {
			return ""
		}
		hash.Write(withoutReturns(text))
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

// KnowsFork reports whether the files of ForkPath are those of a version that is redirected.
func KnowsFork(paths []string) bool {
	_, ok := forkVersions[forkHash(withoutTests(paths))]
	return ok
}

// forkEdits has pairs of a text and its replacement, by the file's name. Each known version has each text once.
var forkEdits = map[string][]string{
	"decode.go": {
		"err := checkValid(data, &d.scan)",
		"if brisk := d.briskEngine(); brisk != nil { return brisk.Unmarshal(d.briskCall(data, v, false)) }; err := checkValid(data, &d.scan)",
	},
	"stream.go": {
		"tokenStack []int", "tokenStack []int; briskErr error",
		"dec.readValue()", "dec.briskReadValue()",
		"dec.d.unmarshal(v)", "dec.d.briskUnmarshal(v)",
	},
}

// patch makes this version of the fork ask brisk first.
func (version forkVersion) patch(files []*sourceFile) (patch, error) {
	p := patch{replaced: map[string]string{}}
	p.added = fmt.Sprintf("%s\nconst briskBareFieldPath = %t\n", ownText("kubernetes.go.txt"), version.bareFieldPath)
	for _, file := range files {
		if edits := forkEdits[filepath.Base(file.path)]; edits != nil {
			p.replaced[file.path] = strings.NewReplacer(edits...).Replace(file.edited())
		}
	}
	return p, nil
}
