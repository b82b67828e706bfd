package json_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

func TestSnakeCaseAndCamelCase(t *testing.T) {
	for name, want := range map[string][2]string{
		"UserID": {"user_id", "userId"}, "HTTPServer": {"http_server", "httpServer"}, "IDs": {"ids", "ids"},
		"V2Name": {"v2_name", "v2Name"}, "UserIDsByURL": {"user_ids_by_url", "userIdsByUrl"}, "X": {"x", "x"},
		"IPv6Address": {"ipv6_address", "ipv6Address"}, "SHA256Sum": {"sha256_sum", "sha256Sum"}, "": {"", ""},
		"Already_Split__ID_": {"already_split_id", "alreadySplitId"}, "ÜberÄrger": {"über_ärger", "überÄrger"},
		"ASet": {"a_set", "aSet"}, "DBUser": {"db_user", "dbUser"}, "URLTo": {"url_to", "urlTo"},
	} {
		if got := [2]string{json.SnakeCase(name), json.CamelCase(name)}; got != want {
			t.Errorf("%s became %q, want %q", name, got, want)
		}
	}
}

func TestFieldNameNamesUntaggedFields(t *testing.T) {
	type (
		Inner   struct{ UserID, InnerName int }
		account struct {
			UserID     int `json:",omitempty"`
			Tagged     int `json:"TaggedName"`
			HTTPServer int
			Loser      int
			Winner     int `json:"loser"`
			Inner
		}
	)
	c, v := json.Config{FieldName: json.SnakeCase}, account{UserID: 1, Tagged: 2, HTTPServer: 9, Winner: 3, Inner: Inner{InnerName: 4}}
	encodesTo(t, c, v, `{"user_id":1,"TaggedName":2,"http_server":9,"loser":3,"inner_name":4}`)
	decodesTo(t, c, `{"USER_ID":1,"UserID":9,"TaggedName":2,"http_server":9,"loser":3,"inner_name":4}`, v)
	encodesTo(t, json.Config{FieldName: func(string) string { return "" }}, Inner{}, `{"UserID":0,"InnerName":0}`)
}

func TestFieldsThatFieldNameGivesOneNameAreAnError(t *testing.T) {
	type (
		clashing struct{ UserID, UserId int } //nolint:revive,staticcheck // They differ only in case on purpose.
		Left     struct{ ID int }
		Right    struct{ ID int }
		hidden   struct { // These hide each other without FieldName too.
			Left
			Right
		}
	)
	c := json.Config{FieldName: json.SnakeCase}
	const want = `FieldName gives the fields UserID and UserId of json_test.clashing the same name "user_id"`
	failsToEncode(t, c, []clashing{{}}, nil, want)
	decodeEveryWay(json.New(c), `{}`, func(way string, _ struct{ Absent *clashing }, err error) {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", way, err)
		}
	})
	encodesTo(t, c, hidden{}, `{}`)
}

func TestAPanicInFieldNameLeavesTheAPIWorking(t *testing.T) {
	type tree struct {
		FirstChild *tree
		Leaves     []struct{ LeafName string }
	}
	const text = `{"first_child":{"first_child":null,"leaves":[{"leaf_name":"a"}]},"leaves":null}`
	for name, call := range map[string]func(*json.API, *tree) error{
		"Unmarshal": func(api *json.API, v *tree) error { return api.Unmarshal([]byte(text), v) },
		"Marshal":   func(api *json.API, v *tree) error { _, err := api.Marshal(v); return err },
	} {
		panics := true
		api := json.New(json.Config{FieldName: func(goName string) string {
			if panics && goName == "LeafName" {
				panic("not yet")
			}
			return json.SnakeCase(goName)
		}})
		var v tree
		func() {
			defer func() { panics = recover() == nil }()
			_ = call(api, &v)
		}()
		err := api.Unmarshal([]byte(text), &v)
		if out, _ := api.Marshal(&v); panics || err != nil || string(out) != text {
			t.Errorf("after a panic in %s: got %s and %v", name, out, err)
		}
	}
}

func TestTagKeyReplacesTheTagJSON(t *testing.T) {
	type row struct {
		ID     int    `db:"id,required,string" json:"key"`
		Secret string `db:"-"`
		Shown  string `json:"-"`
		Note   string `db:",omitempty"`
	}
	c := json.Config{TagKey: "db", Required: true}
	encodesTo(t, c, row{1, "s", "t", ""}, `{"id":"1","Shown":"t"}`)
	decodesTo(t, c, `{"id":"1","key":2,"Secret":"s","Shown":"t"}`, row{ID: 1, Shown: "t"})
	faultsAt[row](t, c, `{"key":2}`, "/id")
}
