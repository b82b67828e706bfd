package main

import (
	"errors"
	"iter"
	"reflect"
	"strings"
)

// A group is one kind of work, and one table of the output.
type group struct {
	about     string
	workloads source
}

// A source builds workloads one at a time, so that only one is in memory.
type source func(docs []document) iter.Seq[workload]

// A workload is one job for several libraries, and one row of a table.
type workload struct {
	name       string
	size       int // bytes of JSON in one call
	contenders []contender
	cores      int // Above 1, it runs on that many cores and is timed by the clock instead of by CPU time.
}

// A contender is one library's way to do a workload.
type contender struct {
	name   string
	run    func() error // the call that is timed
	verify func() error // does the same work and checks its result
}

var groups = map[string]group{}

// appendixes has, by the name of a group, a function that measures what its tables cannot show, and returns Markdown.
var appendixes = map[string]func(schedule) string{}

// register adds a group with the workloads of all the sources.
func register(name, about string, sources ...source) {
	groups[name] = group{about, func(docs []document) iter.Seq[workload] {
		return func(yield func(workload) bool) {
			for _, s := range sources {
				for w := range s(docs) {
					if len(w.contenders) > 0 && !yield(w) {
						return
					}
				}
			}
		}
	}}
}

// perDocument builds a workload for each document. One without contenders is left out.
func perDocument(build func(document) workload) source {
	return func(docs []document) iter.Seq[workload] {
		return func(yield func(workload) bool) {
			for _, doc := range docs {
				if !yield(build(doc)) {
					return
				}
			}
		}
	}
}

// A job makes a workload of a document and the type that it decodes into.
type job func(document, reflect.Type) workload

// onDocuments does a job on every document, with the type that typeOf gives it.
func onDocuments(do job, typeOf func([]byte) reflect.Type) source {
	return perDocument(func(doc document) workload { return do(doc, typeOf(doc.data)) })
}

// single is a source of one workload that needs no document.
func single(build func() workload) source {
	return fixed(func(yield func(workload) bool) { yield(build()) })
}

// fixed is a source of workloads that need no document.
func fixed(workloads iter.Seq[workload]) source {
	return func([]document) iter.Seq[workload] { return workloads }
}

var errWrong = errors.New("the result differs from the reference")

// compete has each library do the work that prepare returns for it. The result must satisfy right.
func compete[R any](libs []library, name string, size int, prepare func(library) func() (R, error), right func(library, R) bool) workload {
	w := workload{name: name, size: size}
	for _, lib := range libs {
		w.contenders = append(w.contenders, entry(lib.name, prepare(lib), func(got R) bool { return right(lib, got) }))
	}
	return w
}

// entry makes a contender of work whose result must satisfy right.
func entry[R any](name string, work func() (R, error), right func(R) bool) contender {
	run := func() error {
		_, err := work()
		return err
	}
	verify := func() error {
		got, err := work()
		if err == nil && !right(got) {
			return errWrong
		}
		return err
	}
	return contender{name, run, verify}
}

// isPeer tells other libraries from our own variants, and from a limit that no library can reach.
func isPeer(name string) bool {
	return !strings.HasPrefix(name, ours) && !strings.HasSuffix(name, "(limit)")
}

// A sequence is work that gives its results one by one.
type sequence func(visit func(any)) error

func (s sequence) collect() (all []any, err error) {
	err = s(func(v any) { all = append(all, v) })
	return all, err
}

// competeSequence is compete for sequences, which must equal encoding/json's. Timed calls keep no
// result. A library sits out where prepare returns nil.
func competeSequence(name string, size int, prepare func(library) sequence) workload {
	w := workload{name: name, size: size}
	for _, lib := range libraries {
		if work := prepare(lib); work != nil {
			verify := func() error {
				got, err := work.collect()
				if err == nil && !reflect.DeepEqual(got, must(prepare(standard).collect())) {
					return errWrong
				}
				return err
			}
			w.contenders = append(w.contenders, contender{lib.name, func() error { return work(func(any) {}) }, verify})
		}
	}
	return w
}
