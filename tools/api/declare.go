package main

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A printer writes what users can see of a package.
type printer struct {
	bytes.Buffer
	pkg     *types.Package
	imports map[string]bool
	sealing map[string]bool // the unexported methods of exported interfaces
}

// declarations returns the source of a package that has pkg's API and no more.
func declarations(pkg *types.Package) ([]byte, error) {
	p := &printer{pkg: pkg, imports: map[string]bool{}, sealing: map[string]bool{}}
	var exported []types.Object
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			exported = append(exported, object)
			if methods, ok := object.Type().Underlying().(*types.Interface); ok {
				for m := range methods.Methods() {
					p.sealing[m.Name()] = !m.Exported()
				}
			}
		}
	}
	for _, object := range exported {
		p.declare(object)
	}
	head := fmt.Appendf(nil, "// Written by 'go -C tools run ./api -renew'.\n\npackage %s\n\n", pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(p.imports)) {
		head = fmt.Appendf(head, "import %q\n", path)
	}
	return format.Source(append(head, p.Bytes()...))
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Buffer, format, args...) }

func (p *printer) qualify(other *types.Package) string {
	if other == p.pkg {
		return ""
	}
	p.imports[other.Path()] = true
	return other.Name()
}

// madeUpName matches what the compiler calls the unnamed results of a function that ranges over a function.
var madeUpName = regexp.MustCompile(`#rv\d+ `)

func (p *printer) text(t types.Type) string {
	return madeUpName.ReplaceAllString(types.TypeString(t, p.qualify), "")
}

func (p *printer) signature(f *types.Func) string {
	if !f.Exported() {
		return f.Name() + "()"
	}
	return f.Name() + strings.TrimPrefix(p.text(f.Type()), "func")
}

func (p *printer) declare(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		typ := p.text(object.Type())
		if strings.HasPrefix(typ, "untyped") {
			typ = ""
		}
		p.printf("const %s %s = %s\n", object.Name(), typ, object.Val().ExactString())
	case *types.Var:
		p.printf("var %s %s\n", object.Name(), p.text(object.Type()))
	case *types.Func:
		p.printf("func %s {}\n", p.signature(object))
	case *types.TypeName:
		if alias, ok := object.Type().(*types.Alias); ok {
			p.printf("type %s = %s\n", p.text(alias), p.text(alias.Rhs()))
		} else {
			p.declareType(object.Type())
		}
	}
}

func (p *printer) declareType(t types.Type) {
	p.printf("type %s ", p.text(t))
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		p.WriteString("struct {\n")
		for field := range underlying.Fields() {
			if field.Exported() {
				p.printf("%s %s\n", field.Name(), p.text(field.Type()))
			}
		}
		if !types.Comparable(t) {
			p.WriteString("_ [0]func() // not comparable\n")
		}
		p.WriteString("}\n")
	case *types.Interface:
		p.WriteString("interface {\n")
		for m := range underlying.Methods() {
			p.printf("%s\n", p.signature(m))
		}
		p.WriteString("}\n")
	default:
		p.printf("%s\n", p.text(underlying))
	}
	methods := slices.Collect(t.(*types.Named).Methods())
	slices.SortFunc(methods, func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) })
	for _, m := range methods {
		if m.Exported() || p.sealing[m.Name()] {
			p.printf("func (%s) %s {}\n", p.text(m.Signature().Recv().Type()), p.signature(m))
		}
	}
}
