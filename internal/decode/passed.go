package decode

// Passed collects the values that a call has not looked into, each by its offset and in ascending order.
// With it, Choices.DisallowUnknownFields lists members instead of refusing them.
type Passed struct {
	Unknown []int // the values of the members that no field has taken

	ListsUnread bool
	Unread      []int // those that went to a method or a RawMessage, and the elements that an array had no room for
}

// noteUnread lists the value at i as unread, if the call wants to know.
func (d *decoder) noteUnread(i int) {
	if p := d.origin.Passed; p != nil && p.ListsUnread {
		p.Unread = append(p.Unread, i)
	}
}
