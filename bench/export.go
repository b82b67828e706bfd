package main

import (
	"encoding/json"
	"fmt"
)

// An export is one large array of records, as a database or an API dumps it.
type export struct {
	Version   int
	Customers []customer
}

type customer struct {
	ID          int64
	Name, Email string
	Score       float64
	Tags        []string
	Address     struct{ City, PostalCode string }
	Note        string
}

// newExport returns an export and its text. The notes look like the place between two elements.
func newExport(customers int) (export, []byte) {
	all := export{1, make([]customer, customers)}
	for i := range all.Customers {
		c := &all.Customers[i]
		c.ID, c.Score = int64(i)*7919, float64(i)/7
		c.Name, c.Email = fmt.Sprint("Customer ", i), fmt.Sprintf("buyer%d@example.com", i)
		c.Tags, c.Note = []string{"web", "eu"}, `left at the door },{"ID":1,`
		c.Address.City, c.Address.PostalCode = "Rotterdam", "3011"
	}
	return all, must(json.Marshal(all))
}
