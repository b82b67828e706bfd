package stream

// results is what a worker has made of a piece. Its memory serves the next piece, unless that is exposed.
type results[R any] struct {
	list    []R
	taken   int
	exposed bool // A user's function has seen an address in list, and may have kept it.
}

// start returns n zero results for the worker to fill in.
func (r *results[R]) start(n int) []R {
	if r.exposed || cap(r.list) < n {
		r.list = make([]R, n, n+n/8)
	} else {
		r.list = r.list[:n]
		clear(r.list)
	}
	return r.list
}

// end keeps the first n of the results from start.
func (r *results[R]) end(n int, exposed bool) { *r = results[R]{list: r.list[:n], exposed: exposed} }

// peek returns the next result, or nil if all have been taken.
func (r *results[R]) peek() *R {
	if r.taken == len(r.list) {
		return nil
	}
	return &r.list[r.taken]
}

// take is peek, and moves on to the result after that.
func (r *results[R]) take() *R {
	next := r.peek()
	if next != nil {
		r.taken++
	}
	return next
}
