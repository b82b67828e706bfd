package compat

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

const modulePath = "github.com/briskjson/json"

// compiled returns the library and encoding/json as the compiler sees them.
func compiled(t *testing.T) (ours, theirs *types.Package) {
	if _, err := exec.LookPath("go"); err != nil || !canSpawn() {
		t.Skip("needs the go command")
	}
	out, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", modulePath).Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	if theirs, err = loader.Import("encoding/json"); err == nil {
		ours, err = loader.Import(modulePath)
	}
	if err != nil {
		t.Fatal(err)
	}
	return ours, theirs
}

func TestAPIHasEveryNameOfEncodingJSON(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the library")
	}
	ours, theirs := compiled(t)
	for _, name := range theirs.Scope().Names() {
		got, want := ours.Scope().Lookup(name), theirs.Scope().Lookup(name)
		switch {
		case !want.Exported():
		case reflect.TypeOf(got) != reflect.TypeOf(want):
			t.Errorf("got %v, want %v", got, want)
		case name == "Decoder" || name == "Encoder":
			methods := types.NewMethodSet(types.NewPointer(got.Type()))
			for m := range types.NewMethodSet(types.NewPointer(want.Type())).Methods() {
				if own := methods.Lookup(ours, m.Obj().Name()); m.Obj().Exported() && (own == nil || !types.Identical(own.Type(), m.Type())) {
					t.Errorf("got %v, want %v", own, m)
				}
			}
		case name == "NewDecoder" || name == "NewEncoder":
			g, w := got.Type().(*types.Signature), want.Type().(*types.Signature)
			result := types.NewTuple(types.NewParam(0, nil, "", types.NewPointer(ours.Scope().Lookup(name[len("New"):]).Type())))
			if !types.Identical(g, types.NewSignatureType(nil, nil, nil, w.Params(), result, w.Variadic())) {
				t.Errorf("got %v, want it like %v", got, want)
			}
		case !types.Identical(got.Type(), want.Type()): // of two named types, only an alias is identical
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAppendAddsWhatMarshalReturns(t *testing.T) {
	eachSeed(t, 500, func(s random.Source) (string, script) {
		v, spare := s.Value(s.Type()), s.IntN(300)
		return "type " + v.Type().String(), func(j *impl, r *record) {
			if hasAmbiguousKeys(v) {
				return
			}
			memory := []byte("kept" + rep("#", spare+64))
			got := memory[: 4 : 4+spare]
			encoded, err := json.Marshal(v.Interface())
			if j == reference {
				got = append(got, encoded...)
			} else if got, err = brisk.Append(got, v.Interface()); err != nil {
				got = memory[:4]
			}
			r.val("Append", string(got), err)
			r.note("beyond the capacity", memory[4+spare:])
		}
	})
}

func TestDecoderAfterResetIsAsNewWithItsSettings(t *testing.T) {
	eachSeed(t, 1000, func(s random.Source) (string, script) {
		first, second := randomStream(s), s.Reader(s.JSON(2)+" "+s.JSON(2)+" ]")
		before := "TMTATTRT"[:s.IntN(9)]
		options, configure := decoderOptions(s)
		return fmt.Sprintf("%s; Reset after calls %s on %s", options, before, label(first.Text)), func(j *impl, r *record) {
			used, src := first, second
			d := configure(j.NewDecoder(&used))
			new(record).calls(d, &used, before)
			if j == reference {
				d = configure(j.NewDecoder(&src))
			} else {
				d.(*brisk.Decoder).Reset(&src)
			}
			r.calls(d, &src, "OBPOTMTAO")
		}
	})
}

func TestEncoderAfterResetKeepsSettingsAndForgetsErrors(t *testing.T) {
	e := brisk.NewEncoder(writerFunc(func([]byte) (int, error) { return 0, errBoom }))
	e.SetEscapeHTML(false)
	e.SetIndent(">", " ")
	if err := e.Encode(1); err != errBoom {
		t.Fatalf("got %v, want %v", err, errBoom)
	}
	var b strings.Builder
	e.Reset(&b)
	const want = "[\n> \"<\"\n>]\n"
	if err := e.Encode([]string{"<"}); err != nil || b.String() != want {
		t.Errorf("got %q, %v, want %q", b.String(), err, want)
	}
}
