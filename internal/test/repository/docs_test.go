package repository

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// readAll returns the text of each file in the repository whose name ends with suffix, by its path.
func readAll(t *testing.T, suffix string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case entry.IsDir() || !strings.HasSuffix(path, suffix):
			return nil
		}
		text, err := os.ReadFile(path)
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d files named *%s: %v", len(texts), suffix, err)
	}
	return texts
}

func withoutBlanks(s string) string { return strings.Join(strings.Fields(s), "") }

func TestCodeInDocsStandsInATest(t *testing.T) {
	testenv.SkipOutsideCheckout(t)
	t.Chdir(testenv.Root(t))
	var tests strings.Builder
	for _, text := range readAll(t, "_test.go") {
		tests.WriteString(withoutBlanks(text))
	}
	block := regexp.MustCompile("(?s)```go\n(.*?)```")
	for page, text := range readAll(t, ".md") {
		for _, match := range block.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(tests.String(), withoutBlanks(match[1])) {
				t.Errorf("%s has code that no test compiles:\n%s", page, match[1])
			}
		}
	}
}

func TestLinksInDocsResolve(t *testing.T) {
	testenv.SkipOutsideCheckout(t)
	t.Chdir(testenv.Root(t))
	pages := readAll(t, ".md")
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(anchor, "-", `\W+`) + `$`)
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}
